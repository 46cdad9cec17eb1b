package executor

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/executor/internal/rundir"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/workspace"
)

// recoverRun ends what a killed run left running, and closes its attempts at no cost. Every step can
// be repeated, since this process may be killed too.
func recoverRun(ctx context.Context, f *feature) error {
	if err := f.journal.Refresh(); err != nil {
		return err
	}
	dead := f.journal.Totals().Process
	if dead != nil && dead.Owner != "" {
		proc.EndSurvivors(dead.Owner, dead.Children)
		removeRefLocks(f)
	}
	for _, u := range f.plan.Units {
		if active := f.history(u).Active; active != nil {
			if err := f.record(u, journal.Interrupted(describeLeft(ctx, f.repo, *active))); err != nil {
				return err
			}
		}
	}
	// The path comes from a file, so make sure that it is one of ours before deleting it.
	if dead != nil && filepath.Base(filepath.Dir(dead.Scratch)) == "work" && len(dead.Owner) > 10 && filepath.Base(dead.Scratch) == dead.Owner[:10] {
		_ = workspace.Remove(dead.Scratch)
	}
	return nil
}

// removeRefLocks deletes the lock files of a git that died while moving one of this run's refs.
func removeRefLocks(f *feature) {
	locks, _ := filepath.Glob(filepath.Join(f.repo.CommonDir, f.dir.Refs(), "*.lock"))
	if run := f.journal.Totals().Run; run != nil {
		locks = append(locks, filepath.Join(f.repo.CommonDir, "refs", "heads", run.Branch+".lock"))
	}
	for _, lock := range locks {
		_ = os.Remove(lock)
	}
}

// describeLeft tells the next attempt what an unfinished one had changed.
func describeLeft(ctx context.Context, repo *git.Repo, a journal.Active) string {
	w := workspace.At(repo, a.Home)
	if !rundir.Exists(filepath.Join(w.Dir, ".git", "HEAD")) {
		return ""
	}
	tree, err := w.Snapshot(ctx)
	if err != nil {
		return ""
	}
	changes, err := repo.Changes(ctx, a.Base, tree)
	if err != nil || len(changes) == 0 {
		return ""
	}
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path)
	}
	return "It had changed " + sentence.Shorten(strings.Join(paths, ", "), 400) + ". That unfinished work was discarded."
}
