package run

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/internal/text/sentence"
)

// checkpointer holds the work of one attempt under its unit's ref, off the branch. Each commit there
// follows the one before, so that no attempt takes an earlier one's work out of reach.
type checkpointer struct {
	feature *runstate.Feature
	unit    *work.Unit
	number  int
	base    string

	tree, commit string // what it kept last
}

func (k *checkpointer) ref() string { return k.feature.Dir.WorkRef(k.unit.ID) }

// keep commits a tree and points the ref at it.
func (k *checkpointer) keep(ctx context.Context, tree string) (string, error) {
	if tree == k.tree {
		return k.commit, nil
	}
	parents, err := k.parents(ctx)
	if err != nil {
		return "", err
	}
	message := git.OneLine(fmt.Sprintf("%s, attempt %d: %s", k.unit.ID, k.number, k.unit.Title)) + "\n"
	commit, err := k.feature.Repo.Commit(ctx, tree, message, false, parents...)
	if err == nil {
		err = k.feature.Repo.SetRef(ctx, k.ref(), commit)
	}
	if err == nil {
		k.tree, k.commit = tree, commit
	}
	return commit, err
}

func (k *checkpointer) parents(ctx context.Context) ([]string, error) {
	if k.number == 1 && k.feature.History(k.unit).Finished == nil {
		return []string{k.base}, nil // the usual case, which needs no look at the ref
	}
	previous, err := k.feature.Repo.Resolve(ctx, k.ref())
	if err != nil || previous == "" {
		return []string{k.base}, err
	}
	isOnBase, err := k.feature.Repo.IsAncestor(ctx, k.base, previous)
	if isOnBase {
		return []string{previous}, nil
	}
	return []string{k.base, previous}, err
}

// checkpoint keeps a finished implementation, and records how far it has come.
func (k *checkpointer) checkpoint(ctx context.Context, tree string, c result.Checkpoint) error {
	commit, err := k.keep(ctx, tree)
	if err != nil {
		return err
	}
	return k.feature.Record(k.unit, journal.Reached(journal.Finished{Commit: commit, Base: k.base, Reached: c}))
}

// changed lists the files in which a tree differs from the base, other than the oracle's.
func (k *checkpointer) changed(ctx context.Context, tree string) ([]string, error) {
	oracle := k.feature.History(k.unit).Baseline.Oracle
	changes, err := k.feature.Repo.Changes(ctx, k.base, tree)
	return slices.DeleteFunc(git.Paths(changes), func(path string) bool { return oracle != nil && slices.Contains(oracle.Files, path) }), err
}

// setAside keeps work that did not pass, and returns the commit that the next attempt starts from, if any.
// An attempt that left nothing does not replace the one before.
func (k *checkpointer) setAside(ctx context.Context, o attempt.Outcome, earlier string) (string, error) {
	if o.Tree == "" {
		return earlier, nil
	}
	changed, err := k.changed(ctx, o.Tree)
	if err != nil {
		return "", err
	}
	if len(changed) == 0 {
		if earlier != "" && k.commit != "" {
			err = k.feature.Repo.SetRef(ctx, k.ref(), earlier)
		}
		return earlier, err
	}
	commit, err := k.keep(ctx, o.Tree)
	if !o.BuildOn {
		return "", err
	}
	return commit, err
}

// closeInterrupted ends a unit's attempt at no cost, and first keeps whatever its implementer has left in the workspace.
// After an error the attempt is still open, so its workspace stays for the next run.
func closeInterrupted(ctx context.Context, f *runstate.Feature, u *work.Unit, collect func(ctx context.Context, named []string) (workspace.Work, error)) error {
	h := f.History(u)
	if !h.Active.Implementing {
		return f.Record(u, journal.Interrupted(""))
	}
	left, err := collect(ctx, nil)
	if err != nil {
		return err
	} else if left.Tree == "" {
		return f.Record(u, journal.Interrupted("What it had changed could not be kept."))
	}
	k := &checkpointer{feature: f, unit: u, number: h.Attempts, base: h.Active.Base}
	var changed []string
	var commit, note string
	if reached, ok := attempt.Finished(h.Active.Home, f.Secrets()); ok {
		err = k.checkpoint(ctx, left.Tree, reached)
	} else if changed, err = k.changed(ctx, left.Tree); err == nil && len(changed) > 0 {
		note = "It had changed " + sentence.Shorten(strings.Join(changed, ", "), 400) + ". Check that work, and finish it."
		commit, err = k.keep(ctx, left.Tree)
	}
	if err != nil {
		return err
	}
	return f.Record(u, journal.Unfinished(commit, note))
}
