package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

const askMe = "Ask me"

// lightQuestion settles the lenses of a change that stores nothing and calls nothing, on one screen.
func (d *draft) lightQuestion() question {
	q := Question{
		ID: lensesID, Lens: otherLens, Optional: true, Lines: true, Text: "Is each of these true of the change?",
		Because: `it stores nothing and calls nothing, so its four risks can be settled at once; "` + askMe + `" leaves one to its questions`,
	}
	var proposed []string
	for _, lens := range spec.Lenses() {
		if !slices.Contains(d.lenses, lens) {
			continue
		}
		var row Row
		for _, option := range d.lightOptions(d.bank.core(lens)) {
			row.Options = append(row.Options, string(lens)+": "+option)
		}
		q.Rows, proposed = append(q.Rows, row), append(proposed, row.Options[0])
	}
	q.Choices = []string{strings.Join(proposed, "\n")}
	return question{Question: q, write: (*draft).writeLight}
}

// lightOptions puts first what the spec says already, and leaves out a reason that it contradicts.
func (d *draft) lightOptions(core lensQuestion) []string {
	w := d.wordingOf(core)
	if d.advice.rewording(core.ID).Text != "" { // this screen would not show the question that its answers are to
		w.Answers = nil
	}
	options, _ := d.alreadySaid(core, w)
	trial := d.clone()
	takesInput := core.Lens == spec.Errors && !slices.Equal(d.topics.names, []string{"cli"}) && len(d.topics.names) > 0
	if !takesInput && trial.holdWaiver(core, NotApplicable+core.Light, core.Light) == nil {
		options = append(options, NotApplicable+core.Light)
	}
	if len(options) == 0 { // nothing is known, so nothing is proposed
		return append([]string{askMe}, w.Answers...)
	}
	return slices.Concat(options, w.Answers, []string{askMe})
}

func (d *draft) writeLight(text string) error {
	for _, line := range lines(text) {
		name, answer, _ := strings.Cut(line, ":")
		i := slices.IndexFunc(spec.Lenses(), func(l spec.Lens) bool { return sameWords(name, string(l)) || sameWords(name, l.Heading()) })
		if i < 0 {
			return objection(fmt.Sprintf("%q does not open with concurrency, failure, errors or rollback and a colon", line))
		}
		if sameWords(answer, askMe) {
			continue
		}
		if err := d.settleLens(spec.Lenses()[i], sentence.OneLine(answer)); err != nil {
			return err
		}
	}
	return nil
}

// settleLens answers a lens's core question, and lets that stand for the built-in follow-ups too.
func (d *draft) settleLens(lens spec.Lens, text string) error {
	core := d.bank.core(lens)
	for _, q := range d.bank.Questions {
		if q.Lens == lens && !q.isTeams && q.Topic != "money" { // which no revert brings back
			d.settled = append(d.settled, q.ID)
		}
	}
	err := d.writeLensAnswer(core, d.wordingOf(core), text)
	if reason, ok := errors.AsType[objection](err); ok {
		return objection(string(lens)+": ") + reason
	}
	return err
}
