package attempt

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/glob"
	"example.com/specvise/internal/shell"
)

// establish completes the baseline: it runs the checks that the unit works towards, and has the oracle write missing tests.
func (r Runner) establish(ctx context.Context, t task, o Outcome) (_ Outcome, err error) {
	if fits, err := r.oracleFits(ctx, t.job.Base, o.Baseline.Oracle); err != nil {
		return o, err
	} else if !fits {
		o.Baseline = result.Baseline{}
	}
	var commands []string
	for _, c := range slices.Concat(t.unit.Opens, t.unit.Due) {
		commands = append(commands, c.Checks...)
	}
	if len(commands) > 0 && o.Baseline.Red == nil {
		r.Report.Say(t.unit.ID, progress.Red, "running its checks before the work")
		if o.Baseline.Red, err = r.outcomes(ctx, t, t.job.Base, slices.Compact(slices.Sorted(slices.Values(commands)))); err != nil {
			return o, err
		}
		if err := r.Established(o.Baseline); err != nil {
			return o, err
		}
	}
	if !t.job.Oracle || o.Baseline.Oracle != nil {
		return o, nil
	}
	missing := slices.DeleteFunc(t.unit.Checks(), func(command string) bool { return r.hasTests(ctx, t, command, gate.Outcome(o.Baseline.Red[command])) })
	if len(missing) == 0 {
		return o, nil
	}
	return r.consultOracle(ctx, t, o, missing)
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
	var words []string
	for _, call := range shell.Calls(command) {
		words = append(words, call.Paths()...)
	}
	named := slices.DeleteFunc(words, func(word string) bool {
		return !strings.ContainsAny(word, "./") || !gate.IsTestSide(word, []string{command})
	})
	present, _ := r.Repo.Files(ctx, t.job.Base, named...)
	return len(named) == 0 || len(present) > 0
}

const oracleStage = string(agent.Oracle)

func (r Runner) consultOracle(ctx context.Context, t task, o Outcome, commands []string) (Outcome, error) {
	r.Report.Say(t.unit.ID, progress.Oracle, "writing its tests from the spec")
	call := t.call(agent.Oracle, brief.Oracle(r.Plan.Feature, t.unit, commands, t.job.Briefing.Findings))
	_, failure, err := ask[implementReply](ctx, r, call, t.job.Base, t.job.Base)
	if err != nil || failure != "" {
		return o.refused(oracleStage, "the oracle did not finish: "+failure), err
	}
	written, problem, err := r.snapshot(ctx, t, &o)
	if err != nil || problem != "" {
		return o.refused(gate.GuardStage, problem), err
	}
	changes, err := r.Repo.Changes(ctx, t.job.Base, written)
	tests := map[string]git.Entry{}
	for _, c := range changes {
		isOffLimits := t.job.ApprovedFiles.Has(r.Repo.Root, c.Path) || glob.Any(r.Plan.Feature.Protected(), c.Path)
		if c.New.Exists() && gate.IsTestSide(c.Path, commands) && !isOffLimits {
			tests[c.Path] = c.New
		}
	}
	if err != nil || len(tests) == 0 {
		return o.refused(oracleStage, "the oracle wrote no test file"), err
	}
	return r.freeze(ctx, t, o, tests, commands)
}

// freeze takes the oracle's tests into the baseline, if they are red.
func (r Runner) freeze(ctx context.Context, t task, o Outcome, tests map[string]git.Entry, commands []string) (Outcome, error) {
	tree, err := r.Repo.Edit(ctx, t.job.Base, tests)
	if err == nil {
		err = r.Drafted(tree)
	}
	if err != nil {
		return o, err
	}
	outcomes, err := r.outcomes(ctx, t, tree, commands)
	if err != nil {
		return o, err
	}
	for _, command := range commands {
		if outcomes[command] != string(gate.Fail) {
			return o.refused(oracleStage, "with the oracle's tests, `"+command+"` must fail before the work, but its outcome is: "+outcomes[command]), nil
		}
	}
	commit, err := r.Repo.Commit(ctx, tree, "The oracle's tests for "+git.OneLine(t.unit.ID)+"\n", false, t.job.Base)
	if err != nil {
		return o, err
	}
	o.Baseline = result.Baseline{Red: maps.Clone(o.Baseline.Red), Oracle: &result.Tests{Commit: commit, Files: slices.Sorted(maps.Keys(tests))}}
	maps.Copy(o.Baseline.Red, outcomes)
	return o, r.Established(o.Baseline)
}

// oracleFits is false once another task has changed a file that the oracle wrote in. Its tests are then written again.
func (r Runner) oracleFits(ctx context.Context, base string, oracle *result.Tests) (bool, error) {
	if oracle == nil {
		return true, nil
	}
	since, err := r.Repo.Changes(ctx, oracle.Commit+"^", base)
	written, filesErr := r.Repo.Files(ctx, oracle.Commit, oracle.Files...)
	return !slices.ContainsFunc(since, func(c git.Change) bool { return written[c.Path].Exists() && c.New != written[c.Path] }), cmp.Or(err, filesErr)
}

func withOracle(ctx context.Context, repo *git.Repo, base string, oracle *result.Tests) (string, error) {
	if oracle == nil {
		return base, nil
	}
	tests, err := repo.Files(ctx, oracle.Commit, oracle.Files...)
	if err != nil {
		return "", err
	}
	return repo.Edit(ctx, base, tests)
}
