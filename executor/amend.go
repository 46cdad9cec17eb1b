package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
)

// followApproval merges the user's branch into the run's after a new approval, so that the branch
// holds the amended spec and still merges back cleanly.
func (r *run) followApproval(ctx context.Context) error {
	tip := r.currentTip()
	theirs, err := r.repo.Resolve(ctx, r.revision)
	if err != nil {
		return err
	}
	if r.approved, err = r.repo.Run(ctx, "merge-base", tip, theirs); err != nil || r.approved == theirs {
		if theirs == tip { // the user is on the branch itself, or nothing has landed yet
			r.approved = r.journal.Run().Base
		}
		return err
	}
	if r.approved == tip {
		r.approved = theirs
		return firstError(r.moveBranch(ctx, tip, theirs), r.readBranch(ctx))
	}
	paths, err := r.pinnedPaths()
	if err != nil {
		return err
	}
	changes, err := r.repo.Changes(ctx, r.approved, theirs)
	if err != nil || !slices.ContainsFunc(changes, func(c git.Change) bool { return slices.Contains(paths, c.Path) }) {
		return err
	}
	tree, conflicts, err := r.repo.Merge(ctx, tip, theirs)
	if err != nil {
		return err
	}
	if conflicts = slices.DeleteFunc(conflicts, r.pinned); len(conflicts) > 0 {
		return fault.New("the amended feature cannot be brought onto "+r.journal.Run().Branch+", which conflicts in "+strings.Join(conflicts, ", "),
			"merge the two branches yourself, then run the command again").WithKind(fault.Waiting)
	}
	if tree, err = r.withTicks(ctx, tree, nil, nil); err != nil {
		return err
	}
	commit, err := r.repo.Commit(ctx, tree, "Follow the new approval of "+oneLine(r.feature.Name())+"\n\n"+r.featureLine()+"\n", r.sign, tip, theirs)
	if err != nil {
		return err
	}
	r.approved = theirs
	return r.moveBranch(ctx, tip, commit)
}
