package gate

import (
	"context"
	"path"
	"slices"

	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/repo/toolchain"
)

// change is an input, and what the guard saw in it.
type change struct {
	in     Input
	reader reader
	files  []changed
	frozen []changed         // those of them that add tests beside an oracle's
	moved  map[string]string // test files, from their old paths
	green  []Check           // the checks and keeps, as they ran on it
	// work are the files that are no tests, whatever they are called: the task names them, or the product uses them.
	work []string
}

// sinceApproval lists the files that differ from what a person approved or an oracle wrote.
func (c change) sinceApproval(ctx context.Context) (files []changed, err error) {
	files = slices.Clone(c.files)
	if c.in.From != c.in.Approved {
		files, err = c.reader.changes(ctx, c.in.Approved, c.in.Tree)
	}
	files = slices.DeleteFunc(files, func(f changed) bool {
		return c.in.isFrozen(f.path) || c.in.ApprovedFiles.Has(c.reader.repo.Root, f.path)
	})
	return append(files, c.frozen...), err
}

func (in Input) isFrozen(file string) bool {
	return slices.Contains(in.OwnOracle, file) || slices.Contains(in.Frozen, file) && !glob.Any(in.Unlock, file)
}

// Guard reports only what is out of bounds in a change. It runs no command.
func (g Gate) Guard(ctx context.Context, in Input) (Verdict, error) {
	_, v, err := g.guard(ctx, in)
	return v, err
}

func (g Gate) guard(ctx context.Context, in Input) (c change, v Verdict, err error) {
	c, v.Stage = change{in: in, reader: newReader(g.Repo, in.ApprovedFiles), moved: map[string]string{}}, GuardStage
	if c.files, err = c.reader.changes(ctx, in.From, in.Tree); err != nil {
		return c, v, err
	}
	if len(c.files) == 0 && in.MustChange {
		v.refusef("the agent changed nothing that git would commit")
	}
	v.Files = paths(c.files)
	for _, f := range c.files {
		protector, protected := glob.Match(in.Protect, f.path)
		switch {
		case in.ApprovedFiles.Has(g.Repo.Root, f.path):
			v.refusef("%s was changed, but the feature's files, its lock and the config belong to the person who approved them", f.path)
		case protected:
			v.refusef("%s was changed, but the spec protects `%s`", f.path, protector)
		case in.isFrozen(f.path) && f.onlyAddsTests():
			c.frozen = append(c.frozen, f)
		case in.isFrozen(f.path):
			v.refusef("%s was changed, but the oracle wrote it and it is frozen: only add tests to it, or dispute it in your reply", f.path)
		case f.after.Mode == "160000" && f.isNew:
			v.refusef("%s is a git repository of its own, so its files would not land", f.path)
		case !f.after.Exists() && toolchain.IsTest(f.path):
			isSame := func(other changed) bool {
				return other.isNew && (other.after.Object == f.before.Object || path.Base(other.path) == path.Base(f.path))
			}
			if to := slices.IndexFunc(c.files, isSame); to >= 0 {
				c.moved[f.path] = c.files[to].path
			}
		}
	}
	return c, v, nil
}
