package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// draft is the feature with some answers laid over it, and what is then still open.
type draft struct {
	*Session
	feature  *spec.Feature
	findings []lint.Finding
	raised   []lint.Finding // by a review, of the feature as it is saved
	open     []question

	lenses  []spec.Lens
	settled []string
	added   []string
	// held are answers that cannot be written yet: a "Not applicable" waits for the rest of its
	// lens, and the wish for tasks for the requirements that they would cover.
	held []answer
}

// question is a Question and what to do with its answer.
type question struct {
	Question
	write func(d *draft, answer string) error
}

// replay lays answers over the saved feature. One whose question is no longer open, or that no
// longer fits, is passed over.
func (s *Session) replay(answers []answer) (*draft, error) {
	d := &draft{
		Session: s, feature: s.saved,
		lenses: slices.Clone(s.progress.Lenses), settled: slices.Clone(s.progress.Settled), added: slices.Clone(s.progress.Added),
	}
	var err error
	if d.raised, err = lint.Standing(s.saved); err != nil {
		return nil, err
	}
	if err := d.survey(); err != nil {
		return nil, err
	}
	for _, a := range answers {
		next, err := d.with(a)
		if _, refused := errors.AsType[*Refusal](err); refused {
			continue
		} else if err != nil {
			return nil, err
		}
		d = next
	}
	return d, nil
}

// replayAndStore follows a change to the progress that is not one more answer.
func (s *Session) replayAndStore() error {
	d, err := s.replay(s.progress.Answers)
	if err != nil {
		return err
	}
	s.draft = d
	return s.progress.save(progressPath(s.saved.Layout))
}

func (s *Session) try(id, text string) (*draft, error) { return s.draft.with(answer{id, text}) }

// with returns the draft after one more answer, or the reason why that is refused.
func (d *draft) with(a answer) (*draft, error) {
	refuse := func(reason string) (*draft, error) { return nil, &Refusal{a.ID, reason} }
	i := slices.IndexFunc(d.open, func(q question) bool { return q.ID == a.ID })
	if i < 0 {
		return refuse(d.noSuchQuestion(a.ID))
	}
	q, text := d.open[i], strings.TrimSpace(a.Text)
	switch {
	case text == "" && !q.Optional:
		return refuse("the answer is empty")
	case strings.Contains(text, "<!--"), strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\n\r\t", r) }):
		return refuse("an answer cannot hold a comment or a control character")
	case len(text) > 20_000:
		return refuse("the answer is over 20,000 characters; edit the spec itself for that much")
	}
	next := *d
	next.settled, next.added, next.held = append(slices.Clone(d.settled), a.ID), slices.Clone(d.added), slices.Clone(d.held)
	var err error
	if !q.Optional || !saysNone(text) {
		err = q.write(&next, text)
	}
	if err == nil {
		err = next.survey()
	}
	if objection, ok := errors.AsType[objection](err); ok {
		return refuse(string(objection))
	} else if err != nil {
		return nil, err
	}
	if f, found := firstNew(d.findings, next.findings); found {
		return refuse(f.Message + ": " + f.Hint)
	}
	return &next, nil
}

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
		judged := strings.HasPrefix(f.Rule, "vague/") || strings.HasPrefix(f.Rule, "spec/") && f.Rule != "spec/no-intent"
		if known[key(f)]--; known[key(f)] < 0 && judged && (f.Severity.AtLeast(rules.Warning) || f.Minor) {
			return f, true
		}
	}
	return lint.Finding{}, false
}

// survey writes the held answers whose time has come, lints the result, and works out what is open.
func (d *draft) survey() (err error) {
	for _, lens := range spec.Lenses() {
		if problem := lensProblem(d.feature, lens); problem != "" && !slices.Contains(d.lenses, lens) {
			d.lenses = append(slices.Clone(d.lenses), lens)
		}
	}
	about := d.bank.subjectOf(d.feature, d.notes)
	var lensQuestions []question
	for _, lens := range spec.Lenses() {
		questions, err := d.lensQuestions(lens, about)
		if err != nil {
			return err
		}
		lensQuestions = append(lensQuestions, questions...)
	}
	if err := d.addTasks(); err != nil {
		return err
	}
	if d.findings, _, err = lint.Feature(d.feature); err != nil {
		return err
	}
	d.open = slices.Concat(d.openingQuestions(), d.wordingQuestions(), lensQuestions, d.reviewQuestions(), d.taskQuestions(len(lensQuestions) > 0))
	return nil
}

func (d *draft) isAnswered(id string) bool {
	return slices.Contains(d.settled, id) || slices.ContainsFunc(d.held, func(a answer) bool { return a.ID == id })
}

// hold keeps the answer that is being written for later.
func (d *draft) hold(id, text string) {
	d.settled = slices.DeleteFunc(d.settled, func(settled string) bool { return settled == id })
	d.held = append(d.held, answer{id, text})
}

func (d *draft) apply(edits ...spec.Edit) error {
	doc := edits[0].Place.Doc
	content, err := doc.Apply(edits...)
	if err == nil {
		d.feature, err = d.feature.With(doc.Path, content)
	}
	return err
}

// addRequirement appends a requirement and makes sure that it reads back as one. It is harmless to
// repeat, as happens after a crash between saving the spec and saving the progress.
func (d *draft) addRequirement(r spec.Draft) error {
	find := func() *spec.Requirement {
		for _, req := range d.feature.Requirements {
			if req.Lens == r.Lens && strings.Contains(strings.ToLower(req.Whole.Source()), strings.ToLower(r.Text)) {
				return req
			}
		}
		return nil
	}
	if find() == nil {
		if err := d.apply(d.feature.Spec.AddRequirement(r)); err != nil {
			return err
		}
	}
	req := find()
	if req == nil {
		return objection(fmt.Sprintf("it would not be read as a requirement; `specvise lint %s` may say why", suggest.ShellWord(d.feature.Path)))
	}
	d.added = append(d.added, req.ID)
	return nil
}

// substantial refuses what is too short or too empty to bind anyone.
func substantial(text string) error {
	if sentence.IsEvasive(text) {
		return objection(fmt.Sprintf("%q puts the decision off; say what is to happen", text))
	}
	if len(strings.Fields(text)) < 2 && len(text) < 16 {
		return objection(fmt.Sprintf("%q is too short to make sense without its question", text))
	}
	return nil
}
