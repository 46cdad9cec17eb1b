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
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/repo/git"
)

const oracleStage = string(agent.Oracle)

// commission is what an oracle is to write: the tests that some checks name, and tests that the suites run for criteria with no check.
type commission struct{ checks, suites []string }

func (r Runner) consultOracle(ctx context.Context, t task, o Outcome, c commission) (Outcome, error) {
	r.Report.Say(t.unit.ID, progress.Oracle, "writing its tests from the spec")
	call := t.call(agent.Oracle, brief.Oracle(r.Plan.Feature, t.unit, t.job.Briefing, c.checks))
	reply, failure, err := ask[implementReply](ctx, r, call, t.job.Base, t.job.Base)
	if err != nil || failure != "" {
		return o.refused(oracleStage, "the oracle did not finish: "+failure), err
	}
	written, problem, err := r.snapshot(ctx, t, &o)
	if err != nil || problem != "" {
		return o.refused(gate.GuardStage, problem), err
	}
	tests, err := r.testsAmong(ctx, t, written, slices.Concat(c.checks, c.suites))
	if err != nil {
		return o, err
	}
	red, problem := map[string]string{}, "the oracle wrote no test file"
	tree, err := r.Repo.Edit(ctx, t.job.Base+"^{tree}", tests)
	if err == nil && len(tests) > 0 {
		red, problem, err = r.tryOracle(ctx, t, tree, c)
	}
	switch {
	case err != nil:
		return o, err
	case problem != "" && len(c.checks) > 0:
		return o.refused(oracleStage, problem), nil
	case problem != "": // not every task has something to test
		r.Report.Say(t.unit.ID, progress.Warning, problem+", so the task goes on without frozen tests")
		tests, reply = nil, implementReply{}
	}
	commit, err := r.Repo.Commit(ctx, tree, "The oracle's tests for "+git.OneLine(t.unit.ID)+"\n", false, t.job.Base)
	if err != nil {
		return o, err
	}
	for command, outcome := range o.Baseline.Red {
		red[command] = cmp.Or(red[command], outcome)
	}
	r.warnOfGuesses(t, reply)
	frozen := &result.Tests{Commit: commit, Files: slices.Sorted(maps.Keys(tests)), Claims: reply.claims(), Guesses: reply.Guesses.Guesses}
	o.Baseline = result.Baseline{Red: red, Oracle: frozen}
	return o, r.Established(o.Baseline)
}

// testsAmong picks the tests from all that the oracle wrote.
func (r Runner) testsAmong(ctx context.Context, t task, written string, commands []string) (map[string]git.Entry, error) {
	changes, err := r.Repo.Changes(ctx, t.job.Base, written)
	tests := map[string]git.Entry{}
	var others []string
	for _, c := range changes {
		isOffLimits := t.job.ApprovedFiles.Has(r.Repo.Root, c.Path) || glob.Any(r.Plan.Feature.Protected(), c.Path)
		if c.New.Exists() && gate.IsTestSide(c.Path, commands) && !isOffLimits {
			tests[c.Path] = c.New
		} else {
			others = append(others, c.Path)
		}
	}
	if len(others) > 0 {
		r.Report.Say(t.unit.ID, progress.Warning, "the oracle may only write tests, so its changes to "+strings.Join(others, ", ")+" are left out")
	}
	return tests, err
}

// tryOracle gives the outcomes of the checks with the oracle's tests, and a problem unless those are red.
func (r Runner) tryOracle(ctx context.Context, t task, tree string, c commission) (red map[string]string, problem string, err error) {
	if err := r.Drafted(tree); err != nil {
		return nil, "", err
	}
	if red, err = r.outcomes(ctx, t, tree, c.checks); err != nil {
		return nil, "", err
	}
	for _, command := range c.checks {
		if red[command] != string(gate.Fail) {
			return red, "with the oracle's tests, `" + command + "` must fail before the work, but its outcome is: " + red[command], nil
		}
	}
	if len(c.checks) > 0 {
		return red, "", nil
	}
	suites, err := r.Gate.Run(ctx, t.job.Base, tree, c.suites...)
	fails := func(s gate.Check) bool { return s.Outcome == gate.Fail || s.Outcome == gate.Empty && s.Status != 0 }
	if !slices.ContainsFunc(slices.Collect(maps.Values(suites)), fails) {
		problem = "no keep command fails with the oracle's tests"
	}
	return red, problem, err
}

// oracleFits is false once another task has changed a file that the oracle wrote in. Its tests are then written again.
func (r Runner) oracleFits(ctx context.Context, base string, oracle *result.Tests) (bool, error) {
	if oracle == nil || len(oracle.Files) == 0 {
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
	return repo.TakeFiles(ctx, base, oracle.Commit, oracle.Files)
}
