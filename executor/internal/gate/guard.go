package gate

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/git"
	"example.com/specvise/internal/glob"
)

// change is an input, and what the guard saw in it.
type change struct {
	in    Input
	files []git.Change
	moved map[string]string // test files, from their old paths
}

type sourcePatterns struct{ test, suppression *regexp.Regexp }

var source = sync.OnceValue(func() sourcePatterns {
	return sourcePatterns{
		test: regexp.MustCompile(`(?m)^\s*(?:func (Test\w+)\(|(?:async )?def (test\w*)\(|(?:it|test)(?:\.\w+)?\(\s*["'` + "`" + `](.+?)["'` + "`" + `]|#\[test\]\s*fn (\w+))`),
		suppression: regexp.MustCompile(`(?m)^\+.*?(//\s*nolint|//lint:ignore|#\s*noqa|#\s*type:\s*ignore|#\s*pylint:\s*disable|eslint-disable|@ts-(?:ignore|nocheck|expect-error)` +
			`|biome-ignore|#!?\[allow\(|shellcheck disable|rubocop:disable|@SuppressWarnings|#\s*nosec|NOLINT)`),
	}
})

// guard looks at everything that changed, and reports what is out of bounds.
func (g Gate) guard(ctx context.Context, in Input) (c change, v Verdict, err error) {
	c.in, c.moved, v.Stage = in, map[string]string{}, GuardStage
	if c.files, err = g.Repo.Changes(ctx, in.From, in.Tree); err != nil {
		return c, v, err
	}
	if len(c.files) == 0 && in.MustChange {
		v.refusef("the agent changed nothing that git would commit")
	}
	var tests []git.Change
	for _, f := range c.files {
		v.Files = append(v.Files, f.Path)
		protector, protected := glob.Match(in.Protect, f.Path)
		switch {
		case in.ApprovedFiles.Has(g.Repo.Root, f.Path):
			v.refusef("%s was changed, but the feature's files, its lock and the config belong to the person who approved them", f.Path)
		case protected:
			v.refusef("%s was changed, but the spec protects `%s`", f.Path, protector)
		case slices.Contains(in.Frozen, f.Path) && !glob.Any(in.Unlock, f.Path):
			v.refusef("%s was changed, but the oracle wrote it and it is frozen", f.Path)
		case f.New.Mode == "160000" && !f.Old.Exists():
			v.refusef("%s is a git repository of its own, so its files would not land", f.Path)
		case isTest(f.Path):
			tests = append(tests, f)
		}
	}
	err = g.guardTests(ctx, c, tests, &v)
	return c, v, err
}

// guardTests refuses the deletion of a test. One that has only moved or been renamed is not deleted.
func (g Gate) guardTests(ctx context.Context, c change, tests []git.Change, v *Verdict) error {
	if !slices.ContainsFunc(tests, func(f git.Change) bool { return f.Old.Exists() && !glob.Any(c.in.Unlock, f.Path) }) {
		return nil
	}
	before, after, err := g.testNames(ctx, tests)
	if err != nil {
		return err
	}
	everywhere := slices.Concat(slices.Collect(maps.Values(after))...)
	fresh := len(slices.DeleteFunc(slices.Clone(everywhere), func(name string) bool {
		return slices.ContainsFunc(tests, func(f git.Change) bool { return slices.Contains(before[f.Path], name) })
	}))
	for _, f := range tests {
		if !f.Old.Exists() || glob.Any(c.in.Unlock, f.Path) {
			continue
		}
		lost := slices.DeleteFunc(slices.Clone(before[f.Path]), func(name string) bool { return slices.Contains(everywhere, name) })
		to := slices.IndexFunc(tests, func(other git.Change) bool {
			return !other.Old.Exists() && (other.New.Object == f.Old.Object || path.Base(other.Path) == path.Base(f.Path) && len(lost) == 0 ||
				len(before[f.Path]) > 0 && len(after[other.Path]) >= len(before[f.Path]))
		})
		switch {
		case !f.New.Exists() && to >= 0:
			c.moved[f.Path] = tests[to].Path
			v.warnf("the existing test %s was moved to %s", f.Path, tests[to].Path)
		case !f.New.Exists() && (len(lost) > 0 || len(before[f.Path]) == 0):
			v.refusef("the test %s was deleted, and no Unlock: bullet allows that", f.Path)
		case len(lost) > fresh:
			v.refusef("%s was deleted from %s, and no Unlock: bullet allows that", strings.Join(lost, ", "), f.Path)
		default:
			v.warnf("the existing test file %s was changed", f.Path)
		}
	}
	return nil
}

// testNames lists the tests that each file declared before the change and declares after it.
func (g Gate) testNames(ctx context.Context, files []git.Change) (before, after map[string][]string, err error) {
	before, after = map[string][]string{}, map[string][]string{}
	read := func(into map[string][]string, file string, e git.Entry) {
		if err != nil || !e.Exists() || e.Mode == "160000" {
			return
		}
		var content []byte
		content, err = g.Repo.Read(ctx, e.Object)
		for _, m := range source().test.FindAllSubmatch(content[:min(len(content), 1<<20)], -1) {
			into[file] = append(into[file], string(slices.Concat(m[1:]...)))
		}
	}
	for _, f := range files {
		read(before, f.Path, f.Old)
		read(after, f.Path, f.New)
	}
	return before, after, err
}
