package gate

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// Tests are those of one criterion.
type Tests struct {
	Checks []string // commands that are run whole
	Suites []string // commands that may run the tests with these Names
	Names  []string
}

// TryBreak applies an edit alone to a tree, and runs a criterion's tests. If one catches it, that is returned.
func (g Gate) TryBreak(ctx context.Context, commit, tree string, edit *result.Edit, tests Tests) (result.Break, result.Witness, error) {
	fate := result.Untried
	broken, err := g.withEdit(ctx, tree, edit)
	if err != nil || broken == "" {
		return fate, result.Witness{}, err
	}
	selections, err := g.selectTests(ctx, commit, tree, tests)
	if err != nil {
		return fate, result.Witness{}, err
	}
	for _, s := range selections {
		run, err := g.try(ctx, commit, broken, s.command, s.only...)
		if err != nil || run.Unbuilt || run.Tests.NotStarted || run.Outcome == TimedOut {
			return result.Untried, result.Witness{}, err
		}
		isWhole := len(s.only) == 0
		if i := slices.IndexFunc(s.only, func(test string) bool { return slices.Contains(run.Failing, test) }); i >= 0 {
			return result.Caught, result.Witness{Name: s.only[i], Command: s.command}, nil
		} else if isWhole && run.Outcome == Fail {
			return result.Caught, result.Witness{Name: s.command, Command: s.command}, nil
		}
		if isWhole && run.Outcome == Pass || slices.ContainsFunc(s.only, run.Shows) {
			fate = result.Survived
		}
	}
	return fate, result.Witness{}, nil
}

// selection is some tests of a command, or all of them.
type selection struct {
	command string
	only    []string
	count   int
}

// selectTests puts the fewest tests first, since the first catch ends the trial and a check may serve dozens of criteria.
func (g Gate) selectTests(ctx context.Context, commit, tree string, tests Tests) (selections []selection, _ error) {
	for _, command := range distinct.Append(slices.Clone(tests.Checks), tests.Suites...) {
		green, err := g.recall(ctx, commit, tree, command)
		if err != nil {
			return nil, err
		}
		all := len(green.Tests.Passing())
		only := slices.DeleteFunc(green.Tests.Passing(), func(test string) bool {
			return !slices.ContainsFunc(tests.Names, func(name string) bool { return testrun.IsCalled(test, name) || testrun.Title(test) == name })
		})
		if green.Outcome == Pass && (slices.Contains(tests.Checks, command) || len(tests.Names) > 0 && all == 0) {
			selections = append(selections, selection{command, nil, all})
		} else if len(only) > 0 {
			selections = append(selections, selection{command, only, len(only)})
		}
	}
	slices.SortStableFunc(selections, func(a, b selection) int { return a.count - b.count })
	return selections, nil
}

// CanBreak reports whether an edit applies to a tree.
func (g Gate) CanBreak(ctx context.Context, tree string, edit *result.Edit) bool {
	broken, err := g.withEdit(ctx, tree, edit)
	return err == nil && broken != ""
}

// withEdit returns a tree with a break, or "" unless that changes just one place, which is in the product.
func (g Gate) withEdit(ctx context.Context, tree string, edit *result.Edit) (string, error) {
	if edit == nil || edit.Find == "" || edit.Find == edit.Replace || !filepath.IsLocal(edit.Path) {
		return "", nil
	}
	name := path.Clean(edit.Path)
	files, err := g.Repo.Files(ctx, tree, name)
	if err != nil || !strings.HasPrefix(files[name].Mode, "100") || toolchain.IsFixture(name) || path.Base(name) == "conftest.py" {
		return "", err
	}
	content, err := g.Repo.Read(ctx, files[name].Object)
	code, inline := splitInline(string(content))
	if err != nil || strings.Count(code, edit.Find) != 1 {
		return "", err
	}
	if toolchain.IsTest(name) {
		if is, err := g.onlySoundsLikeTest(ctx, tree, name, code); !is || err != nil {
			return "", err
		}
	}
	blob, err := g.Repo.Write(ctx, name, []byte(strings.Replace(code, edit.Find, edit.Replace, 1)+inline))
	if err != nil {
		return "", err
	}
	return g.Repo.Edit(ctx, tree, map[string]git.Entry{name: {Mode: files[name].Mode, Object: blob}})
}
