package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

const askMe = "Ask me"

// proposedQuestion has the person confirm, on one screen, the lenses for which an agent found that there is nothing to build.
// It has no rows if there are none.
func (d *draft) proposedQuestion() question {
	q := Question{
		ID: lensesID, Lens: otherLens, Optional: true, Lines: true, Text: "Is each of these true of the change?",
		Because: `the agent found in the code that these risks need no new work; "` + askMe + `" leaves one to its question`,
	}
	var proposed []string
	for _, lens := range spec.Lenses() {
		core := d.bank.core(lens)
		if !slices.Contains(d.lenses, lens) || d.isAnswered(core.ID) || len(d.advice().Reworded[core.ID].Answers) == 0 {
			continue
		}
		choices := d.ask(core).Choices
		if len(choices) == 0 || !needsNoWork(choices[0]) {
			continue
		}
		row := Row{Options: each.Of(append(choices, askMe), func(option string) string { return string(lens) + ": " + sentence.OneLine(option) })}
		q.Rows, proposed = append(q.Rows, row), append(proposed, row.Options[0])
	}
	q.Choices = []string{strings.Join(proposed, "\n")}
	return question{Question: q, write: (*draft).writeLenses}
}

func needsNoWork(answer string) bool {
	_, isWaived := waiver(answer)
	return isWaived || isUnchanged(answer)
}

// writeLenses takes lines of "LENS: ANSWER".
func (d *draft) writeLenses(text string) error {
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
