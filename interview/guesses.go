package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// raisedGuess is a guess and who raised it.
type raisedGuess struct {
	guess.Guess
	// By is the planner or a task's builder, whose work follows the first option. It is "" for the interview's own agent.
	By string `json:"by,omitempty"`
}

// IsGuess reports whether the choices are the rival results of an example.
func (q Question) IsGuess() bool { return len(q.Rules) > 0 }

// Offer adds the guesses that a planner or a builder made to the open questions. By names it, as in "the planner".
func (s *Session) Offer(by string, guesses []guess.Guess) error {
	if !s.progress.addGuesses(by, guess.Unsettled(s.saved, guesses)) {
		return nil
	}
	return s.replayAndStore()
}

// HasOffered reports whether a guess of a planner or a builder is open. Asking those takes no agent.
func (s *Session) HasOffered() bool {
	return slices.ContainsFunc(s.progress.Guesses, func(g raisedGuess) bool {
		return g.By != "" && !s.draft.isAnswered(g.ID()) && !s.draft.settles(g.Guess)
	})
}

// OpenGuesses returns the questions of the guesses about a feature that were raised on this machine, and that nobody has answered.
func OpenGuesses(path string) []string {
	s, err := Open(path, "")
	if err != nil {
		return nil
	}
	return each.Of(slices.DeleteFunc(s.Questions(), func(q Question) bool { return !q.IsGuess() }), Question.Title)
}

// addGuesses reports whether any of them is new.
func (p *progress) addGuesses(by string, guesses []guess.Guess) bool {
	before := len(p.Guesses)
	for _, g := range guesses {
		if !slices.ContainsFunc(p.Guesses, func(known raisedGuess) bool { return known.ID() == g.ID() }) {
			p.Guesses = append(p.Guesses, raisedGuess{g, by})
		}
	}
	return len(p.Guesses) > before
}

// guessQuestions asks the riskiest guesses that the spec does not settle.
func (d *draft) guessQuestions() []question {
	var open []guess.Guess
	by := map[string]string{}
	for _, g := range d.progress.Guesses {
		if !d.isAnswered(g.ID()) {
			open, by[g.ID()] = append(open, g.Guess), g.By
		}
	}
	riskiest := guess.Riskiest(guess.Unsettled(d.feature, open), guess.Round)
	return each.Of(riskiest, func(g guess.Guess) question { return raisedGuess{g, by[g.ID()]}.question() })
}

func (d *draft) settles(g guess.Guess) bool {
	return len(guess.Unsettled(d.feature, []guess.Guess{g})) == 0
}

// exampleLead stands between a guess's question and its example.
const exampleLead = " Example: "

// Title is the question without the example that a guess ends in.
func (q Question) Title() string { return strings.TrimSuffix(q.Text, exampleLead+q.Example) }

func (g raisedGuess) question() question {
	q := Question{
		ID: g.ID(), Lens: otherLens, Optional: true, Lines: true, Text: sentence.OneLine(g.Question) + exampleLead + g.Example,
		Example: g.Example, Because: "the spec leaves this open, so a builder would guess",
	}
	if g.By != "" {
		q.Because = g.By + " had to guess, and took the first result"
	}
	for _, o := range g.Options {
		q.Choices, q.Rules = append(q.Choices, o.Result), append(q.Rules, sentence.OneLine(o.Rule))
	}
	return question{Question: q, write: g.write, takesNone: true, takesVague: true, isVerbatim: true}
}

// write puts the example and the chosen result into the spec. What a planner or builder has assumed already needs no new work.
func (g raisedGuess) write(d *draft, text string) error {
	picked := g.pick(text)
	chosen := guess.Option{Result: text, Rule: g.Question + " The result below settles this."}
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case picked >= 0:
		chosen = g.Options[picked]
	case word == "", word == "none", word == "skip", outcome.Judge(text, "") == outcome.Deferred:
		return nil
	}
	r := exampleRequirement(g.Example, chosen)
	if g.By != "" && picked == 0 {
		return d.apply(d.feature.Spec.AddAsConstraint(r))
	}
	id, err := d.addRequirement(r)
	if err != nil || g.By == "" || !d.takesTasks() {
		return err
	}
	return d.correct(id)
}

// pick is the index of the option that an answer names by its result or its rule, or -1.
func (g raisedGuess) pick(text string) int {
	if i := slices.IndexFunc(g.Options, func(o guess.Option) bool { return o.Result == text }); i >= 0 {
		return i
	}
	text = strings.TrimSpace(text)
	return slices.IndexFunc(g.Options, func(o guess.Option) bool {
		return strings.TrimSpace(o.Result) == text || sentence.OneLine(o.Rule) == text
	})
}

// exampleRequirement words a rule, an example and its result. Text that one line of Markdown would change goes into fenced blocks.
func exampleRequirement(example string, chosen guess.Option) spec.Draft {
	rule := asSentence(sentence.Inert(chosen.Rule))
	r := spec.Draft{IsExample: true, Title: sentence.Title(rule, 60), Text: rule}
	example, result := strings.Trim(example, "\n"), strings.Trim(chosen.Result, "\n")
	if !fitsALine(example) || !fitsALine(result) {
		r.When, r.Then = "the example below is tried", "it gives the result below"
		r.Detail = "Example:\n\n" + spec.Fence(example) + "\n\nResult:\n\n" + spec.Fence(result)
		return r
	}
	r.When, r.Then = example, result
	r.Text += exampleLead + withFullStop(example) + " Result: " + withFullStop(result)
	return r
}

func fitsALine(text string) bool {
	const longest = 300
	return len(text) <= longest && sentence.Inert(text) == text && strings.Count(text, "`")%2 == 0 && strings.TrimRight(text, ",;") == text
}
