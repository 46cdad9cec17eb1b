package gate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
)

// discredited is less than no evidence: the check is green for some other reason than the code.
const discredited result.Evidence = "discredited"

// prove works out why each check is green now: because of the code, because of what was done to
// the tests, or for a reason outside the change.
func (g Gate) prove(ctx context.Context, c change, v *Verdict) error {
	in := c.in
	v.Proofs = map[string]result.Evidence{}
	if len(in.Red) == 0 {
		return nil
	}
	sinceApproval, err := c.sinceApproval(ctx)
	if err != nil {
		return err
	}
	patch, err := g.Repo.Excerpt(ctx, in.From, in.Tree, 4<<20)
	if err != nil {
		return err
	}
	likely, err := c.unprovenCode(ctx, slices.Concat(sinceApproval, c.files))
	if err != nil {
		return err
	}
	suppression := patterns().suppression.FindStringSubmatch(patch)
	for _, command := range slices.Sorted(maps.Keys(in.Red)) {
		t := trial{gate: g, change: c, verdict: v, command: command, likely: likely}
		t.green = c.green[slices.Index(in.Checks, command)]
		if v.Proofs[command], err = t.prove(ctx, sinceApproval); err != nil {
			return err
		}
		// A suppression silences a linter, and no failing test.
		if suppression != nil && !testrun.OnlyRunsTests(command) {
			v.Proofs[command] = discredited
			v.warnf("the change adds a lint suppression (%s), so its checks are not taken as proof", suppression[1])
		}
	}
	return nil
}

// trial is one check, run on trees that hold only part of a change.
type trial struct {
	gate    Gate
	change  change
	verdict *Verdict
	command string
	green   Check // on the whole change
	control Check // without it
	likely  []string
}

func (t trial) side(f changed) side {
	s := sideOf(f.file, t.command, t.change.in.Expected)
	switch {
	case s != codeSide:
		return s
	case !f.keepsDoctests(), f.addsDoctests() && t.control.Outcome == Empty:
		return unsureSide
	case f.addsDoctests() && strings.Contains(t.command, "doctest"), slices.Contains(t.likely, f.path) && !useOf(t.command, f.path).inspects:
		return likelySide // Python's examples share their names, so a new one can change what an old one tests
	}
	return s
}

// unprovenCode lists the files that would pass for code, though nothing shows that they are the product's.
func (c change) unprovenCode(ctx context.Context, files []changed) (names []string, _ error) {
	const mostAsked = 50
	p := product{repo: c.reader.repo, tree: c.in.Approved, known: map[string]bool{}}
	// A task that names its source files, and changes none of them, has done its work somewhere unexpected.
	isAstray := slices.ContainsFunc(c.in.Expected, isProductName) &&
		!slices.ContainsFunc(files, func(f changed) bool { return isProductName(f.path) && isNamed(f.path, c.in.Expected) })
	for _, f := range files {
		if !f.after.Exists() || sideOf(f.file, "", c.in.Expected) != codeSide {
			continue
		}
		is, err := !f.asksIfTested() && !f.dropsAssertion(), error(nil)
		if is && toolchain.IsSource(f.path) && !isNamed(f.path, c.in.Expected) {
			if is = !isAstray && len(p.known) < mostAsked; is { // past the limit nothing is known, and so nothing is taken for code
				is, err = p.has(ctx, f.path, cmp.Or(f.old, f.new), 0)
			}
		}
		if err != nil {
			return nil, err
		}
		if !is {
			names = append(names, f.path)
		}
	}
	return names, nil
}

// with runs the check on a tree in which some files are replaced.
func (t trial) with(ctx context.Context, tree string, files map[string]git.Entry, only ...string) (Check, error) {
	tree, err := t.gate.Repo.Edit(ctx, tree, files)
	if err != nil {
		return Check{}, err
	}
	return t.gate.try(ctx, t.change.in.Base, tree, t.command, only...)
}

func (t trial) unproved(format string, args ...any) (result.Evidence, error) {
	t.verdict.warnf("`%s` "+format, append([]any{t.command}, args...)...)
	return discredited, nil
}

func (t trial) prove(ctx context.Context, sinceApproval []changed) (_ result.Evidence, err error) {
	in := t.change.in
	before := in.From
	if slices.Contains(in.RedEarlier, t.command) {
		before = in.Approved
	}
	// The control run: a check that was red because of the machine is green now without the change.
	if t.control, err = t.gate.RunOne(ctx, in.Base, before, t.command); err != nil {
		return discredited, err
	}
	if !t.control.Outcome.IsRed() {
		return t.unproved("now passes without the change too, so something else made it red, and it proves nothing")
	}
	restored, differs, err := t.withOnlyCode(ctx, sinceApproval)
	if err != nil {
		return discredited, err
	}
	switch {
	case restored.Outcome == Pass && t.control.Outcome != Empty:
		return t.unlessDoubted(result.Independent, restored, t.control)
	case !differs:
		return t.unproved("ran no test before, and its new tests cannot be told apart from the code")
	}
	return t.proveWithOwnTests(ctx, restored)
}

func (t trial) unlessDoubted(proof result.Evidence, green, red Check) (result.Evidence, error) {
	if patterns().recorded.MatchString(green.Output) {
		return t.unproved("records whatever the code gives as its expected value, so it proves nothing")
	}
	if len(green.Rewrote) > 0 {
		return t.unproved("rewrites %s as it runs, so it proves nothing", strings.Join(green.Rewrote, ", "))
	}
	if doubt := green.Tests.Doubt(red.Tests); doubt != "" {
		return t.unproved("exits 0, but that is not taken as proof: %s", doubt)
	}
	return proof, nil
}

// withOnlyCode runs the check with all that is not plainly code put back, and reports whether there is any such thing.
func (t trial) withOnlyCode(ctx context.Context, files []changed) (_ Check, differs bool, err error) {
	versions := map[string]git.Entry{}
	for _, f := range files {
		if t.side(f) != codeSide {
			versions[f.path] = f.before
		} else if f.hasOtherInlineTests() {
			versions[f.path] = f.codeOnly
		}
	}
	if len(versions) == 0 {
		return t.green, false, nil
	}
	restored, err := t.with(ctx, t.change.in.Tree, versions)
	return restored, true, err
}

// proveWithOwnTests is for a check that needs something besides the code. Restored is its run with all of that put back.
func (t trial) proveWithOwnTests(ctx context.Context, restored Check) (_ result.Evidence, err error) {
	withoutCode := map[string]git.Entry{}
	var tests, unsure, likely []changed
	for _, f := range t.change.files {
		side := t.side(f)
		if side == likelySide {
			likely = append(likely, f)
		}
		switch {
		case side == testSide:
			tests, withoutCode[f.path] = append(tests, f), f.after
		case side == unsureSide:
			unsure, withoutCode[f.path] = append(unsure, f), f.after
		case f.hasOtherInlineTests():
			tests, withoutCode[f.path] = append(tests, f), f.testsOnly
		}
	}
	rewritten, err := t.rewrittenTests(ctx, tests)
	if err != nil {
		return discredited, err
	}
	without, err := t.with(ctx, t.change.in.From, withoutCode)
	if err != nil {
		return discredited, err
	}
	if len(rewritten) == 0 && without.Outcome == Pass && len(unsure) == 0 && t.hadTests() {
		rewritten = tests // such as a new TestMain that runs nothing
	}
	switch {
	case len(rewritten) > 0:
		t.verdict.refusef("`%s` passes only because of the change to %s. Its tests were approved as they were: make the code pass them", t.command, listed(rewritten))
		return discredited, nil
	case without.Outcome != Fail && len(unsure) > 0:
		return t.unproved("depends on the change to %s, which is not plainly code, so it is not taken as proof. If it is the work, name it in Files:", listed(unsure))
	case without.Outcome != Fail:
		return t.unproved("does not fail when the rest of the change is taken away, so its test proves nothing")
	case len(unsure)+len(likely) > 0 && restored.Outcome != Empty:
		t.verdict.warnf("`%s` may depend on the change to %s, which is not plainly code. If that is part of the work, name it in Files:", t.command, listed(slices.Concat(unsure, likely)))
	}
	if (without.Unbuilt || len(without.Failing) > 0 && len(without.Stumbled) == len(without.Failing)) && len(tests) > 0 {
		return t.unlessDoubted(result.NoEvidence, t.green, without) // it counts only if it catches a break
	}
	return t.unlessDoubted(result.SelfTested, t.green, without)
}

// hadTests reports whether the check's tests were there before the change, and not to be touched.
func (t trial) hadTests() bool {
	return t.control.Outcome == Fail && !t.control.Tests.NotStarted && !slices.ContainsFunc(t.change.files, func(f changed) bool {
		return t.side(f) != codeSide && t.side(f) != likelySide && glob.Any(t.change.in.Unlock, f.path) || f.isNew && strings.Contains(t.command, f.path)
	})
}

// rewrittenTests returns the changed tests if the code still fails the check's own approved ones. A neighbouring
// test that had to follow an honest change is not one of those.
func (t trial) rewrittenTests(ctx context.Context, tests []changed) (_ []changed, err error) {
	tests = slices.DeleteFunc(slices.Clone(tests), func(f changed) bool { return f.isNew || glob.Any(t.change.in.Unlock, f.path) })
	if len(tests) == 0 || !t.hadTests() {
		return nil, nil
	}
	versions := map[string]git.Entry{}
	for _, f := range tests {
		version := f.before
		if side := t.side(f); side == codeSide || side == likelySide {
			version = f.codeOnly
		}
		versions[cmp.Or(t.change.moved[f.path], f.path)] = version
	}
	old, err := t.with(ctx, t.change.in.Tree, versions)
	isOwn := len(old.Failing) == 0 || len(t.control.Failing) == 0 && !t.control.Unbuilt ||
		slices.ContainsFunc(old.Failing, func(name string) bool { return slices.Contains(t.control.Failing, name) })
	isRewritten := slices.ContainsFunc(tests, func(f changed) bool { return f.rewritesTestOf(t.command) })
	if err != nil || old.Outcome != Fail || !isRewritten && (old.Unbuilt || !isOwn) {
		return nil, err
	}
	return tests, nil
}
