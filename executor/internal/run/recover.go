package run

import (
	"context"
	"os"
	"path/filepath"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/repo/workspace"
)

// recoverRun ends what a killed run left running, keeps its work and closes its attempts at no cost.
// Every step can be repeated, since this process may be killed too.
func recoverRun(ctx context.Context, f *runstate.Feature) error {
	if err := f.Journal.Refresh(); err != nil {
		return err
	}
	dead := f.Journal.Totals().Process
	if dead != nil && dead.Owner != "" {
		proc.EndSurvivors(dead.Owner, dead.Children)
		removeRefLocks(f)
	}
	for _, u := range f.Plan.Units {
		if active := f.History(u).Active; active != nil {
			salvage := func(ctx context.Context, _ []string) (workspace.Work, error) {
				return workspace.Salvage(ctx, f.Repo, active.Home, active.Base, f.Secrets())
			}
			if err := closeInterrupted(ctx, f, u, salvage); err != nil {
				return &fault.Error{
					Path: active.Home, Cause: "the unfinished work of " + u.ID + " is here, and could not be saved:", Detail: err.Error(),
					Hint: "put that right, or delete this folder to give the work up; then run the command again", Err: err,
				}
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
func removeRefLocks(f *runstate.Feature) {
	locks, _ := filepath.Glob(filepath.Join(f.Repo.CommonDir, f.Dir.Refs(), "*.lock"))
	if run := f.Journal.Totals().Run; run != nil {
		locks = append(locks, filepath.Join(f.Repo.CommonDir, "refs", "heads", run.Branch+".lock"))
	}
	for _, lock := range locks {
		_ = os.Remove(lock)
	}
}
