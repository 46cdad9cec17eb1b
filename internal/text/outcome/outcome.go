// Package outcome tells whether an answer to a lens names an outcome. It looks for proof that it
// does, so an answer that it does not understand is Missing.
//
// An answer is cut into clauses. Those that assert nothing are set aside: doubts, questions,
// conditions, what is put off, and what people will do about the question. One of the rest must
// hold a status, a measure, an identifier, a mechanism, or an action on something that the
// situation did not already name.
package outcome

import "strings"

// A Verdict is what was found in an answer.
type Verdict uint8

// The verdicts.
const (
	Missing   Verdict = iota // no outcome was found
	Named                    // it names an outcome
	NotJudged                // it is not in English
	Decided                  // its author insists on it
	Deferred                 // it is an open question
)

// The labels that take an answer past the test.
const (
	DecidedLabel = "Decided: "
	DeferLabel   = "Defer: "
)

// Judge tests an answer to what happens in a situation, which may be empty.
func Judge(answer, situation string) Verdict {
	return judge(answer, situation, clause.namesOutcome)
}

// JudgeReason tests the reason of a "Not applicable", which must be a fact about the feature.
func JudgeReason(reason string) Verdict {
	return judge(reason, "", clause.statesFact)
}

// JudgeUnchanged tests what follows "Unchanged:", which names an outcome or states a fact about the code.
func JudgeUnchanged(kept string) Verdict {
	return judge(kept, "", func(c clause) bool { return c.namesOutcome() || c.statesFact() })
}

func judge(text, situation string, proves func(clause) bool) Verdict {
	if verdict, ok := labelled(text); ok {
		return verdict
	}
	switch tokens := tokenize(text); {
	case tokens.isForeign():
		return NotJudged
	case !tokens.has(filler) && asserts(tokens, tokenize(situation), proves):
		return Named
	}
	return Missing
}

// labelled gives the verdict on a text that opens with a label, in any case, in bold or not.
func labelled(text string) (verdict Verdict, ok bool) {
	label, rest, hasColon := strings.Cut(text, ":")
	label = strings.Trim(label, "*_ \t\n") + ": "
	switch {
	case strings.EqualFold(label, DecidedLabel):
		verdict = Decided
	case strings.EqualFold(label, DeferLabel):
		verdict = Deferred
	default:
		return Missing, false
	}
	if !hasColon || strings.Trim(rest, "*_.… \t\n") == "" {
		return Missing, true
	}
	return verdict, true
}
