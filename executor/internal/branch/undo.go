package branch

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// ErrEntangled says that work cannot be taken out, because later work changed the same lines.
var ErrEntangled = errors.New("later work changed the same lines")

// Revert takes out a unit's work, and that of the units that build on it, in one new commit. It returns those units.
func (b *Branch) Revert(ctx context.Context, u *work.Unit, approved approval.Files) ([]*work.Unit, error) {
	repo, units := b.setup.Repo, b.withDependants(u)
	history, err := repo.Run(ctx, "rev-list", "--topo-order", "--max-count=100000", b.Tip())
	if err != nil {
		return nil, err
	}
	commits := slices.Concat(each.Of(units, b.Commits)...)
	slices.SortFunc(commits, func(x, y string) int { return strings.Index(history, x) - strings.Index(history, y) })
	tree := b.Tip() + "^{tree}"
	for _, commit := range slices.Compact(commits) {
		var conflicts []string
		if tree, conflicts, err = without(ctx, repo, tree, commit); err != nil {
			return nil, err
		}
		if files := codeAmong(conflicts, repo, approved); files != "" {
			return nil, &fault.Error{
				Cause: units[0].ID + " cannot be rolled back, because " + ErrEntangled.Error() + " of " + files,
				Hint:  "roll back the later task first", Kind: fault.Failed, Err: ErrEntangled,
			}
		}
	}
	l := b.current()
	l.final = record.Final{}
	b.set(l)
	return units, b.undo(ctx, units, tree, "Roll back ", revertTrailer)
}

// without merges two children of a commit, which reverts it: one is the present, the other its parent.
func without(ctx context.Context, repo *git.Repo, tree, commit string) (_ string, conflicts []string, err error) {
	present, err := repo.Commit(ctx, tree, "Present\n", false, commit)
	if err != nil {
		return "", nil, err
	}
	before, err := repo.Commit(ctx, commit+"^^{tree}", "Before\n", false, commit)
	if err != nil {
		return "", nil, err
	}
	return repo.Merge(ctx, present, before)
}

// codeAmong lists the conflicts that matter. The task list and the record are written anew, so theirs do not.
func codeAmong(conflicts []string, repo *git.Repo, approved approval.Files) string {
	return strings.Join(slices.DeleteFunc(conflicts, func(path string) bool { return approved.Has(repo.Root, path) }), ", ")
}

func (b *Branch) withDependants(u *work.Unit) []*work.Unit {
	affected := map[*work.Unit]bool{u: true}
	var units []*work.Unit
	for _, other := range b.setup.Plan.Units {
		affected[other] = affected[other] || slices.ContainsFunc(other.Needs, func(needed *work.Unit) bool { return affected[needed] })
		if affected[other] && len(b.Commits(other)) > 0 {
			units = append(units, other)
		}
	}
	return units
}

// Reopen marks a unit as not done, and leaves its work for the next attempt to build on.
func (b *Branch) Reopen(ctx context.Context, u *work.Unit) error {
	return b.undo(ctx, []*work.Unit{u}, b.Tip()+"^{tree}", "Reopen ", reopenTrailer)
}

func (b *Branch) undo(ctx context.Context, units []*work.Unit, tree, verb, trailer string) error {
	trailers := []string{recordLine, featureLine(b.setup.Key)}
	for _, u := range units {
		for _, id := range u.TaskIDs() {
			trailers = append(trailers, trailer+": "+git.OneLine(id)+"\n")
		}
	}
	message := git.OneLine(verb+strings.Join(work.UnitIDs(units), ", ")) + "\n\n" + strings.Join(trailers, "")
	if err := b.add(ctx, tree, message, b.current().withUndone(units), b.Tip()); err != nil {
		return err
	}
	return b.read(ctx)
}

// add puts a commit that lands nothing on the tip, which is its first parent.
func (b *Branch) add(ctx context.Context, tree, message string, l ledger, parents ...string) error {
	tree, err := b.withProgress(ctx, tree, l)
	if err != nil {
		return err
	}
	commit, err := b.setup.Repo.Commit(ctx, tree, message, b.sign(), parents...)
	if err != nil {
		return err
	}
	return b.Move(ctx, parents[0], commit)
}
