package branch

import (
	"context"
	"os"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// Commit makes the commit that would land a unit's tree on the tip. It moves nothing.
func (b *Branch) Commit(ctx context.Context, u *work.Unit, tree string, r *result.Result) (string, error) {
	tree, err := b.withTicks(ctx, tree, u.Tasks, nil)
	if err != nil {
		return "", err
	}
	return b.setup.Repo.Commit(ctx, tree, landingMessage(b.setup.Key, u, r), b.sign(), b.Tip())
}

// Land moves the branch from such a commit's parent to the commit.
func (b *Branch) Land(ctx context.Context, u *work.Unit, parent, commit string, evidence result.Evidence) error {
	if err := b.Move(ctx, parent, commit); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for i, t := range u.Tasks {
		b.landed[t.ID] = landing{hash: u.TaskHashes[i], evidence: evidence, commits: append([]string{commit}, b.landed[t.ID].commits...)}
	}
	b.done = nil
	return nil
}

// withTicks returns a tree whose task list is the user's, with the boxes of landed work ticked.
func (b *Branch) withTicks(ctx context.Context, tree string, tick, untick []*spec.Task) (string, error) {
	repo, list := b.setup.Repo, b.setup.Plan.Feature.TaskList
	content, err := list.Apply(b.ticks(tick, untick)...)
	if err != nil {
		return "", err
	}
	path, err := repo.Relative(list.Path)
	if err != nil {
		return "", err
	}
	blob, err := repo.Write(ctx, path, content)
	if err != nil {
		return "", err
	}
	mode := "100644"
	if info, err := os.Stat(list.Path); err == nil && info.Mode()&0o100 != 0 {
		mode = "100755"
	}
	return repo.Edit(ctx, tree, map[string]git.Entry{path: {Mode: mode, Object: blob}})
}

func (b *Branch) ticks(tick, untick []*spec.Task) []spec.Edit {
	b.mu.Lock()
	defer b.mu.Unlock()
	var isDone func(t *spec.Task) bool
	isDone = func(t *spec.Task) bool {
		if t.IsGroup() {
			return !slices.ContainsFunc(t.Children, func(c *spec.Task) bool { return !c.Optional && !c.Dropped && !isDone(c) })
		}
		l, known := b.landed[t.ID]
		return slices.Contains(tick, t) || !slices.Contains(untick, t) && (known && !l.undone || !known && t.Done)
	}
	var edits []spec.Edit
	for _, t := range b.setup.Plan.Feature.Tasks {
		if done := isDone(t); done != t.Done {
			edits = append(edits, t.Tick(done)...)
		}
	}
	return edits
}
