package gate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/git"
	"example.com/specvise/internal/glob"
)

// Proof is what a check that went from red to green shows.
type Proof int

// The proofs, weakest first.
const (
	Unproved Proof = iota
	// OnlyUnbuilt is a self-written test that merely fails to build without the change. It counts
	// as SelfTested only if a reviewer points at its assertion.
	OnlyUnbuilt
	SelfTested
	Independent
)

// prove works out why each check is green now, given how it was red: because of the code, or
// because of what was done to the tests.
func (g Gate) prove(ctx context.Context, c change, v *Verdict) error {
	in := c.in
	v.Proofs = map[string]Proof{}
	if len(in.Red) == 0 {
		return nil
	}
	sinceApproval := c.files
	if in.From != in.Approved {
		var err error
		if sinceApproval, err = g.Repo.Changes(ctx, in.Approved, in.Tree); err != nil {
			return err
		}
	}
	patch, err := g.Repo.Excerpt(ctx, in.From, in.Tree, 4<<20)
	if err != nil {
		return err
	}
	suppression := source().suppression.FindStringSubmatch(patch)
	for _, command := range slices.Sorted(maps.Keys(in.Red)) {
		trial := trial{gate: g, in: in, files: c.files, moved: c.moved, verdict: v, command: command, red: in.Red[command]}
		if v.Proofs[command], err = trial.prove(ctx, sinceApproval); err != nil {
			return err
		}
		if suppression != nil {
			v.Proofs[command] = Unproved
			v.warnf("the change adds a lint suppression (%s), so its checks are not taken as proof", suppression[1])
		}
	}
	return nil
}

// trial is one check, run on trees that hold only part of a change.
type trial struct {
	gate    Gate
	in      Input
	files   []git.Change
	moved   map[string]string
	verdict *Verdict
	command string
	red     Outcome
}

func (t trial) side(f git.Change) side { return sideOf(f.Path, t.command, t.in.Expected) }

// with runs the check on a tree in which some files are replaced.
func (t trial) with(ctx context.Context, tree string, files map[string]git.Entry) (Check, error) {
	tree, err := t.gate.Repo.Edit(ctx, tree, files)
	if err != nil {
		return Check{}, err
	}
	return t.gate.RunOne(ctx, t.in.Base, tree, t.command)
}

func (t trial) prove(ctx context.Context, sinceApproval []git.Change) (Proof, error) {
	asApproved := map[string]git.Entry{}
	for _, f := range sinceApproval {
		if t.side(f) != codeSide && !slices.Contains(t.in.Frozen, f.Path) && !t.in.ApprovedFiles.Has(t.gate.Repo.Root, f.Path) {
			asApproved[f.Path] = f.Old
		}
	}
	if len(asApproved) == 0 {
		if t.red == Empty {
			t.verdict.warnf("`%s` ran no test before, and its new tests cannot be told apart from the code", t.command)
			return Unproved, nil
		}
		return Independent, nil
	}
	restored, err := t.with(ctx, t.in.Tree, asApproved)
	if err != nil || restored.Outcome == Pass && t.red != Empty {
		return Independent, err
	}
	return t.proveWithOwnTests(ctx)
}

// proveWithOwnTests is for a check that needs something which an implementer did to its test side.
func (t trial) proveWithOwnTests(ctx context.Context) (Proof, error) {
	testsOnly, rewritten := map[string]git.Entry{}, map[string]git.Entry{}
	var settings, touched []string
	existed := t.red == Fail
	for _, f := range t.files {
		switch side := t.side(f); {
		case side == codeSide:
			continue
		case side == settingSide:
			settings = append(settings, f.Path)
		case glob.Any(t.in.Unlock, f.Path):
			existed = false
		case !f.Old.Exists():
			existed = existed && !strings.Contains(t.command, f.Path)
			touched = append(touched, f.Path)
		default:
			rewritten[cmp.Or(t.moved[f.Path], f.Path)], touched = f.Old, append(touched, f.Path)
		}
		testsOnly[f.Path] = f.New
	}
	cheated := func() (Proof, error) {
		t.verdict.refusef("`%s` passes only because of the change to %s. Its tests were approved as they were: make the code pass them",
			t.command, strings.Join(touched, ", "))
		return Unproved, nil
	}
	if existed && len(rewritten) > 0 {
		// A mere build failure may come from an honest rename in a neighbouring test.
		if old, err := t.with(ctx, t.in.Tree, rewritten); err != nil {
			return Unproved, err
		} else if old.Outcome == Fail && !old.Unbuilt {
			return cheated()
		}
	}
	without, err := t.with(ctx, t.in.From, testsOnly)
	switch {
	case err != nil:
		return Unproved, err
	case without.Outcome == Pass && existed && len(settings) == 0:
		return cheated()
	case len(settings) > 0 && (without.Outcome == Pass || len(touched) == 0):
		t.verdict.warnf("`%s` depends on the change to %s, which decides how it is run, so it is not taken as proof", t.command, strings.Join(settings, ", "))
	case without.Outcome != Fail:
		t.verdict.warnf("`%s` does not fail when the rest of the change is taken away, so its test proves nothing", t.command)
	case without.Unbuilt:
		return OnlyUnbuilt, nil
	default:
		return SelfTested, nil
	}
	return Unproved, nil
}
