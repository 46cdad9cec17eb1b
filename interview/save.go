package interview

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Change is what saving would do to one file.
type Change struct {
	Path string
	Diff string

	content  []byte
	before   string
	isEdited bool
}

// Edit hands an editor a copy of the file as it would be saved, and takes what that leaves.
func (c *Change) Edit(editor func(path string) error) error {
	dir, err := os.MkdirTemp("", "specvise")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, filepath.Base(c.Path))
	if err := atomicfile.Save(copied, c.content); err != nil {
		return err
	}
	if err := editor(copied); err != nil {
		return err
	}
	content, err := textfile.ReadBytes(copied)
	if err != nil {
		return err
	}
	doc, err := spec.Parse(c.Path, content)
	if err == nil {
		c.content, c.Diff, c.isEdited = content, udiff.Unified(c.Path, c.Path, c.before, doc.Text), true
	}
	return err
}

// Changes reads the feature again, so that edits made meanwhile survive, and lays the answers over it.
func (s *Session) Changes() ([]Change, error) {
	if err := s.reload(); err != nil {
		return nil, err
	}
	if len(s.notes.Pieces) > 0 && !s.draft.isAnswered(notesID) && s.IsComplete() { // notes that nobody sorted are kept as they are
		finished, err := s.draft.with(notesID, "none")
		if err != nil {
			return nil, err
		}
		s.draft = finished
	}
	var changes []Change
	for i, doc := range s.draft.feature.Docs {
		before := s.saved.Docs[i].Text
		if doc.Text == before {
			continue
		} else if !exists(doc.Path) { // so far it is only a template
			before = ""
		}
		diff := udiff.Unified(doc.Path, doc.Path, before, doc.Text)
		changes = append(changes, Change{Path: doc.Path, Diff: diff, content: s.draft.feature.Bytes(doc.Path), before: before})
	}
	return changes, nil
}

func (s *Session) reload() error {
	if err := s.load(s.notes.Title); err != nil {
		return err
	}
	d, err := s.replay(s.progress.Answers)
	if err == nil {
		s.draft = d
	}
	return err
}

// Save writes changes that were just returned by [Session.Changes].
func (s *Session) Save(changes []Change) error {
	// All are looked at first, so that a refusal seldom leaves half of the answers saved.
	for _, c := range changes {
		if now, err := textfile.ReadBytes(c.Path); err == nil && !s.isAsRead(c.Path, now) {
			return atomicfile.Changed(c.Path, answersAreKept)
		}
	}
	for _, c := range changes {
		err := atomicfile.Update(c.Path, func(now []byte) ([]byte, error) {
			if !s.isAsRead(c.Path, now) {
				return nil, atomicfile.Changed(c.Path, answersAreKept)
			}
			return c.content, nil
		})
		if err != nil {
			return err
		}
	}
	s.saved, s.progress.Answers, s.progress.Lenses = s.draft.feature, s.draft.held, s.draft.lenses
	s.progress.Settled, s.progress.Added, s.progress.Topics = s.draft.settled, s.draft.added, s.draft.confirmed
	if slices.ContainsFunc(changes, func(c Change) bool { return c.isEdited }) { // what is open is then for the edited text to say
		if err := s.reload(); err != nil {
			return err
		}
	}
	s.progress.Finished = ""
	if !s.IsComplete() {
		return s.store()
	}
	// An agent that is called again follows up, and does not begin anew.
	if s.HasAdvice() || slices.ContainsFunc(s.Questions(), func(q Question) bool { return q.IsGuess() || q.IsChallenge() }) {
		s.progress.Finished = work.Hash(s.saved.Spec.Text)
		return s.store()
	}
	if err := os.Remove(progressPath(s.saved.Layout)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("clearing the finished interview: %w", err)
	}
	return nil
}

const answersAreKept = "run the interview again; your answers are kept"

// isAsRead accepts an empty file too: a new spec was read from a template, and there is nothing to lose.
func (s *Session) isAsRead(path string, now []byte) bool {
	return len(bytes.TrimSpace(now)) == 0 || bytes.Equal(now, s.saved.Bytes(path))
}
