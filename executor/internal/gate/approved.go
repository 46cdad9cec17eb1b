package gate

import (
	"cmp"
	"context"
	"slices"

	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// checkOldTests looks at what a change did to tests that were there, by putting them back. The approved test
// of another task's check must still judge the code. Any other that had to change casts doubt.
func (g Gate) checkOldTests(ctx context.Context, c change, green []Check, v *Verdict) error {
	files, versions, err := c.alteredTests(ctx)
	if err != nil || len(files) == 0 {
		return err
	}
	restored, err := g.Repo.Edit(ctx, c.in.Tree, versions)
	if err != nil {
		return err
	}
	isBoundTo := func(command string) bool {
		return slices.Contains(c.in.OtherChecks, command) && slices.ContainsFunc(files, func(f changed) bool { return f.holdsTestOf(command) })
	}
	commands := slices.DeleteFunc(slices.Clone(c.in.OtherChecks), func(command string) bool { return !isBoundTo(command) })
	for _, check := range green {
		commands = append(commands, check.Command)
	}
	for _, command := range slices.Compact(slices.Sorted(slices.Values(commands))) {
		if _, isTried := c.in.Red[command]; isTried {
			continue
		}
		old, isNeeded, err := g.needsChange(ctx, c.in, restored, command)
		isRewritten := slices.ContainsFunc(files, func(f changed) bool { return f.rewritesTestOf(command) })
		switch {
		case err != nil:
			return err
		case isNeeded && isBoundTo(command) && (!old.Unbuilt || isRewritten):
			v.refusef("`%s` is another task's check, and passes only because of the change to %s. Its tests were approved as they were", command, paths(files))
		case isNeeded:
			v.Doubts = append(v.Doubts, "`"+command+"` passes only with the change to "+paths(files)+", which existing tests needed")
		}
	}
	return nil
}

// checkFrozen sees to it that the oracle's tests pass as it wrote them, where others have been added beside them.
func (g Gate) checkFrozen(ctx context.Context, c change, v *Verdict) error {
	if len(c.frozen) == 0 {
		return nil
	}
	versions := map[string]git.Entry{}
	for _, f := range c.frozen {
		versions[f.path] = f.before
	}
	restored, err := g.Repo.Edit(ctx, c.in.Tree, versions)
	if err != nil {
		return err
	}
	asWritten, err := g.Green(ctx, c.in.Base, restored, c.in.Checks, c.in.Suites)
	for _, finding := range asWritten.Findings {
		v.refusef("with the frozen %s as the oracle wrote it, %s", paths(c.frozen), finding)
	}
	return err
}

// needsChange reports whether a command does worse on the tree with its old tests than on the tree as it is.
func (g Gate) needsChange(ctx context.Context, in Input, restored, command string) (Check, bool, error) {
	old, err := g.RunOne(ctx, in.Base, restored, command)
	if err != nil || old.Outcome != Fail {
		return old, false, err
	}
	now, err := g.RunOne(ctx, in.Base, in.Tree, command)
	isWorse := slices.ContainsFunc(old.Failing, func(name string) bool { return !slices.Contains(now.Failing, name) })
	return old, now.Outcome != Fail || isWorse, err
}

// alteredTests lists the existing tests, helpers and fixtures that a change altered with no leave to, and their old versions.
func (c change) alteredTests(ctx context.Context) (files []changed, versions map[string]git.Entry, err error) {
	versions = map[string]git.Entry{}
	for _, f := range c.files {
		isTestSide := sideOf(f.file, "", c.in.Expected) != codeSide && (toolchain.ServesTests(f.path))
		switch {
		case f.isNew || glob.Any(c.in.Unlock, f.path):
		case isTestSide:
			files, versions[cmp.Or(c.moved[f.path], f.path)] = append(files, f), f.before
		case f.hasOtherInlineTests():
			files = append(files, f)
			if versions[f.path], err = spliced(ctx, c.reader.repo, f, f.new, f.old); err != nil {
				return nil, nil, err
			}
		}
	}
	return files, versions, nil
}

// Approved is where the approved tests are.
type Approved struct {
	Commit string
	// Free are globs of the tests that tasks may rewrite, or that oracles wrote and the guard keeps as they are.
	Free []string
}

// RunApproved runs checks as [Gate.Run] does. One that passes with a changed test of its own is run again with that as it was approved.
func (g Gate) RunApproved(ctx context.Context, a Approved, commit, tree string, commands ...string) ([]Check, error) {
	checks, err := g.Run(ctx, commit, tree, commands...)
	if err != nil || len(checks) == 0 {
		return checks, err
	}
	list, err := g.Repo.Changes(ctx, a.Commit, tree)
	if err != nil {
		return nil, err
	}
	var altered []changed
	r := newReader(g.Repo, approval.Files{})
	for _, c := range list {
		if c.Old.Exists() && c.New.Exists() && toolchain.IsTest(c.Path) && !glob.Any(a.Free, c.Path) {
			text, err := r.text(ctx, c.Old)
			if err != nil {
				return nil, err
			}
			altered = append(altered, changed{file: file{path: c.Path, old: text}, before: c.Old})
		}
	}
	for i, check := range checks {
		if checks[i], err = g.againAsApproved(ctx, commit, tree, check, altered); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

func (g Gate) againAsApproved(ctx context.Context, commit, tree string, check Check, altered []changed) (Check, error) {
	versions := map[string]git.Entry{}
	for _, f := range altered {
		if check.Outcome == Pass && f.holdsTestOf(check.Command) {
			versions[f.path] = f.before
		}
	}
	if len(versions) == 0 {
		return check, nil
	}
	restored, err := g.Repo.Edit(ctx, tree, versions)
	if err != nil {
		return check, err
	}
	old, err := g.RunOne(ctx, commit, restored, check.Command)
	if old.Outcome == Fail && !old.Unbuilt {
		return old, err
	}
	return check, err
}
