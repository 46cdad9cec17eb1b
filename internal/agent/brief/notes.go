package brief

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
)

// Note is what later tasks are told of one that is done.
type Note struct {
	ID, Title, Summary string
	Decisions, Files   []string
	Needed             bool // by the task that is being briefed
}

// Room for notes, in words. The second is for a brief that is over its budget.
const (
	NoteWords      = 500
	ShortNoteWords = 100
)

const laterWords = 200

// shortList keeps the first lines, up to a number of words, and counts the rest.
func shortList(lines []string, words int) (kept []string) {
	for i, line := range lines {
		line = sentence.Shorten(line, 120)
		words -= strings.Count(line, " ") + 1
		if words < 0 {
			return append(kept, fmt.Sprintf("(and %d more)", len(lines)-i))
		}
		kept = append(kept, line)
	}
	return kept
}

func (n Note) line() string { return n.ID + " " + sentence.Shorten(n.Title, 100) }

func (n Note) decided() string {
	if len(n.Decisions) == 0 {
		return ""
	}
	return "\nDecided: " + sentence.Shorten(sentence.OneLine(strings.Join(n.Decisions, " | ")), 500)
}

func (n Note) whole() string {
	text := n.line()
	if n.Summary != "" {
		text += "\n" + sentence.Shorten(sentence.OneLine(n.Summary), 240)
	}
	text += n.decided()
	if len(n.Files) > 0 {
		text += "\nChanged: " + sentence.Shorten(strings.Join(n.Files, ", "), 160)
	}
	return text
}

// Compact fits notes, oldest first, into a number of words. If they do not all fit, the last three
// stay whole and the others get their title and decisions, direct dependencies first, for as long as there is room.
func Compact(notes []Note, words int) []string {
	const whole, bytesPerWord = 3, 6
	texts := make([]string, len(notes))
	var wordsLeft, bytesLeft int
	take := func(i int, text string) bool {
		n := strings.Count(text, " ") + strings.Count(text, "\n") + 1
		if n > wordsLeft || len(text)+3 > bytesLeft {
			return false
		}
		texts[i], wordsLeft, bytesLeft = text, wordsLeft-n, bytesLeft-len(text)-3
		return true
	}
	wordsLeft, bytesLeft = words, words*bytesPerWord
	fits := true
	for i := 0; i < len(notes) && fits; i++ {
		fits = take(i, notes[i].whole())
	}
	if fits {
		return texts
	}
	clear(texts)
	wordsLeft, bytesLeft = words, words*bytesPerWord
	for i := len(notes) - 1; i >= max(len(notes)-whole, 0); i-- {
		take(i, notes[i].whole())
	}
	for _, needed := range []bool{true, false} {
		for i, n := range slices.Backward(notes) {
			if texts[i] == "" && n.Needed == needed && !take(i, n.line()+n.decided()) && !take(i, n.line()) {
				break
			}
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
