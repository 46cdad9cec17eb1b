package run

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/fault"
)

const takeIn = "run COMMAND and commit the lock, so that the next run takes those commits in"

// movedOn returns the user's commit if it has changes that the branch does not build on.
func (r *run) movedOn(ctx context.Context) (string, error) {
	f := r.feature
	theirs, err := f.Repo.Resolve(ctx, f.Revision)
	if err != nil || theirs == r.approved {
		return "", err
	}
	if isIn, err := f.Repo.IsAncestor(ctx, theirs, f.Branch.Tip()); err != nil || isIn {
		return "", err
	}
	return theirs, nil
}

// warnIfMovedOn keeps a person from waiting for a fix of theirs to take effect.
func (r *run) warnIfMovedOn(ctx context.Context) error {
	theirs, err := r.movedOn(ctx)
	if theirs != "" {
		warning := r.feature.Fault("", "your branch has new commits, and the run still builds on the code and tests of the approval; "+takeIn, "approve")
		progress.Func(r.reporter.update).Say("", progress.Warning, warning.Hint)
	}
	return err
}

// tryMerge runs the finished tasks' checks and the keep commands on the tree that merging the branch would give.
func (r *run) tryMerge(ctx context.Context) error {
	f, report := r.feature, progress.Func(r.reporter.update)
	theirs, err := r.movedOn(ctx)
	key := "merge " + theirs + " " + f.Branch.Tip()
	if err != nil || theirs == "" || !f.Branch.IsMergeable(ctx) || slices.Contains(f.Journal.Totals().Examined, key) {
		return err
	}
	tree, conflicts, err := f.Repo.Merge(ctx, theirs, f.Branch.Tip())
	if err != nil {
		return err
	}
	if len(conflicts) > 0 {
		report.Say("", progress.Warning, "merging "+f.Branch.Name()+" will conflict in "+strings.Join(conflicts, ", ")+", so the merged tree was not tried")
		return nil
	}
	report.Say("", progress.Green, "your branch has moved, so trying the merged tree")
	g, remove := r.freshGate()
	defer remove()
	broken, err := r.recheck(g, theirs, checksOf(f.Branch.Done()), f.Source.Config.Keep).on(ctx, tree)
	if err != nil {
		return err
	}
	if broken != nil {
		return f.Fault("do not merge yet: together with the new commits on your branch,", takeIn+" and mends what they break", "approve").
			With(broken.why).WithKind(fault.Failed)
	}
	return f.Journal.Append(journal.Examined(key))
}
