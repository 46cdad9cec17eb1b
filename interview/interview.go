// Package interview asks what a spec leaves open, and writes the answers into it as requirements.
// It cannot be completed while concurrency, failure modes, error handling or rollback is unanswered.
//
// It knows nothing of terminals. Drive a [Session] with [Session.Questions] and [Session.Answer],
// or hand [Session.Conduct] an [Asker].
package interview

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/review"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/spec"
)

// Question is one thing that the spec leaves open. Its id is the same every time that it is asked.
type Question struct {
	ID string `json:"id"`
	// Lens is one of the four, or "other".
	Lens    string   `json:"lens"`
	Text    string   `json:"text"`
	Because string   `json:"because"`
	Choices []string `json:"choices"`
	// Optional questions take "none", and the interview can be complete without them.
	Optional bool `json:"optional"`
	// Lines says that the answer may be several items, one on each line.
	Lines bool `json:"-"`
}

// Refusal says why an answer was not taken.
type Refusal struct{ ID, Reason string }

func (r *Refusal) Error() string { return r.ID + ": " + r.Reason }

// Session is an interview of one feature. Each answer is stored as it is given, outside the
// repository, and goes into the spec on [Session.Save].
type Session struct {
	path     string
	config   *config.Config
	bank     *bank
	progress *progress
	notes    *spec.Document
	saved    *spec.Feature // as it is on disk, with an empty spec if it has none
	draft    *draft
}

// Open begins or resumes the interview of a feature, which need not exist yet. Notes is the path
// of a file of ideas or a PRD to draw suggestions from, or "".
func Open(path, notes string) (*Session, error) {
	s := &Session{path: path}
	err := s.load()
	if err != nil {
		return nil, err
	}
	if s.config, err = config.Load(s.saved.Dir()); err != nil {
		return nil, err
	}
	if s.bank, err = loadBank(s.config); err != nil {
		return nil, err
	}
	if s.progress, err = readProgress(progressPath(s.saved.Layout)); err != nil {
		return nil, err
	}
	if !exists(s.saved.Spec.Path) {
		s.progress.IsNew, s.progress.Settled, s.progress.Added = true, nil, nil
	}
	if notes != "" {
		file, err := textfile.Read(notes)
		if err != nil {
			return nil, err
		}
		s.progress.NotesPath, s.progress.Notes = filepath.Base(notes), file.Text
	}
	if s.notes, err = spec.Parse(s.progress.NotesPath, []byte(s.progress.Notes)); err != nil {
		return nil, err
	}
	s.draft, err = s.replay(s.progress.Answers)
	return s, err
}

// Path is the feature's folder or main file.
func (s *Session) Path() string { return s.saved.Path }

// Questions returns what is still open, in the order in which it is best asked.
func (s *Session) Questions() []Question {
	questions := []Question{}
	for _, q := range s.draft.open {
		if q.Choices == nil {
			q.Choices = []string{}
		}
		questions = append(questions, q.Question)
	}
	return questions
}

// IsComplete reports whether only optional questions are left.
func (s *Session) IsComplete() bool {
	return !slices.ContainsFunc(s.draft.open, func(q question) bool { return !q.Optional })
}

// HasUnsaved reports whether stored answers are not yet in the spec.
func (s *Session) HasUnsaved() bool { return s.draft.feature != s.saved }

// Answer lints an answer and stores it. One that is empty, vague or evasive gets a [*Refusal].
func (s *Session) Answer(id, text string) error {
	d, err := s.try(id, text)
	if err != nil {
		return err
	}
	s.draft, s.progress.Answers, s.progress.Lenses = d, append(s.without(id), answer{id, text}), d.lenses
	return s.progress.save(progressPath(s.saved.Layout))
}

func (s *Session) without(id string) []answer {
	return slices.DeleteFunc(slices.Clone(s.progress.Answers), func(a answer) bool { return a.ID == id })
}

// AnswerAll takes answers by question id, in the interview's order, so that one may open the question
// of the next. It returns the refusals; the other answers are stored. Answers that are in the spec
// already are passed over, so that one file can be given again and again.
func (s *Session) AnswerAll(answers map[string]string) ([]*Refusal, error) {
	var refusals []*Refusal
	tried := map[string]bool{}
	for {
		i := slices.IndexFunc(s.draft.open, func(q question) bool { _, given := answers[q.ID]; return given && !tried[q.ID] })
		if i < 0 {
			break
		}
		id := s.draft.open[i].ID
		tried[id] = true
		err := s.Answer(id, answers[id])
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			refusals = append(refusals, refusal)
		} else if err != nil {
			return refusals, err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		if !tried[id] && !s.isKnown(id) {
			refusals = append(refusals, &Refusal{id, s.draft.noSuchQuestion(id)})
		}
	}
	return refusals, nil
}

func (s *Session) isKnown(id string) bool {
	family, _, _ := strings.Cut(id, ".")
	return slices.Contains([]string{intentID, requirementsID, tradeOffID, protectID, scopeID, tasksID, exampleFamily, wordingFamily, adviceFamily, review.Family}, family) ||
		slices.ContainsFunc(s.bank.Questions, func(q lensQuestion) bool { return q.ID == id })
}

func (d *draft) noSuchQuestion(id string) string {
	var ids []string
	for _, q := range d.open {
		ids = append(ids, q.ID)
	}
	return "no open question has this id: " + suggest.Choice(id, ids)
}
