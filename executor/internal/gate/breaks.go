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
	for _, command := range distinct.Append(slices.Clone(tests.Checks), tests.Suites...) {
		green, err := g.recall(ctx, commit, tree, command)
		if err != nil {
			return fate, result.Witness{}, err
		}
		isWhole := green.Outcome == Pass && (slices.Contains(tests.Checks, command) || len(tests.Names) > 0 && len(green.Tests.Passing()) == 0)
		only := slices.DeleteFunc(green.Tests.Passing(), func(test string) bool {
			return isWhole || !slices.ContainsFunc(tests.Names, func(name string) bool { return testrun.IsCalled(test, name) || testrun.Title(test) == name })
		})
		if !isWhole && len(only) == 0 {
			continue
		}
		run, err := g.try(ctx, commit, broken, command, only...)
		if err != nil || run.Unbuilt || run.Tests.NotStarted || run.Outcome == TimedOut {
			return result.Untried, result.Witness{}, err
		}
		if i := slices.IndexFunc(only, func(test string) bool { return slices.Contains(run.Failing, test) }); i >= 0 {
			return result.Caught, result.Witness{Name: only[i], Command: command}, nil
		} else if isWhole && run.Outcome == Fail {
			return result.Caught, result.Witness{Name: command, Command: command}, nil
		}
		if isWhole && run.Outcome == Pass || slices.ContainsFunc(only, run.Shows) {
			fate = result.Survived
		}
	}
	return fate, result.Witness{}, nil
}

// withEdit returns a tree with a break, or "" unless that changes just one place, which is in the product.
func (g Gate) withEdit(ctx context.Context, tree string, edit *result.Edit) (string, error) {
	if edit == nil || edit.Find == "" || edit.Find == edit.Replace || !filepath.IsLocal(edit.Path) {
		return "", nil
	}
	name := path.Clean(edit.Path)
	files, err := g.Repo.Files(ctx, tree, name)
	if err != nil || !strings.HasPrefix(files[name].Mode, "100") || toolchain.IsTest(name) || toolchain.IsFixture(name) || path.Base(name) == "conftest.py" {
		return "", err
	}
	content, err := g.Repo.Read(ctx, files[name].Object)
	code, inline := splitInline(string(content))
	if err != nil || strings.Count(code, edit.Find) != 1 {
		return "", err
	}
	blob, err := g.Repo.Write(ctx, name, []byte(strings.Replace(code, edit.Find, edit.Replace, 1)+inline))
	if err != nil {
		return "", err
	}
	return g.Repo.Edit(ctx, tree, map[string]git.Entry{name: {Mode: files[name].Mode, Object: blob}})
}
