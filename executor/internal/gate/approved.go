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

// checkApproved sees to it that the approved test of a check still judges the code, whichever task has changed it.
func (g Gate) checkApproved(ctx context.Context, c change, v *Verdict) error {
	earlier, err := g.alteredSince(ctx, Approved{c.in.Approved, c.in.Free}, c.in.From)
	if err != nil {
		return err
	}
	for _, check := range c.green[:len(c.in.Checks)] {
		if again, err := g.againAsApproved(ctx, c.in.Base, c.in.Tree, check, earlier); err != nil {
			return err
		} else if again.Outcome != Pass {
			v.IsHonest = true
			v.refusef("an earlier task changed its test, and with that as it was approved, %s", again.Explain())
		}
	}
	files, versions, err := g.alteredApproved(ctx, c)
	if err != nil || len(files) == 0 {
		return err
	}
	restored, err := g.Repo.Edit(ctx, c.in.Tree, versions)
	for _, command := range slices.Compact(slices.Sorted(slices.Values(c.in.OtherChecks))) {
		if _, isTried := c.in.Red[command]; isTried || err != nil || !slices.ContainsFunc(files, func(f changed) bool { return f.holdsTestOf(command) }) {
			continue
		}
		old, isNeeded, err := g.needsChange(ctx, c.in, restored, command)
		if err != nil {
			return err
		}
		if isNeeded && (!old.Unbuilt || slices.ContainsFunc(files, func(f changed) bool { return f.rewritesTestOf(command) })) {
			v.refusef("`%s` is another task's check, and passes only because of the change to %s. Its tests were approved as they were", command, listed(files))
		}
	}
	return err
}

// alteredApproved is [change.alteredTests] without what earlier implementers wrote. Nobody approved that, and it may
// assert a guess that the author has since overturned, so the reviewer rules on it as on any changed test.
func (g Gate) alteredApproved(ctx context.Context, c change) ([]changed, map[string]git.Entry, error) {
	files, versions := c.alteredTests()
	if len(files) == 0 {
		return nil, nil, nil
	}
	approved, err := g.Repo.Files(ctx, c.in.Approved, paths(files)...)
	for _, f := range files {
		if now := cmp.Or(c.moved[f.path], f.path); !approved[f.path].Exists() {
			delete(versions, now)
		} else if versions[now] == f.before {
			versions[now] = approved[f.path]
		}
	}
	return slices.DeleteFunc(files, func(f changed) bool { return !approved[f.path].Exists() }), versions, err
}

// checkFrozen sees to it that the oracle's tests pass as it wrote them, where others have been added beside them.
func (g Gate) checkFrozen(ctx context.Context, c change, v *Verdict) error {
	if len(c.frozen) == 0 {
		return nil
	}
	restored, err := g.Repo.TakeFiles(ctx, c.in.Tree, c.in.From, paths(c.frozen))
	if err != nil {
		return err
	}
	asWritten, err := g.Green(ctx, c.in.Base, restored, c.in.Checks, c.in.Suites)
	for _, finding := range asWritten.Findings {
		v.refusef("with the frozen %s as the oracle wrote it, %s", listed(c.frozen), finding)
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
func (c change) alteredTests() (files []changed, versions map[string]git.Entry) {
	versions = map[string]git.Entry{}
	for _, f := range c.files {
		isTestSide := sideOf(f.file, "", c.work) != codeSide && toolchain.ServesTests(f.path)
		switch {
		case f.isNew || glob.Any(c.in.Unlock, f.path):
		case isTestSide:
			files, versions[cmp.Or(c.moved[f.path], f.path)] = append(files, f), f.before
		case f.hasOtherInlineTests():
			files, versions[f.path] = append(files, f), f.codeOnly
		}
	}
	return files, versions
}

// Approved is where the approved tests are.
type Approved struct {
	Commit string
	// Free are globs of the tests that tasks may rewrite, or that oracles wrote and the guard keeps as they are.
	Free []string
}

// RunApproved is [Gate.RunOne], but a check that passes with a changed test of its own is run again with that as it was approved.
func (g Gate) RunApproved(ctx context.Context, a Approved, commit, tree, command string) (Check, error) {
	check, err := g.RunOne(ctx, commit, tree, command)
	if err != nil || check.Outcome != Pass {
		return check, err
	}
	altered, err := g.alteredSince(ctx, a, tree)
	if err != nil {
		return check, err
	}
	return g.againAsApproved(ctx, commit, tree, check, altered)
}

// alteredSince lists the approved tests that are otherwise in a tree.
func (g Gate) alteredSince(ctx context.Context, a Approved, tree string) (altered []changed, _ error) {
	if a.Commit == tree {
		return nil, nil
	}
	list, err := g.Repo.Changes(ctx, a.Commit, tree)
	r := newReader(g.Repo, approval.Files{})
	for _, c := range list {
		if err == nil && c.Old.Exists() && c.New.Exists() && toolchain.IsTest(c.Path) && !glob.Any(a.Free, c.Path) {
			f := changed{file: file{path: c.Path}, before: c.Old}
			f.old, err = r.text(ctx, c.Old)
			altered = append(altered, f)
		}
	}
	return altered, err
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
