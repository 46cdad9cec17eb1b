package branch

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
)

// FollowApproval merges the user's branch into this one after a new approval, so that it holds the
// amended spec and still merges back cleanly. It returns the user's commit that the branch builds
// on, which at first is base.
func (b *Branch) FollowApproval(ctx context.Context, base string, approved approval.Files) (string, error) {
	repo, tip := b.setup.Repo, b.Tip()
	theirs, err := repo.Resolve(ctx, b.setup.Revision)
	if err != nil {
		return "", err
	}
	shared, err := repo.Run(ctx, "merge-base", tip, theirs)
	switch {
	case theirs == tip: // the user is on the branch itself, or nothing has landed yet
		return base, err
	case err != nil:
		return "", &fault.Error{Cause: "this clone has no commit that " + b.Name() + " and your branch share", Hint: "if it is shallow, run `git fetch --unshallow`", Err: err}
	case shared == theirs:
		return shared, nil
	case shared == tip:
		if err := b.Move(ctx, tip, theirs); err != nil {
			return "", err
		}
		return theirs, b.read(ctx)
	}
	changes, err := repo.Changes(ctx, shared, theirs)
	if err != nil || !slices.ContainsFunc(changes, func(c git.Change) bool { return slices.Contains(approved.Paths, c.Path) }) {
		return shared, err
	}
	tree, conflicts, err := repo.Merge(ctx, tip, theirs)
	if err != nil {
		return "", err
	}
	if len(conflicts) > 0 && b.current().isIn(b.setup.Merged) { // it was squashed or rebased, and the code has moved on since
		tree = theirs + "^{tree}"
	} else if files := codeAmong(conflicts, repo, approved); files != "" {
		return "", fault.New("the amended feature cannot be brought onto "+b.Name()+", which conflicts in "+files,
			"merge the two branches yourself, then run the command again").WithKind(fault.Waiting)
	}
	message := "Follow the new approval of " + git.OneLine(b.setup.Plan.Feature.Name()) + "\n\n" + featureLine(b.setup.Key)
	return theirs, b.add(ctx, tree, message, b.current(), tip, theirs)
}

// WithoutOwnWork returns a commit of the user's, or its tree with the files put back that merged tasks
// have changed since the approval. Merging a task does not approve the tests that its agent wrote.
func (b *Branch) WithoutOwnWork(ctx context.Context, commit string, approved approval.Files) (string, error) {
	repo := b.setup.Repo
	if len(b.Done()) == 0 {
		return commit, nil
	}
	approval, err := repo.Run(ctx, "log", "-1", "--format=%H", commit, "--", approved.Paths[len(approved.Paths)-1])
	if err != nil || approval == "" || approval == commit {
		return commit, err
	}
	written, err := repo.List(ctx, "log", "-z", "--name-only", "--no-renames", "--format=", "-F", "--grep="+strings.TrimSpace(featureLine(b.setup.Key)), approval+".."+commit)
	if err != nil || len(written) == 0 {
		return commit, err
	}
	return repo.TakeFiles(ctx, commit, approval, written)
}
