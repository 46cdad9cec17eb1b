package attempt

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/shell"
)

// establish completes the baseline: it runs the checks that the unit works towards, and has the oracle write missing tests.
func (r Runner) establish(ctx context.Context, t task, o Outcome) (_ Outcome, err error) {
	if fits, err := r.oracleFits(ctx, t.job.Base, o.Baseline.Oracle); err != nil {
		return o, err
	} else if !fits {
		o.Baseline = result.Baseline{}
	}
	commands := slices.Concat(each.Of(slices.Concat(t.unit.Opens, t.unit.Due), func(c work.Criterion) []string { return c.Checks })...)
	if len(commands) > 0 && o.Baseline.Red == nil {
		r.Report.Say(t.unit.ID, progress.Red, "running its checks before the work")
		if o.Baseline.Red, err = r.outcomes(ctx, t, t.job.Base, commands); err != nil {
			return o, err
		}
		if err := r.Established(o.Baseline); err != nil {
			return o, err
		}
	}
	if !t.job.Oracle || o.Baseline.Oracle != nil {
		return o, nil
	}
	c := commission{checks: slices.DeleteFunc(t.unit.Checks(), func(command string) bool { return r.hasTests(ctx, t, command, gate.Outcome(o.Baseline.Red[command])) })}
	isRed := func(command string) bool {
		return gate.Outcome(o.Baseline.Red[command]).IsRed() || t.job.RedEarlier[command].IsRed()
	}
	if slices.ContainsFunc(t.unit.Judged(), func(c work.Criterion) bool { return !slices.ContainsFunc(c.Checks, isRed) }) {
		c.suites = t.job.Briefing.Suites
		if len(c.suites) == 0 {
			r.Report.Say(t.unit.ID, progress.Warning, "the oracle can write no test for a criterion without a check, since the config has no keep command to run it")
		}
	}
	if len(c.checks)+len(c.suites) == 0 {
		return o, nil
	}
	return r.consultOracle(ctx, t, o, c)
}

func (r Runner) outcomes(ctx context.Context, t task, tree string, commands []string) (map[string]string, error) {
	checks, err := r.Gate.Run(ctx, t.job.Base, tree, commands...)
	outcomes := map[string]string{}
	for _, c := range checks {
		outcomes[c.Command] = string(c.Outcome)
	}
	return outcomes, err
}

// hasTests is false of a check that ran no test, or that names a test file which is not there.
func (r Runner) hasTests(ctx context.Context, t task, command string, before gate.Outcome) bool {
	if before != gate.Fail {
		return before != gate.Empty
	}
	words := slices.Concat(each.Of(shell.Calls(command), shell.Call.Paths)...)

	named := slices.DeleteFunc(words, func(word string) bool {
		return !strings.ContainsAny(word, "./") || !gate.IsTestSide(word, []string{command})
	})
	present, _ := r.Repo.Files(ctx, t.job.Base, named...)
	return len(named) == 0 || len(present) > 0
}
