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

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/notes"
	"example.com/specvise/lint"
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
	// Rules are set on a guess: the rule behind each of the choices.
	Rules   []string `json:"rules,omitempty"`
	Example string   `json:"-"` // of a guess
	// Optional questions take "none", and the interview can be complete without them.
	Optional bool `json:"optional"`
	// Lines says that the answer may be several items, one on each line.
	Lines bool `json:"-"`
	// Rows are set where the answer is one option from each row, one on each line.
	Rows []Row `json:"-"`
	// Sentence holds the vague words that the question is about. The answer takes its place.
	Sentence string `json:"-"`
}

// Row is one line of a question that settles several things at once. Each option reads "LABEL: TEXT".
type Row struct {
	Options []string
	// Picked is the index of the option that is proposed.
	Picked int
}

// Refusal says why an answer was not taken.
type Refusal struct{ ID, Reason string }

func (r *Refusal) Error() string { return r.ID + ": " + r.Reason }

// Session is an interview of one feature. Each answer is stored as it is given, outside the
// repository, and goes into the spec on [Session.Save].
type Session struct {
	material
	path  string
	saved *spec.Feature // as it is on disk, with an empty spec if it has none
	draft *draft
}

// Open begins or resumes the interview of a feature, which need not exist yet. NotesPath names
// a file of ideas or a PRD to sort into the spec, or is "".
func Open(path, notesPath string) (*Session, error) {
	s := &Session{path: path}
	err := s.load("")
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
	if p := s.progress; p.Finished != "" && p.Finished != work.Hash(s.saved.Spec.Text) { // an agent has a new spec to read
		s.progress = &progress{Version: progressVersion, Guesses: p.Guesses}
	}
	if !exists(s.saved.Spec.Path) {
		s.progress.IsNew, s.progress.Settled, s.progress.Added = true, nil, nil
	}
	if err := s.readNotes(notesPath); err != nil {
		return nil, err
	}
	s.draft, err = s.replay(s.progress.Answers)
	return s, err
}

// readNotes takes new notes in the place of the stored ones, and names a new spec after them.
func (s *Session) readNotes(path string) (err error) {
	p := s.progress
	if path != "" {
		file, err := textfile.Read(path)
		if err != nil {
			return err
		}
		if p.Notes != "" && p.Notes != file.Text {
			p.forgetSorting()
		}
		p.NotesPath, p.Notes = filepath.Base(path), file.Text
	}
	s.notes, err = notes.Read(p.NotesPath, p.Notes)
	if err != nil || s.notes.Title == "" {
		return err
	}
	return s.load(s.notes.Title)
}

// replay lays answers over the saved feature.
func (s *Session) replay(answers []answer) (_ *draft, err error) {
	if s.raised, err = lint.Unresolved(s.saved); err != nil {
		return nil, err
	}
	p := s.progress
	d := &draft{material: &s.material, feature: s.saved, confirmed: p.Topics}
	d.lenses, d.settled, d.added = slices.Clone(p.Lenses), slices.Clone(p.Settled), slices.Clone(p.Added)
	if err := d.survey(); err != nil {
		return nil, err
	}
	return d.withAll(answers)
}

// replayAndStore follows a change to the progress that is not one more answer.
func (s *Session) replayAndStore() error {
	d, err := s.replay(s.progress.Answers)
	if err != nil {
		return err
	}
	s.draft = d
	return s.store()
}

// Path is the feature's folder or main file.
func (s *Session) Path() string { return s.saved.Path }

// Questions returns what is still open, in the order in which it is best asked.
func (s *Session) Questions() []Question {
	return each.Of(slices.Concat(s.draft.open, s.challengeQuestions()), func(q question) Question {
		q.Choices = append([]string{}, q.Choices...)
		return q.Question
	})
}

// IsComplete reports whether only optional questions are left.
func (s *Session) IsComplete() bool { return !slices.ContainsFunc(s.draft.open, question.isRequired) }

// HasUnsaved reports whether stored answers are not yet in the spec.
func (s *Session) HasUnsaved() bool { return s.draft.feature != s.saved }

// Answer lints an answer and stores it, in the place of any earlier answer to the same question.
// One that is empty or vague, or that names no outcome, gets a [*Refusal].
func (s *Session) Answer(id, text string) error {
	d, answers, err := s.try(id, text)
	if reason, isRefused := errors.AsType[objection](err); isRefused {
		return &Refusal{id, string(reason)}
	} else if err != nil {
		return err
	}
	s.progress.HasNews = s.progress.HasNews || s.draft.isNews(id, text)
	s.draft, s.progress.Answers, s.progress.Lenses = d, answers, d.lenses
	if c := s.progress.openChallenge(id); c != nil {
		c.IsClosed = true
	}
	return s.store()
}

// try returns the draft and the stored answers as they would be after one more.
func (s *Session) try(id, text string) (*draft, []answer, error) {
	a, answers := answer{id, text}, slices.Clone(s.progress.Answers)
	if saysNone(text) && s.progress.openChallenge(id) != nil {
		return s.draft, answers, nil
	}
	i := slices.IndexFunc(answers, func(earlier answer) bool { return earlier.ID == id })
	if i < 0 {
		d, err := s.draft.with(id, text)
		return d, append(answers, a), err
	}
	answers[i] = a
	d, err := s.replay(answers[:i])
	if err == nil {
		d, err = d.with(id, text)
	}
	if err == nil {
		d, err = d.withAll(answers[i+1:])
	}
	return d, answers, err
}

// AnswerAll takes answers by question id, in the interview's order, so that one may open the question
// of the next. It returns the refusals; the other answers are stored. Answers that are in the spec
// already change nothing, so that one file can be given again and again.
func (s *Session) AnswerAll(answers map[string]string) ([]*Refusal, error) {
	var refusals []*Refusal
	left := slices.Sorted(maps.Keys(answers))
	for len(left) > 0 {
		id := s.nextAmong(left)
		left = slices.DeleteFunc(left, func(other string) bool { return other == id })
		err := s.Answer(id, answers[id])
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			refusals = append(refusals, refusal)
		} else if err != nil {
			return refusals, err
		}
	}
	return refusals, nil
}

// nextAmong prefers what shapes the interview, then what is open.
func (s *Session) nextAmong(ids []string) string {
	order := slices.Concat([]string{notesID, intentID, requirementsID, topicsID}, s.draft.openIDs(), ids)
	return order[slices.IndexFunc(order, func(id string) bool { return slices.Contains(ids, id) })]
}
