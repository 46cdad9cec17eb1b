package gate

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// findWitnesses runs the change's tests on the old code, through each approved suite.
func (g Gate) findWitnesses(ctx context.Context, c change, green []Check) (found []result.Witness, err error) {
	for _, now := range green {
		if !slices.Contains(c.in.Suites, now.Command) || len(now.Rewrote) > 0 || patterns().recorded.MatchString(now.Output) {
			continue
		}
		t := trial{gate: g, change: c, command: now.Command, green: now}
		for _, source := range []func(context.Context, []result.Witness) ([]result.Witness, error){t.oracleWitnesses, t.ownWitnesses, t.lateWitnesses} {
			more, err := source(ctx, found)
			if err != nil {
				return nil, err
			}
			found = append(found, slices.DeleteFunc(more, func(w result.Witness) bool { return hasName(found, w.Name) })...)
		}
	}
	return found, nil
}

func hasName(witnesses []result.Witness, name string) bool {
	return slices.ContainsFunc(witnesses, func(w result.Witness) bool { return w.Name == name })
}

func isBorneOut(claim result.Claim, found []result.Witness) bool {
	return slices.ContainsFunc(found, func(w result.Witness) bool { return testrun.IsCalled(w.Name, claim.Name) })
}

func (t trial) ownWitnesses(ctx context.Context, _ []result.Witness) ([]result.Witness, error) {
	c := t.change
	tests, versions, err := c.testsAmong(ctx, c.files)
	if err != nil || len(tests) == 0 && len(c.in.Claims) == 0 {
		return nil, err
	}
	old, err := t.with(ctx, c.in.From, versions)
	return witnesses(old, t.green, tests), err
}

// lateWitnesses are tests of what earlier tasks built, as many plans write them last. Their old code is the approved code.
func (t trial) lateWitnesses(ctx context.Context, found []result.Witness) ([]result.Witness, error) {
	c := t.change
	open := slices.DeleteFunc(slices.Clone(c.in.Claims), func(claim result.Claim) bool { return isBorneOut(claim, found) })
	if len(open) == 0 || c.in.Approved == c.in.Base {
		return nil, nil
	}
	files, err := c.reader.changes(ctx, c.in.Approved, c.in.Tree)
	if err != nil {
		return nil, err
	}
	tests, versions, err := c.testsAmong(ctx, files)
	if err != nil {
		return nil, err
	}
	old, err := t.with(ctx, c.in.Approved, versions)
	late := slices.DeleteFunc(witnesses(old, t.green, tests), func(w result.Witness) bool {
		return !slices.ContainsFunc(open, func(claim result.Claim) bool { return testrun.IsCalled(w.Name, claim.Name) })
	})
	for i := range late {
		late[i].IsLate = true
	}
	return late, err
}

// TestsOver lays the tests of one tree over another.
func (g Gate) TestsOver(ctx context.Context, old, now string) (string, error) {
	c := change{reader: newReader(g.Repo, approval.Files{})}
	files, err := c.reader.changes(ctx, old, now)
	if err != nil {
		return "", err
	}
	_, versions, err := c.testsAmong(ctx, files)
	if err != nil {
		return "", err
	}
	return g.Repo.Edit(ctx, old, versions)
}

// testsAmong picks the tests, fixtures and helpers, and their versions to lay over the old code.
func (c change) testsAmong(ctx context.Context, files []changed) (tests []changed, versions map[string]git.Entry, err error) {
	versions = map[string]git.Entry{}
	for _, f := range files {
		side := sideOf(f.file, "", c.in.Expected)
		servesTests := side == unsureSide && (toolchain.IsTest(f.path) || toolchain.SoundsLikeTest(f.path) || patterns().testing.MatchString(f.old) && !testItem().MatchString(f.new))
		switch {
		case side == testSide, toolchain.IsFixture(f.path), servesTests:
			tests, versions[f.path] = append(tests, f), f.after
		case f.hasOtherInlineTests():
			tests = append(tests, f)
			if versions[f.path], err = spliced(ctx, c.reader.repo, f, f.old, f.new); err != nil {
				return nil, nil, err
			}
		}
	}
	return tests, versions, nil
}

// oracleWitnesses are independent if the code alone makes them pass.
func (t trial) oracleWitnesses(ctx context.Context, _ []result.Witness) (_ []result.Witness, err error) {
	c := t.change
	if len(c.in.OwnOracle) == 0 {
		return nil, nil
	}
	written, err := c.reader.changes(ctx, c.in.Base, c.in.From)
	if err != nil {
		return nil, err
	}
	if t.control, err = t.gate.RunOne(ctx, c.in.Base, c.in.From, t.command); err != nil {
		return nil, err
	}
	sinceApproval, err := c.sinceApproval(ctx)
	if err != nil {
		return nil, err
	}
	if t.likely, err = c.unprovenCode(ctx, sinceApproval); err != nil {
		return nil, err
	}
	restored, _, err := t.withOnlyCode(ctx, sinceApproval)
	if err != nil {
		return nil, err
	}
	found, onCodeAlone := witnesses(t.control, t.green, written), witnesses(t.control, restored, written)
	for i, w := range found {
		found[i].Evidence = result.SelfTested
		if len(restored.Rewrote) == 0 && hasName(onCodeAlone, w.Name) {
			found[i].Evidence = result.Independent
		}
	}
	return found, nil
}

// witnesses compares a command's run on the old code with its run on the new. Files hold the tests that are new to both.
func witnesses(old, now Check, files []changed) (found []result.Witness) {
	tests := testsIn(files)
	add := func(evidence result.Evidence, names ...string) {
		for _, name := range names {
			w := result.Witness{Name: name, Command: now.Command, Evidence: evidence}
			test, isDeclared := tests.find(name)
			if !isDeclared || test.asserts {
				w.File, w.Line = test.file, test.line
				found = append(found, w)
			}
		}
	}
	if len(now.Tests.Runs) == 0 {
		if now.Outcome == Pass && old.Outcome == Fail && !old.NotStarted && len(old.Tests.Runs) == 0 {
			add(result.SelfTested, now.Command)
		}
		return found
	}
	add(result.SelfTested, now.Tests.Mended(old.Tests)...)
	add(result.NoEvidence, unbuilt(old, now, tests)...)
	return found
}

// unbuilt names the new and changed tests that pass now, and could not even be tried on the old code.
func unbuilt(old, now Check, tests writtenTests) (names []string) {
	isCutOff := old.Outcome.IsRed() && old.Tests.IsCutOff()
	// Where no test's own text has changed, a table or a helper that they share has.
	isShared := !slices.ContainsFunc(tests, func(t writtenTest) bool { return t.isChanged })
	counts := func(t writtenTest) bool { return t.isInNewCode || isCutOff && (t.isChanged || isShared) }
	if now.Tests.NamesPasses() {
		return slices.DeleteFunc(now.Tests.Unreached(old.Tests), func(name string) bool {
			test, isDeclared := tests.find(name)
			return !isDeclared || !counts(test)
		})
	}
	for _, t := range tests {
		hasFailed := slices.ContainsFunc(old.Failing, func(name string) bool { return testrun.IsCalled(name, t.title) })
		if counts(t) && !hasFailed && now.Outcome == Pass && now.Doubt(old) == "" {
			names = append(names, t.title)
		}
	}
	return names
}

// bind says which criteria each witness proves. A criterion keeps only a few from each file.
func (v *Verdict) bind(in Input, found []result.Witness, green []Check) {
	const mostEach = 20
	isSole := len(in.Criteria) == 1 || len(in.Criteria) > 0 && in.Criteria[0].Own
	bound := map[string]int{}
	for _, w := range found {
		var ids []string
		for _, claim := range in.Claims {
			if testrun.IsCalled(w.Name, claim.Name) {
				ids = append(ids, claim.Covers...)
			}
		}
		for _, c := range in.Criteria {
			if isSole && !w.IsLate || slices.Contains(c.Checks, w.Command) {
				ids = append(ids, c.ID)
			}
		}
		if len(v.Doubts) > 0 {
			w.Evidence = result.Weakest(w.Evidence, result.SelfTested)
		}
		w.Covers = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool {
			bound[id+" "+w.File]++
			return bound[id+" "+w.File] > mostEach
		})
		if len(w.Covers) > 0 {
			v.Witnesses = append(v.Witnesses, w)
		}
	}
	for _, w := range in.Earlier {
		if slices.ContainsFunc(green, func(c Check) bool { return c.Command == w.Command && c.Shows(w.Name) }) {
			v.Witnesses = append(v.Witnesses, w)
		}
	}
	var idle []string
	for _, claim := range in.Claims {
		if !isBorneOut(claim, found) {
			idle = append(idle, claim.Name)
		}
	}
	if len(idle) > 0 {
		v.warnf("these tests prove nothing, since they did not run, assert nothing or pass without the change: %s", strings.Join(idle, "; "))
	}
}

// Shows reports whether a witness passes in this run. Where passes have no names, the whole command must pass.
func (c Check) Shows(witness string) bool {
	if c.Tests.NamesPasses() && witness != c.Command {
		return slices.Contains(c.Tests.Passing(), witness) && !slices.Contains(c.Failing, witness)
	}
	return c.Outcome == Pass
}
