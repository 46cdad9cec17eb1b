package form

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/specvise/internal/agent/review"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/interview"
	"example.com/specvise/spec"
)

// entry is one thing that a question's menu offers.
type entry struct {
	label string
	// text is the answer, or how it opens if the person has more to type.
	text      string
	isOpening bool
	// leave is returned in place of an answer.
	leave error
}

// Ask implements interview.Asker.
func (f *Forms) Ask(ctx context.Context, p interview.Prompt) (answer string, err error) {
	switch {
	case len(p.Rows) > 0:
		answer, err = f.fillIn(ctx, newSheet(p))
	case f.Accessible:
		answer, err = f.askInLines(ctx, p)
	default:
		answer, err = f.showMenu(ctx, p)
	}
	if errors.Is(err, errBack) {
		return "", interview.ErrBack
	}
	if err == nil && !f.Accessible {
		f.Out.Answered(p.Number, p.Title(), summary(p, answer))
	}
	return answer, err
}

// summary is an answer as the history shows it.
func summary(p interview.Prompt, answer string) string {
	switch {
	case len(p.Rows) > 0:
		return newSheet(interview.Prompt{Question: p.Question, Previous: answer}).summary()
	case p.IsChallenge() && answer == "none":
		return "kept"
	}
	return answer
}

// describe gives no total while that is still to be decided.
func describe(p interview.Prompt) string {
	place := fmt.Sprintf("Question %d of %d", p.Number, p.Total)
	switch {
	case p.IsChallenge():
		return fmt.Sprintf("Objection %d of %d", p.Number, p.Total)
	case p.MayGrow:
		place = fmt.Sprintf("Question %d", p.Number)
	}
	if heading := spec.Lens(p.Lens).Heading(); heading != "" {
		place += " · " + heading
	}
	return place + " · " + p.Because
}

// entriesFor lists the question's choices, and then the other ways to go on.
func entriesFor(p interview.Prompt) []entry {
	entries := each.Of(p.Choices, func(choice string) entry { return entry{label: choice, text: choice} })
	if len(p.Choices) == 2 && p.Choices[0] == "yes" && !p.IsGuess() {
		return entries
	}
	if p.Previous != "" && !p.IsChallenge() {
		entries = append(entries, entry{label: "As before: " + p.Previous, text: p.Previous})
	}
	opening := func(label, text string) entry { return entry{label: label + "…", text: text, isOpening: true} }
	own, deferred := opening("Write my own answer", ""), opening("Leave it open, for", outcome.DeferLabel)
	switch family, _, _ := strings.Cut(p.ID, "."); {
	case p.IsGuess():
		return append(entries, opening("Another result", ""), entry{label: "Leave it to the builder", leave: interview.ErrSkip},
			entry{label: "Ask no more guesses", leave: interview.ErrEnough})
	case p.IsChallenge():
		return append(entries, own, entry{label: "Keep my answer", text: "none"})
	case p.IsAboutWording():
		return append(entries, opening("Retype the sentence", p.Sentence), opening("Keep the words, because", interview.KeepWording),
			entry{label: "Decide later", leave: interview.ErrSkip})
	case family == "open", family == review.Family:
		return append(entries, own, entry{label: "Leave it open", text: "none"}, deferred)
	case p.Optional:
		return append(entries, own, entry{label: "None", text: "none"})
	case p.Lens != "other":
		return append(entries, own, opening("As the code does already, which is", spec.UnchangedLabel),
			opening("Not applicable, because", interview.NotApplicable), deferred)
	}
	return append(entries, own)
}

// askInLines takes the number of an entry, or an answer.
func (f *Forms) askInLines(ctx context.Context, p interview.Prompt) (string, error) {
	entries, question := entriesFor(p), p.Text+"\n"+describe(p)
	if p.IsChallenge() {
		question += "\n" + p.Because
	}
	if len(entries) == 1 {
		return f.writeLine(ctx, question, "", p.Check)
	}
	if p.CanGoBack {
		entries = append(entries, entry{label: "Back", leave: errBack})
	}
	var labels []string
	for i, e := range entries {
		if i < len(p.Rules) {
			e.label += "\n   Rule: " + p.Rules[i]
		}
		labels = append(labels, e.label)
	}
	var picked entry
	_, err := f.writeLine(ctx, question+numbered(labels)+"\nType a number, or your answer.", "", func(text string) error {
		picked = entry{text: text}
		if n, _ := strconv.Atoi(text); n >= 1 && n <= len(entries) {
			picked = entries[n-1]
		} else if text == "" {
			return checkNumber(text, len(entries))
		}
		if isAnswer := !picked.isOpening && picked.leave == nil; isAnswer {
			return p.Check(picked.text)
		}
		return nil
	})
	if err != nil || !picked.isOpening {
		return picked.text, errors.Join(err, picked.leave)
	}
	if p.IsAboutWording() && picked.text == p.Sentence {
		picked.text = ""
	}
	rest, err := f.writeLine(ctx, picked.label, "", func(rest string) error { return p.Check(picked.text + rest) })
	return picked.text + rest, err
}
