// Package outcome tells whether an answer to a lens names an outcome. It looks for proof that it
// does, so an answer that it does not understand is Missing.
package outcome

import (
	"strings"

	"example.com/specvise/internal/sentence"
)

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
	label, rest, _ := strings.Cut(strings.TrimSpace(answer), ":")
	switch rest = strings.TrimSpace(rest); {
	case rest != "" && strings.EqualFold(label+": ", DecidedLabel):
		return Decided
	case rest != "" && strings.EqualFold(label+": ", DeferLabel):
		return Deferred
	case sentence.IsEvasive(answer), strings.EqualFold(label+": ", DeferLabel):
		return Missing
	}
	return Named
}

// JudgeReason tests the reason of a "Not applicable".
func JudgeReason(reason string) Verdict { return Judge(reason, "") }

// IsCommonWord reports whether a word is an ordinary English verb or function word.
func IsCommonWord(word string) bool { return sentence.IsInstruction(word) }
