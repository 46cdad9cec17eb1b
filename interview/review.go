package interview

import (
	"fmt"
	"strings"

	"example.com/specvise/internal/agent/review"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/spec"
)

// reviewQuestions asks what the last `lint --agent` left unresolved. They are optional, since the
// review is an agent's opinion, and is known only on this machine.
func (d *draft) reviewQuestions() (questions []question) {
	for _, f := range d.raised {
		if !review.IsAnswered(d.feature, f.Hint) {
			questions = append(questions, optional(Question{
				ID: review.QuestionID(f.Hint), Text: f.Hint + " Answer with a sentence that can stand in the spec.",
				Because: fmt.Sprintf("the review found at %s:%d: %s", f.Path, f.Line, f.Message),
			}, func(d *draft, text string) error { return d.writeDecision(f.Hint, text, false) }))
		}
	}
	return questions
}

// writeDecision adds an answer as a constraint, which the brief of every task then holds.
func (d *draft) writeDecision(asked, text string, isNoted bool) error {
	if err := substantial(text); err != nil && !isNoted {
		return err
	}
	if outcome.Judge(text, "") == outcome.Deferred {
		return d.addBullet(openHeading, asked+" "+deferredNote(text))
	}
	decision := asSentence(strings.TrimLeft(text, "#>-*+ "))
	noted := decision + " " + review.AnswerNote(asked)
	if isNoted { // a decision seldom makes sense without the few words of its question
		noted = asked + " " + decision
	}
	if d.feature.Spec.Dialect == spec.OpenSpec { // whose specs hold nothing but requirements
		r := plainRequirement("", decision)
		r.Text = noted
		_, err := d.addRequirement(r)
		return err
	}
	before := len(d.feature.Constraints)
	if err := d.apply(d.feature.Spec.AddConstraint(noted, nil)); err != nil {
		return err
	}
	if len(d.feature.Constraints) == before {
		return objection("it would not be read as a constraint; write it into the spec by hand")
	}
	return nil
}
