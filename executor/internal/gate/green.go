package gate

import (
	"context"
	"slices"
	"strings"
)

// Green runs checks, which must pass, and keeps, which must do no worse than before the change.
func (g Gate) Green(ctx context.Context, base, tree string, checks, keeps []string) (Verdict, error) {
	v := Verdict{Stage: GreenStage}
	keeps = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(keeps))), func(k string) bool { return slices.Contains(checks, k) })
	results, err := g.Run(ctx, base, tree, slices.Concat(checks, keeps)...)
	for i, c := range results {
		switch {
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
		return nil
	}
	before, err := g.RunOne(ctx, base, base, now.Command)
	if err != nil {
		return err
	}
	broken := slices.DeleteFunc(slices.Clone(now.Failing), func(name string) bool { return slices.Contains(before.Failing, name) })
	switch {
	case before.Outcome == Pass, before.Outcome == Empty && now.Outcome != Empty, now.Unbuilt && !before.Unbuilt:
		v.refusef("this change breaks what must stay green: %s", now.Explain())
	case len(broken) > 0 && len(before.Failing) > 0 && !before.Unbuilt:
		v.refusef("this change breaks %s, which passed before: %s", strings.Join(broken, ", "), now.Explain())
	default:
		v.warnf("`%s` was red before this task and still is", now.Command)
	}
	return nil
}
