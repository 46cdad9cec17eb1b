package attempt

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/spec"
)

// Runner is where attempts are made, one at a time.
type Runner struct {
	Repo      *git.Repo
	Plan      *work.Plan
	Workspace *workspace.Workspace // for agents
	Gate      gate.Gate
	Agents    Agents
	Report    progress.Func
	// Established is told of a baseline at once, so that an attempt which is cut short does not lose it.
	Established func(result.Baseline) error
	// Drafted is told of the oracle's tests before they are tried, so that nothing collects them meanwhile.
	Drafted func(tree string) error
	// Implementing is told when all that changes in the workspace from then on is the implementer's work.
	Implementing func() error
	// Reached is told of a finished implementation at once, and again as each review passes it.
	Reached func(tree string, c result.Checkpoint) error
}

// task is a job with its unit, and the tree that the work starts from: the base with the oracle's tests.
type task struct {
	job     Job
	unit    *work.Unit
	from    string
	isChore bool
}

// Run goes through the stages, cheapest first, until one ends the attempt. An error is never the task's fault.
func (r Runner) Run(ctx context.Context, job Job) (_ Outcome, err error) {
	u := job.Unit
	t, o := task{job: job, unit: u, from: job.Base}, Outcome{Result: result.Result{Evidence: result.NoEvidence}, Baseline: job.Baseline}
	if u.Kind == spec.VerifyTask && job.Tree == "" {
		return r.onlyCheck(ctx, t, o)
	}
	if job.IsTicked && job.Tree == "" {
		done, err := r.onlyCheck(ctx, t, o)
		if err != nil || done.Ending == Passed || u.Kind == spec.ManualTask {
			done.Result.IsChore, done.Result.Summary = true, "Done by hand."
			return done, err
		}
		r.Report.Say(u.ID, progress.Warning, "it is ticked, but not done: "+strings.Join(done.Findings, "\n"))
	}
	if chore := r.choreCommands(t); len(chore) > 0 {
		done, err := r.onlyCheck(ctx, t, o, chore...)
		if err != nil || done.Ending == Passed && u.Judged()[0].Own {
			done.Result.IsChore, done.Result.Summary = true, "Ran "+strings.Join(chore, " and ")+"."
			return done, err
		}
		if done.Ending == Passed { // only the criteria that fall due with it are left to judge
			t.job.Tree, t.job.Oracle, t.job.MayMend, t.isChore = done.Tree, false, false, true
		}
	}
	if job.Stale != nil && job.has(agent.SpecReview) && t.job.Tree == "" {
		kept, err := r.judgeAgain(ctx, t, o)
		if err != nil || kept.Ending == Passed {
			return kept, err
		}
		t.job.Briefing.Findings = kept.Findings
	}
	if o, err = r.establish(ctx, t, o); err != nil || o.isOver() {
		return o, err
	}
	if t.from, err = withOracle(ctx, r.Repo, job.Base, o.Baseline.Oracle); err != nil {
		return o, err
	}
	if o, err = r.implement(ctx, t, o); err != nil || o.isOver() {
		return o, err
	}
	o, verdict, err := r.judge(ctx, t, o)
	if err != nil || o.isOver() {
		return o, err
	}
	if o, err = r.review(ctx, t, o, verdict); err != nil || o.isOver() {
		return o, err
	}
	if o, err = r.proveByBreaks(ctx, t, o, verdict); err != nil {
		return o, err
	}
	o.Ending, o.Result.Red, o.Result.Answers, o.Result.Bounds = Passed, o.Baseline.Red, job.Briefing.Guidance, r.Plan.ConstraintsHash()
	return o, nil
}

// judgeAgain asks whether the work that landed for an earlier version of a unit meets this one. If so, it keeps its summary and its evidence.
func (r Runner) judgeAgain(ctx context.Context, t task, o Outcome) (Outcome, error) {
	o, err := r.onlyCheck(ctx, t, o)
	if err != nil || o.Ending != Passed {
		return o, err
	}
	o.Ending, o.Result = "", *t.job.Stale
	o.Result.Changes = nil
	ruling, err := r.specRuling(ctx, t, o)
	if err != nil {
		return o, err
	}
	if findings := ruling.findings(); len(findings) > 0 {
		return o.refused(string(agent.SpecReview), findings...), nil
	}
	o.Ending, o.Result, o.Result.Criteria = Passed, *t.job.Stale, nil
	for _, c := range t.unit.Judged() {
		line, before := result.Find(ruling.Criteria, c.ID), result.Find(t.job.Stale.Criteria, c.ID)
		line.Checks, line.Evidence, line.Witnesses = c.Checks, result.NoEvidence, before.Witnesses
		if slices.Equal(before.Checks, c.Checks) {
			line.Evidence = cmp.Or(before.Evidence, result.NoEvidence)
		}
		o.Result.Criteria = append(o.Result.Criteria, line)
	}
	o.Result.Witnesses = slices.Clone(o.Result.Witnesses)
	o.Result, err = r.TryBreaks(ctx, t.job.Base, t.job.Base, o.Result, t.job.Briefing.Suites, gate.Verdict{})
	return o, err
}

// snapshot gives a problem if the agent left something that cannot land, and says what it wrote that is left out.
func (r Runner) snapshot(ctx context.Context, t task, o *Outcome) (tree, problem string, err error) {
	work, err := r.Workspace.Collect(ctx, namedFiles(t.unit))
	o.LeftOut = work.LeftOut
	for _, note := range work.LeftOut {
		r.Report.Say(t.unit.ID, progress.Warning, note)
	}
	return work.Tree, work.Problem, err
}

func (r Runner) choreCommands(t task) []string {
	if t.job.Tree != "" || t.job.Number > 1 {
		return nil
	}
	return t.unit.Chore(distinct.Append(slices.Concat(r.Workspace.Policy.Config.Build, r.Workspace.Policy.Config.Keep), t.job.Briefing.Suites...))
}

// onlyCheck is all the work of a verify task or a chore: its checks, on the branch as it is. They may well have been green for long, so they are no evidence.
func (r Runner) onlyCheck(ctx context.Context, t task, o Outcome, more ...string) (_ Outcome, err error) {
	r.Report.Say(t.unit.ID, progress.Green, "running its checks")
	if o.Tree, err = r.Repo.Resolve(ctx, t.job.Base+"^{tree}"); err != nil {
		return o, err
	}
	v, err := r.Gate.Green(ctx, t.job.Base, o.Tree, distinct.Append(slices.Concat(t.unit.Checks(), t.unit.Keeps), more...), r.Workspace.Policy.Config.Keep)
	o.Ending, o.Result.Warnings = Passed, v.Warnings
	o = o.weighed(t, v)
	if len(v.Findings) > 0 {
		o = o.refused(v.Stage, v.Findings...)
	}
	return o, err
}
