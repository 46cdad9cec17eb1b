package spec

import (
	"slices"
	"strings"
)

// ManualStep is a step that no agent can do, such as a check by eye, or may do.
type ManualStep struct {
	Place Place
	// Forbidden says that the gate refuses it: it moves the plan.
	Forbidden bool
}

// noteIfManual keeps a run from ticking such a step.
func (t *Task) noteIfManual(step Place, m *taskStatus) {
	words := openingWords(step.Visible())
	if m.manual || len(words) < 2 {
		return
	}
	forbidden := movesPlan(words)
	m.manual = forbidden || checksByEye(words)
	if m.manual && !m.ticked {
		t.ManualSteps = append(t.ManualSteps, ManualStep{step, forbidden})
	}
}

// openingWords are how a step opens. What comes later is often about the product: "Add a test for manual entry".
func openingWords(step string) []string {
	const opening = 120
	text := step[:min(len(step), opening)]
	if !containsAny(text, signsOfPerson) {
		return nil
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r >= 0x80 || !isLetter(byte(r)) })
	for len(words) > 0 && slices.Contains(leadIns, words[0]) {
		words = words[1:]
	}
	return words
}

// signsOfPerson spare nearly every step the cost of splitting it into words.
var signsOfPerson = []string{"nual", "isual", "uman ", "by eye", "by hand", "NUAL", " plan", "this file", "rchive"}

var (
	leadIns     = strings.Fields("step task conductor user optional final finally then do run perform conduct complete execute a an the full quick")
	byPerson    = strings.Fields("manual manually visual visually human")
	checkWords  = strings.Fields("test tests testing tested verify verification check checks confirm validate validation inspect inspection review qa smoke walkthrough walk")
	movingWords = strings.Fields("move put archive rename")
)

func checksByEye(words []string) bool {
	isCheck := func(word string) bool { return slices.Contains(checkWords, word) }
	next := words[1:min(len(words), 4)]
	switch {
	case slices.Contains(byPerson, words[0]):
		// "Visual regression tests" are automatic.
		return slices.ContainsFunc(next, isCheck) && next[0] != "regression"
	case isCheck(words[0]):
		last := strings.Join(words[max(len(words)-2, 0):], " ")
		return next[0] == "manually" || next[0] == "visually" || last == "by eye" || last == "by hand"
	}
	return false
}

func movesPlan(words []string) bool {
	if words[0] == "openspec" {
		return words[1] == "archive"
	}
	object := words[1:]
	if len(object) > 1 && (object[0] == "this" || object[0] == "the") {
		object = object[1:]
	}
	isThePlan := object[0] == "plan" || object[0] == "change" && words[0] == "archive" || object[0] == "file" && words[1] == "this"
	putsAway := words[0] == "archive" || slices.ContainsFunc(object, func(word string) bool {
		return word == "completed" || word == "done" || strings.HasPrefix(word, "archive")
	})
	return slices.Contains(movingWords, words[0]) && isThePlan && putsAway
}
