package branch

import (
	"context"
	"os"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// Work is what is known of a unit's work as it lands.
type Work struct {
	Result   *result.Result
	Attempts int
	// Fixes is the title of work that mends what the last reviews found, or "".
	Fixes string
}

// Commit makes the commit that would land a unit's tree on the tip. It moves nothing.
func (b *Branch) Commit(ctx context.Context, u *work.Unit, tree string, w Work) (string, error) {
	tree, err := b.withProgress(ctx, tree, b.current().withLanded(u, "", w))
	if err != nil {
		return "", err
	}
	return b.setup.Repo.Commit(ctx, tree, landingMessage(b.setup, u, w), b.sign(), b.Tip())
}

// Land moves the branch from such a commit's parent to the commit.
func (b *Branch) Land(ctx context.Context, u *work.Unit, parent, commit string, w Work) error {
	if err := b.Move(ctx, parent, commit); err != nil {
		return err
	}
	b.set(b.current().withLanded(u, commit, w))
	return nil
}

// withProgress returns a tree with a ledger's record, and with the user's task list ticked to match.
func (b *Branch) withProgress(ctx context.Context, tree string, l ledger) (string, error) {
	repo, list := b.setup.Repo, b.setup.Plan.Feature.TaskList
	content, err := list.Apply(l.ticks(b.setup.Plan.Feature)...)
	if err != nil {
		return "", err
	}
	recorded, err := repo.Write(ctx, b.setup.RecordPath, l.record(b.setup.Plan, b.setup.Journal).Bytes())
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
	return repo.Edit(ctx, tree, map[string]git.Entry{path: {Mode: mode, Object: blob}, b.setup.RecordPath: {Mode: "100644", Object: recorded}})
}

func (l ledger) ticks(f *spec.Feature) []spec.Edit {
	var isDone func(t *spec.Task) bool
	isDone = func(t *spec.Task) bool {
		if t.IsGroup() {
			return !slices.ContainsFunc(t.Children, func(c *spec.Task) bool { return !c.Optional && !c.Dropped && !isDone(c) })
		}
		last, isKnown := l.landed[t.ID]
		return isKnown && !last.undone || !isKnown && t.Done
	}
	var edits []spec.Edit
	for _, t := range f.Tasks {
		if done := isDone(t); done != t.Done {
			edits = append(edits, t.Tick(done)...)
		}
	}
	return edits
}
