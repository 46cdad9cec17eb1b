package gate

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// findChanges lists the tests that a change has lost, and those whose earlier version fails on its code.
func (g Gate) findChanges(ctx context.Context, c change, v *Verdict) error {
	isRead := false
	for _, now := range c.green {
		if _, wasRed := c.in.Red[now.Command]; wasRed || !testrun.MayCallRunner(now.Command) {
			continue
		}
		var lost []string
		if slices.Contains(c.in.Guards, now.Command) {
			before, err := g.OnBase(ctx, c.in.Base, now.Command)
			if err != nil {
				return err
			}
			lost, isRead = slices.DeleteFunc(now.Tests.Lost(before.Tests), c.isUnlocked), isRead || len(before.Tests.Runs) > 0
			if c.areRenamed(lost, now.Tests.Passing(), before.Tests.Passing()) {
				now.Tests.Runs, lost = slices.Concat(now.Tests.Runs, before.Tests.Runs), nil // their earlier versions must still pass
			}
		}
		failing, err := g.earlierVersions(ctx, c, now)
		if err != nil {
			return err
		}
		for _, name := range distinct.Append(lost, failing...) {
			v.note(result.Change{Test: name, Command: now.Command, IsLost: slices.Contains(lost, name)})
		}
	}
	// With no runner to ask, only the files show it.
	for _, f := range c.files {
		if !isRead && c.isDeletedTest(f) {
			v.note(result.Change{Test: f.path, IsLost: true})
		}
	}
	return nil
}

func (c change) isDeletedTest(f changed) bool {
	return !f.after.Exists() && toolchain.IsTest(f.path) && toolchain.IsSource(f.path) && c.moved[f.path] == "" && !glob.Any(c.in.Unlock, f.path)
}

// note keeps the first changes, and lets one lost test stand for all the rest.
func (v *Verdict) note(c result.Change) {
	const most = 100
	switch {
	case slices.ContainsFunc(v.Changes, func(other result.Change) bool { return other.Test == c.Test }):
	case len(v.Changes) < most:
		v.Changes = append(v.Changes, c)
	case len(v.Changes) == most:
		v.Changes = append(v.Changes, result.Change{Test: "each of the further tests", Command: c.Command, IsLost: true})
	}
}

// isUnlocked reports whether an Unlock: bullet names a test, or the file that it was in.
func (c change) isUnlocked(test string) bool {
	isCounted := test[0] >= '0' && test[0] <= '9' && strings.Contains(test, " of the tests of ")
	return slices.ContainsFunc(c.in.Unlock, func(name string) bool { return testrun.IsCalled(test, name) }) ||
		slices.ContainsFunc(c.files, func(f changed) bool { return glob.Any(c.in.Unlock, f.path) && (isCounted || mentions(f.old, test)) })
}

// areRenamed reports whether lost tests only have new titles: there are as many new ones, and no line is gone but those with the old titles.
func (c change) areRenamed(lost, now, before []string) bool {
	if len(lost) == 0 || len(now) < len(before) {
		return false
	}
	gone, titles := c.goneTestLines(), map[string]bool{}
	for _, test := range lost {
		titles[testrun.Title(test)] = true
	}
	hasNoTitle := func(line string) bool {
		return !slices.ContainsFunc(lost, func(test string) bool { return mentions(line, test) })
	}
	isUnexplained := func(test string) bool { return !mentions(strings.Join(gone, "\n"), test) }
	return len(gone) <= 2*len(titles) && !slices.ContainsFunc(gone, hasNoTitle) && !slices.ContainsFunc(lost, isUnexplained)
}

// goneTestLines lists the lines that the changed tests had, and that none of them has now.
func (c change) goneTestLines() (gone []string) {
	tests := slices.DeleteFunc(slices.Clone(c.files), func(f changed) bool { return !toolchain.IsTest(f.path) && !f.hasOtherInlineTests() })
	spare := map[string]int{}
	for _, f := range tests {
		for line := range strings.Lines(f.new) {
			spare[strings.TrimSpace(line)]++
		}
	}
	for _, f := range tests {
		for line := range strings.Lines(f.old) {
			line = strings.TrimSpace(line)
			if spare[line]--; spare[line] < 0 && line != "" {
				gone = append(gone, line)
			}
		}
	}
	return gone
}

// earlierVersions runs the tests that a change altered as they were, on its code, and names those that fail.
func (g Gate) earlierVersions(ctx context.Context, c change, now Check) (failing []string, _ error) {
	files, versions := c.alteredTests()
	var only []string
	isShared := false // a helper or a fixture has changed, which any test may use
	for _, f := range files {
		own := slices.DeleteFunc(now.Tests.Passing(), func(test string) bool { return !mentions(f.old, test) })
		only, isShared = append(only, own...), isShared || len(own) == 0
	}
	for _, f := range c.files {
		if f.isNew && (path.Base(f.path) == "conftest.py" || toolchain.IsSource(f.path) && toolchain.IsToolSetting(f.path) && strings.Contains(f.path, "setup")) {
			files, isShared = append(files, f), true
		}
		if _, isRestored := versions[f.path]; f.isNew && !isRestored && toolchain.ServesTests(f.path) && !slices.Contains(c.work, f.path) {
			versions[f.path] = git.Entry{}
		}
	}
	if len(files) == 0 {
		return nil, nil
	}
	if isShared {
		only = nil
	}
	old, err := trial{gate: g, change: c, command: now.Command}.with(ctx, c.in.Tree, versions, only...)
	if err != nil || old.Outcome != Fail {
		return nil, err
	}
	failing = slices.DeleteFunc(old.Failing, func(test string) bool { return slices.Contains(now.Failing, test) })
	if len(failing) == 0 && (now.Outcome == Pass || old.Unbuilt) {
		passed := old.Tests.Passing() // the files that those are in did load
		blamed := slices.DeleteFunc(slices.Clone(files), func(f changed) bool {
			return slices.ContainsFunc(passed, func(test string) bool { return mentions(f.old, test) })
		})
		return []string{cmp.Or(listed(blamed), listed(files))}, nil
	}
	return failing, nil
}
