package interview

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/text/notes"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// material is what an interview draws on. A draft reads it, and changes none of it.
type material struct {
	config   *config.Config
	bank     *bank
	notes    *notes.Notes
	progress *progress
	raised   []lint.Finding // by a review, of the feature as it is saved
}

// isSaved reports whether the answer to a question went into the spec earlier.
func (m *material) isSaved(id string) bool { return slices.Contains(m.progress.Settled, id) }

func (m *material) isAdvised() bool { return m.progress.Advice != nil }

func (m *material) advice() *advice { return cmp.Or(m.progress.Advice, &advice{}) }

// draft is the feature with some answers laid over it, and what is then still open. It is a value: an answer makes a new one.
type draft struct {
	*material
	feature   *spec.Feature
	lenses    []spec.Lens
	confirmed []string // topics; nil until the person has said
	settled   []string
	fromNotes []string // core questions that the notes answer
	added     []string
	// correction is the task that was added for answers that differ from a builder's guess.
	correction string
	// held are answers that cannot be written yet: a "Not applicable" waits for the rest of its
	// lens, and the wish for tasks for the requirements that they would cover.
	held []answer

	// What survey works out from the above.
	findings []lint.Finding
	risks    risks
	topics   topics
	open     []question
}

// question is a Question and what to do with its answer.
type question struct {
	Question
	write func(d *draft, answer string) error
	// takesNone has "none" written too, which for other optional questions means that there is nothing to write.
	takesNone bool
	// takesVague leaves vague words to later questions, instead of refusing the answer. So does an answer that was offered.
	takesVague bool
	// isVerbatim has the answer written as it is, whatever it holds.
	isVerbatim bool
}

func (q question) isRequired() bool { return !q.Optional }

func (d *draft) clone() *draft {
	next := *d
	next.settled, next.added, next.held = slices.Clone(d.settled), slices.Clone(d.added), slices.Clone(d.held)
	return &next
}

// withAll passes over an answer that no longer fits. Its question is then asked again.
func (d *draft) withAll(answers []answer) (*draft, error) {
	for _, a := range answers {
		next, err := d.with(a.ID, a.Text)
		if _, refused := errors.AsType[objection](err); refused {
			continue
		} else if err != nil {
			return nil, err
		}
		d = next
	}
	return d, nil
}

// with returns the draft after one more answer, or an objection to it.
func (d *draft) with(id, text string) (*draft, error) {
	const longestAnswer = 20_000
	q, err := d.questionFor(id, strings.TrimSpace(text))
	if !q.isVerbatim {
		text = strings.TrimSpace(text)
	}
	switch {
	case err != nil:
		return nil, err
	case q.write == nil:
		return d, nil
	case text == "" && !q.Optional:
		return nil, objection("the answer is empty")
	case !q.isVerbatim && (strings.Contains(text, "<!--") && id != notesID || strings.ContainsFunc(text, isControl)):
		return nil, objection("an answer cannot hold a comment or a control character")
	case len(text) > longestAnswer && id != notesID:
		return nil, objection("the answer is over 20,000 characters; edit the spec itself for that much")
	}
	next := d.clone()
	next.settled = append(next.settled, id)
	if !q.Optional || q.takesNone || !saysNone(text) {
		if err := q.write(next, text); err != nil {
			return nil, err
		}
	}
	if err := next.survey(); err != nil {
		return nil, err
	}
	if f, found := firstNew(d.findings, next.findings); found && !q.takesVague && !slices.Contains(q.Choices, text) {
		return nil, objection(f.Message + ": " + f.Hint)
	}
	return next, nil
}

func isControl(r rune) bool { return r < ' ' && !strings.ContainsRune("\n\r\t", r) }

// objection is why an answer will not do.
type objection string

func (o objection) Error() string { return string(o) }

func saysNone(text string) bool {
	return slices.Contains([]string{"", "none", "no", "nothing", "skip", "n/a", "false", "-"}, strings.ToLower(strings.Trim(text, ". ")))
}

// firstNew returns a finding about wording or structure that an answer has brought in.
func firstNew(before, after []lint.Finding) (lint.Finding, bool) {
	key := func(f lint.Finding) string {
		return f.Rule + strings.Map(func(r rune) rune { // lines move
			if r >= '0' && r <= '9' {
				return -1
			}
			return r
		}, f.Message)
	}
	known := map[string]int{}
	for _, f := range before {
		known[key(f)]++
	}
	// The vague word is the better explanation, where there is one.
	byFamily := func(a, b lint.Finding) int { return strings.Compare(b.Rule[:1], a.Rule[:1]) }
	for _, f := range slices.SortedStableFunc(slices.Values(after), byFamily) {
		judged := strings.HasPrefix(f.Rule, "vague/") && f.Rule != "vague/not-english" || strings.HasPrefix(f.Rule, "spec/") && f.Rule != "spec/no-intent"
		known[key(f)]--
		if known[key(f)] < 0 && judged && (f.Severity.AtLeast(rules.Warning) || f.Minor) && !isInDeferral(f.Place) {
			return f, true
		}
	}
	return lint.Finding{}, false
}

func (d *draft) isAnswered(id string) bool {
	return slices.Contains(d.settled, id) || slices.ContainsFunc(d.held, func(a answer) bool { return a.ID == id })
}

// unsettle leaves open the question whose answer is being written.
func (d *draft) unsettle(id string) {
	d.settled = slices.DeleteFunc(d.settled, func(settled string) bool { return settled == id })
}

// hold keeps the answer that is being written for later.
func (d *draft) hold(id, text string) {
	d.unsettle(id)
	d.held = append(slices.DeleteFunc(d.held, func(a answer) bool { return a.ID == id }), answer{id, text})
}
