package branch

import (
	"context"
	"slices"

	"example.com/specvise/internal/approval"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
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
	case err != nil, shared == theirs:
		return shared, err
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
	if files := codeAmong(conflicts, repo, approved); files != "" {
		return "", fault.New("the amended feature cannot be brought onto "+b.Name()+", which conflicts in "+files,
			"merge the two branches yourself, then run the command again").WithKind(fault.Waiting)
	}
	message := "Follow the new approval of " + git.OneLine(b.setup.Plan.Feature.Name()) + "\n\n" + featureLine(b.setup.Key)
	return theirs, b.add(ctx, tree, message, nil, tip, theirs)
}
