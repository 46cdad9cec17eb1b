package executor

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/workspace"
)

// recover ends what a killed run left running, and closes its attempts at no cost. Every step can
// be repeated, since this process may be killed too.
func (s *session) recover(ctx context.Context) error {
	dead := s.journal.Holder()
	if dead != nil && dead.Owner != "" {
		proc.EndSurvivors(dead.Owner, dead.Children)
		s.removeRefLocks()
	}
	for _, u := range s.plan.Units {
		if active := s.history(u).Active; active != nil {
			if err := s.record(u, journal.Event{Type: journal.Interrupted, Text: s.describeLeft(ctx, active.Dir, active.Commit)}); err != nil {
				return err
			}
		}
	}
	// The path comes from a file, so make sure that it is one of ours before deleting it.
	if dead != nil && filepath.Base(filepath.Dir(dead.Dir)) == "work" && len(dead.Owner) > 10 && filepath.Base(dead.Dir) == dead.Owner[:10] {
		_ = workspace.Remove(dead.Dir)
	}
	return nil
}

// removeRefLocks deletes the lock files of a git that died while moving one of this run's refs.
func (s *session) removeRefLocks() {
	locks, _ := filepath.Glob(filepath.Join(s.repo.CommonDir, "refs", "specvise", filepath.Base(s.dir), "*.lock"))
	if run := s.journal.Run(); run != nil {
		locks = append(locks, filepath.Join(s.repo.CommonDir, "refs", "heads", run.Branch+".lock"))
	}
	for _, lock := range locks {
		_ = os.Remove(lock)
	}
}

// describeLeft tells the next process what the one in a workspace had changed.
func (s *session) describeLeft(ctx context.Context, home, base string) string {
	w := workspace.At(s.repo, home)
	if !fileExists(filepath.Join(w.Dir, ".git", "HEAD")) {
		return ""
	}
	tree, err := w.Snapshot(ctx)
	if err != nil {
		return ""
	}
	changes, err := s.repo.Changes(ctx, base, tree)
	if err != nil || len(changes) == 0 {
		return ""
	}
	return "It had changed " + sentence.Shorten(strings.Join(changedPaths(changes), ", "), 400) + ". That unfinished work was discarded."
}
