package gate

import (
	"context"
	"maps"
	"slices"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/toolchain"
)

// Green runs checks, which must pass, and keeps, which must do no worse than before the change.
func (g Gate) Green(ctx context.Context, base, tree string, checks, keeps []string) (Verdict, error) {
	if failure, err := g.Build(ctx, base, tree); err != nil {
		return Verdict{}, err
	} else if failure != nil {
		return Verdict{Stage: GreenStage, Findings: []string{failure.Error()}}, nil
	}
	v, commands := Verdict{Stage: GreenStage}, distinct.Append(slices.Clone(checks), slices.Sorted(slices.Values(keeps))...)
	runs, err := g.Run(ctx, base, tree, commands...)
	if err != nil {
		return v, err
	}
	for i, command := range commands {
		c := runs[command]
		switch {
		case c.Outcome == Pass && i >= len(checks) && c.Tests.Unfinished() != "":
			v.Doubts = append(v.Doubts, "`"+c.Command+"` must stay green, but "+c.Tests.Unfinished())
		case c.Outcome == Pass, i >= len(checks) && c.Outcome == Empty && c.Status == 0 && g.wasEmpty(ctx, base, c):
		case i < len(checks):
			v.refusef("%s", c.Explain())
		case len(v.Findings) == 0 && err == nil:
			c, err = g.judgeKeep(ctx, base, tree, c, &v)
		}
		v.checks = append(v.checks, c)
	}
	return v, err
}

// wasEmpty reports whether a suite had no tests before either, as in a new project.
func (g Gate) wasEmpty(ctx context.Context, base string, now Check) bool {
	before, err := g.OnBase(ctx, base, now.Command)
	return err == nil && before.Outcome == Empty
}

// judgeKeep runs a red keep again, and returns that run. It blames a change only for what it broke: not for a flake, and not for
// a named test that was red already.
func (g Gate) judgeKeep(ctx context.Context, base, tree string, first Check, v *Verdict) (Check, error) {
	const stillRed = "`%s` was red before this task and still is"
	if known, _ := g.Seen.Last(base, first.Command); known.Outcome == Fail && first.Tests.Blindness() == "" && first.Tests.Breaks(known.Tests) == "" {
		v.warnf(stillRed, first.Command)
		return first, nil
	}
	now, err := g.RunOne(ctx, base, tree, first.Command)
	if err != nil || now.Outcome == Pass {
		v.warnf("`%s` is flaky: it failed, and then passed on the same files", now.Command)
		return now, err
	}
	before, err := g.RunOne(ctx, base, base, now.Command)
	if err != nil {
		return now, err
	}
	switch broken := now.Tests.Breaks(before.Tests); {
	case before.Outcome == Pass, before.Outcome == Empty && now.Outcome != Empty, now.Unbuilt && !before.Unbuilt:
		v.refusef("this change breaks what must stay green: %s", now.Explain())
	case broken != "":
		v.refusef("this change breaks %s, which passed before: %s", broken, now.Explain())
	default:
		if blindness, err := g.Blindness(ctx, tree, now); err != nil || blindness != "" {
			v.refusef("nothing shows that this change breaks no test, since %s: %s", blindness, now.Explain())
			return now, err
		}
		v.warnf(stillRed, now.Command)
	}
	return now, err
}

// BlindHint says what to do about a keep that could guard nothing.
const BlindHint = "make it pass, or run to its end and name its failures. List ignored files that it needs under `copy` and servers under `services`; " +
	"for a slow one raise run.check_timeout, and turn off any watch mode"

// Blindness says why a keep, as it ran on a tree, could guard nothing. It is empty if the keep passes, runs to its end and names
// its failures, or has nothing to test yet.
func (g Gate) Blindness(ctx context.Context, tree string, keep Check) (string, error) {
	switch {
	case keep.Outcome == TimedOut:
		return "it timed out", nil
	case keep.Outcome != Fail || keep.Tests.Blindness() == "":
		return "", nil
	}
	files, err := g.Repo.Files(ctx, tree)
	isTested := toolchain.IsSource
	if testrun.RunsWholeSuite(keep.Command) && !keep.Tests.IsCompiled() {
		isTested = toolchain.IsTest
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(files)), isTested) {
		return "", err
	}
	return keep.Tests.Blindness(), nil
}
