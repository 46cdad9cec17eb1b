package gate

import (
	"context"
	"slices"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/proc/testrun"
)

// Green runs checks, which must pass, and keeps, which must do no worse than before the change.
func (g Gate) Green(ctx context.Context, base, tree string, checks, keeps []string) (Verdict, error) {
	if failure, err := g.Build(ctx, base, tree); err != nil {
		return Verdict{}, err
	} else if failure != nil {
		return Verdict{Stage: GreenStage, Findings: []string{failure.Error()}}, nil
	}
	v := Verdict{Stage: GreenStage}
	keeps = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(keeps))), func(k string) bool { return slices.Contains(checks, k) })
	results, err := g.Run(ctx, base, tree, slices.Concat(checks, keeps)...)
	v.checks = results
	for i, c := range results {
		switch {
		case c.Outcome == Pass && i >= len(checks) && len(v.Findings) == 0 && err == nil:
			err = g.doubtKeep(ctx, base, c, &v)
		case c.Outcome == Pass, i >= len(checks) && c.Outcome == Empty && c.Status == 0 && g.wasEmpty(ctx, base, c):
		case i < len(checks):
			v.refusef("%s", c.Explain())
		case len(v.Findings) == 0 && err == nil:
			err = g.judgeKeep(ctx, base, tree, c, &v)
		}
	}
	return v, err
}

// wasEmpty reports whether a suite had no tests before either, as in a new project.
func (g Gate) wasEmpty(ctx context.Context, base string, now Check) bool {
	before, err := g.RunOne(ctx, base, base, now.Command)
	return err == nil && before.Outcome == Empty
}

// judgeKeep blames a change only for what it broke: not for a flake, and not for what was red already.
func (g Gate) judgeKeep(ctx context.Context, base, tree string, first Check, v *Verdict) error {
	now, err := g.RunOne(ctx, base, tree, first.Command)
	if err != nil {
		return err
	}
	if now.Outcome == Pass {
		v.warnf("`%s` is flaky: it failed, and then passed on the same files", now.Command)
		return g.doubtKeep(ctx, base, now, v)
	}
	before, err := g.RunOne(ctx, base, base, now.Command)
	if err != nil {
		return err
	}
	broken := now.Tests.Breaks(before.Tests)
	switch {
	case before.Outcome == Pass, before.Outcome == Empty && now.Outcome != Empty, now.Unbuilt && !before.Unbuilt:
		v.refusef("this change breaks what must stay green: %s", now.Explain())
	case broken != "":
		v.refusef("this change breaks %s, which passed before: %s", broken, now.Explain())
	default:
		v.warnf("`%s` was red before this task and still is", now.Command)
		v.doubt(now, now.Tests.Weaker(before.Tests))
	}
	return nil
}

// Bases holds a report for each command.
type Bases map[string]testrun.Report

// doubtKeep asks whether a keep that passes shows as much as it did before the change. The base is run only
// if neither the keep's own report nor an earlier base settles that.
func (g Gate) doubtKeep(ctx context.Context, base string, now Check, v *Verdict) error {
	earlier, isKnown := g.Bases[now.Command]
	if now.Tests.IsWhole() {
		delete(g.Bases, now.Command) // an earlier base may have had fewer tests to lose
		return nil
	}
	if !testrun.MayCallRunner(now.Command) || isKnown && now.Tests.IsLike(earlier) {
		return nil
	}
	before, err := g.RunOne(ctx, base, base, now.Command)
	if err != nil {
		return err
	}
	if g.Bases != nil {
		g.Bases[now.Command] = before.Tests
	}
	v.doubt(now, now.Tests.Weaker(before.Tests))
	return nil
}

func (v *Verdict) doubt(keep Check, why string) {
	if why != "" {
		v.Doubts = distinct.Append(v.Doubts, "`"+keep.Command+"` must stay green, but "+why)
	}
}
