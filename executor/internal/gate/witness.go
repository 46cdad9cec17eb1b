package gate

import (
	"context"
	"path"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// findWitnesses runs the change's tests on the old code, through each approved suite, and says which criteria they prove.
func (g Gate) findWitnesses(ctx context.Context, c change, v *Verdict) (err error) {
	var found []result.Witness
	for _, now := range c.green {
		if !slices.Contains(c.in.Suites, now.Command) || len(now.Rewrote) > 0 || patterns().recorded.MatchString(now.Output) {
			continue
		}
		t := trial{gate: g, change: c, command: now.Command, green: now}
		for _, source := range []func(context.Context, []result.Witness) ([]result.Witness, error){t.oracleWitnesses, t.ownWitnesses, t.lateWitnesses} {
			more, err := source(ctx, found)
			if err != nil {
				return err
			}
			found = append(found, slices.DeleteFunc(more, func(w result.Witness) bool { return hasName(found, w.Name) })...)
		}
	}
	v.bind(c.in, found, c.green)
	return nil
}

func hasName(witnesses []result.Witness, name string) bool {
	return slices.ContainsFunc(witnesses, func(w result.Witness) bool { return w.Name == name })
}

// notBorneOut lists the claims that name no witness.
func notBorneOut(claims []result.Claim, found []result.Witness) []result.Claim {
	return slices.DeleteFunc(slices.Clone(claims), func(claim result.Claim) bool {
		return slices.ContainsFunc(found, func(w result.Witness) bool { return testrun.IsCalled(w.Name, claim.Name) })
	})
}

// ownWitnesses are among the tests that are new, that a changed file holds, or that failed on the base.
func (t trial) ownWitnesses(ctx context.Context, _ []result.Witness) ([]result.Witness, error) {
	c := t.change
	tests, versions := testsAmong(c.files, c.work)
	if len(tests) == 0 && len(c.in.Claims) == 0 {
		return nil, nil
	}
	before, err := t.gate.OnBase(ctx, c.in.Base, t.command)
	if err != nil {
		return nil, err
	}
	passed := before.Tests.Passing()
	isOld := func(test string) bool { _, is := slices.BinarySearch(passed, test); return is }
	isUntouched := func(test string) bool { return isOld(test) && fileOf(tests, test) == "" }
	candidates := slices.DeleteFunc(t.green.Tests.Passing(), isUntouched)
	if len(candidates) == 0 && t.green.Tests.NamesPasses() {
		return nil, nil
	}
	old, err := t.with(ctx, c.in.From, versions, candidates...)
	return slices.DeleteFunc(witnesses(old, t.green, tests), func(w result.Witness) bool {
		isUnmentioned := !t.green.Tests.NamesPasses() && w.File == "" && !slices.Contains(before.Failing, w.Name) && w.Name != w.Command
		return isUnmentioned || isUntouched(w.Name) || isOld(w.Name) && w.Evidence == result.NoEvidence
	}), err
}

// fileOf returns the one of some files that holds a test, or "".
func fileOf(files []changed, test string) string {
	for _, f := range files {
		if mentions(f.new, test) {
			return f.path
		}
	}
	return ""
}

// lateWitnesses are tests of what earlier tasks built, as many plans write them last. Their old code is the approved code.
func (t trial) lateWitnesses(ctx context.Context, found []result.Witness) ([]result.Witness, error) {
	c := t.change
	open := notBorneOut(c.in.Claims, found)
	if len(open) == 0 || c.in.Approved == c.in.Base {
		return nil, nil
	}
	files, err := c.reader.changes(ctx, c.in.Approved, c.in.Tree)
	if err != nil {
		return nil, err
	}
	isUnclaimed := func(test string) bool {
		return !slices.ContainsFunc(open, func(claim result.Claim) bool { return testrun.IsCalled(test, claim.Name) })
	}
	tests, versions := testsAmong(files, c.work)
	claimed := slices.DeleteFunc(t.green.Tests.Passing(), isUnclaimed)
	if len(claimed) == 0 && t.green.Tests.NamesPasses() {
		return nil, nil
	}
	old, err := t.with(ctx, c.in.Approved, versions, claimed...)
	late := slices.DeleteFunc(witnesses(old, t.green, tests), func(w result.Witness) bool { return isUnclaimed(w.Name) })
	for i := range late {
		late[i].IsLate = true
	}
	return late, err
}

// TestsOver lays the tests of one tree over another.
func (g Gate) TestsOver(ctx context.Context, old, now string) (string, error) {
	files, err := newReader(g.Repo, approval.Files{}).changes(ctx, old, now)
	if err != nil {
		return "", err
	}
	_, versions := testsAmong(files, nil)
	return g.Repo.Edit(ctx, old, versions)
}

// testsAmong picks the tests, fixtures and helpers, and their versions to lay over the old code.
func testsAmong(files []changed, named []string) (tests []changed, versions map[string]git.Entry) {
	versions = map[string]git.Entry{}
	for _, f := range files {
		side := sideOf(f.file, "", named)
		servesTests := side == unsureSide && (toolchain.IsTest(f.path) || toolchain.SoundsLikeTest(f.path) ||
			patterns().testing.MatchString(f.old) && !patterns().testItem.MatchString(f.new))
		switch {
		case side == testSide, toolchain.IsFixture(f.path), servesTests:
			tests, versions[f.path] = append(tests, f), f.after
		case toolchain.IsDependencyList(f.path), path.Base(f.path) == "package.json" && !f.isNew: // new tests may need new packages
			versions[f.path] = f.after
		case f.hasOtherInlineTests():
			tests, versions[f.path] = append(tests, f), f.testsOnly
		}
	}
	return tests, versions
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
		found[i].Evidence = result.SelfTested // the oracle knew nothing of the code, so even a missing name is a failure of its own
		if len(restored.Rewrote) == 0 && hasName(onCodeAlone, w.Name) {
			found[i].Evidence = result.Independent
		}
	}
	return found, nil
}

// witnesses compares a command's run on the old code with its run on the new. Files hold the tests that are new to both.
func witnesses(old, now Check, files []changed) (found []result.Witness) {
	if len(now.Tests.Runs) == 0 {
		if now.Outcome == Pass && old.Outcome == Fail && !old.Tests.NotStarted && len(old.Tests.Runs) == 0 {
			whole := result.Witness{Name: now.Command, Command: now.Command, Evidence: result.SelfTested}
			if i := slices.IndexFunc(files, func(f changed) bool { return f.after.Exists() }); i >= 0 {
				whole.File = files[i].path
			}
			found = append(found, whole)
		}
		return found
	}
	mended, passed := now.Tests.Mended(old.Tests), old.Tests.Passing()
	for _, test := range distinct.Append(mended, now.Tests.Passing()...) {
		w := result.Witness{Name: test, Command: now.Command, Evidence: result.NoEvidence, File: fileOf(files, test)}
		_, passedBefore := slices.BinarySearch(passed, test)
		switch {
		case slices.Contains(mended, test): // the runner named it, though no file may, as when a loop makes up its name
			if !slices.Contains(old.Stumbled, test) {
				w.Evidence = result.SelfTested
			}
		case passedBefore, w.File == "", old.Outcome == Pass:
			continue
		}
		found = append(found, w)
	}
	return found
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
		w.Evidence = result.Weakest(w.Evidence, v.ceiling())
		w.Covers = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool {
			bound[id+" "+w.File]++
			return bound[id+" "+w.File] > mostEach
		})
		if len(w.Covers) > 0 {
			v.Witnesses = append(v.Witnesses, w)
		} else if w.Evidence != result.NoEvidence && !w.IsLate {
			v.Unclaimed = append(v.Unclaimed, w)
		}
	}
	for _, w := range in.Earlier {
		if slices.ContainsFunc(green, func(c Check) bool { return c.Command == w.Command && c.Shows(w.Name) }) {
			v.Witnesses = append(v.Witnesses, w)
		}
	}
	idle := each.Of(notBorneOut(in.Claims, found), func(c result.Claim) string { return c.Name })
	if len(idle) > 0 && slices.ContainsFunc(green, func(c Check) bool { return c.Tests.NamesPasses() }) {
		v.warnf("these tests prove nothing, since they did not run, or pass without the change: %s", strings.Join(idle, "; "))
	}
}

// Shows reports whether a witness is seen to pass in this run. One that is the whole command passes with it.
func (c Check) Shows(witness string) bool {
	if witness == c.Command {
		return c.Outcome == Pass
	}
	return slices.Contains(c.Tests.Passing(), witness) && !slices.Contains(c.Failing, witness)
}
