package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// withDependants returns a done unit and the landed units that build on it, in run order.
func (s *session) withDependants(u *work.Unit) []*work.Unit {
	affected := map[*work.Unit]bool{u: true}
	var units []*work.Unit
	for _, other := range s.plan.Units {
		affected[other] = affected[other] || slices.ContainsFunc(other.Needs, func(needed *work.Unit) bool { return affected[needed] })
		if affected[other] && len(s.commitsOf(other)) > 0 {
			units = append(units, other)
		}
	}
	return units
}

// revert takes the units' work out of the branch in one new commit. History is never rewritten.
func (r *run) revert(ctx context.Context, units []*work.Unit) error {
	tip := r.currentTip()
	history, err := r.repo.Run(ctx, "rev-list", "--topo-order", "--max-count=100000", tip)
	if err != nil {
		return err
	}
	var commits []string
	for _, u := range units {
		commits = append(commits, r.commitsOf(u)...)
	}
	slices.SortFunc(commits, func(a, b string) int { return strings.Index(history, a) - strings.Index(history, b) })
	tree := tip + "^{tree}"
	for _, commit := range slices.Compact(commits) {
		// Two children of the commit merge as a revert: one is the present, the other its parent.
		present, err := r.repo.Commit(ctx, tree, "Present\n", false, commit)
		if err != nil {
			return err
		}
		before, err := r.repo.Commit(ctx, commit+"^^{tree}", "Before\n", false, commit)
		if err != nil {
			return err
		}
		var conflicts []string
		if tree, conflicts, err = r.repo.Merge(ctx, present, before); err != nil {
			return err
		}
		if conflicts = slices.DeleteFunc(conflicts, r.pinned); len(conflicts) > 0 {
			return fault.New(units[0].ID+" cannot be rolled back, because later work changed the same lines of "+strings.Join(conflicts, ", "),
				"roll back the later task first").WithKind(fault.Failed)
		}
	}
	return r.undo(ctx, units, tree, "Roll back ", revertTrailer)
}

// reopen marks a unit as not done, and leaves its work for the next attempt to build on.
func (r *run) reopen(ctx context.Context, u *work.Unit) error {
	return r.undo(ctx, []*work.Unit{u}, r.currentTip()+"^{tree}", "Reopen ", reopenTrailer)
}

func (r *run) undo(ctx context.Context, units []*work.Unit, tree, verb, trailer string) error {
	var tasks []*spec.Task
	var ids, trailers []string
	for _, u := range units {
		tasks, ids = append(tasks, u.Tasks...), append(ids, u.ID)
		for _, id := range u.TaskIDs() {
			trailers = append(trailers, trailer+": "+oneLine(id)+"\n")
		}
	}
	tree, err := r.repo.Resolve(ctx, tree)
	if err == nil {
		tree, err = r.withTicks(ctx, tree, nil, tasks)
	}
	if err != nil {
		return err
	}
	tip := r.currentTip()
	commit, err := r.repo.Commit(ctx, tree, oneLine(verb+strings.Join(ids, ", "))+"\n\n"+r.featureLine()+"\n"+strings.Join(trailers, ""), r.sign, tip)
	if err != nil {
		return err
	}
	if err := r.moveBranch(ctx, tip, commit); err != nil {
		return err
	}
	return r.readBranch(ctx)
}
