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
	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

// Runner is where attempts are made, one at a time.
type Runner struct {
	Repo      *git.Repo
	Plan      *work.Plan
	Workspace *workspace.Managed // for agents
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
func (r Runner) Run(ctx context.Context, job Job) (Outcome, error) {
	u, err := r.Plan.Unit(job.Task)
	if err != nil {
		return Outcome{}, err
	}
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
	ruling, err := r.specRuling(ctx, t, o, "")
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

func (r Runner) judge(ctx context.Context, t task, o Outcome) (Outcome, gate.Verdict, error) {
	in := gate.Input{
		Base: t.job.Base, From: t.from, Tree: o.Tree, Approved: t.job.Approved.Commit, Free: t.job.Approved.Free, ApprovedFiles: t.job.ApprovedFiles,
		Protect: r.Plan.Feature.Protected(), Frozen: t.job.Frozen, Unlock: t.unit.Unlock, Expected: namedFiles(t.unit),
		MustChange: !t.job.has(agent.SpecReview) && !t.isChore, Checks: t.unit.Checks(), Red: map[string]gate.Outcome{}, Keeps: t.job.Keeps,
	}
	if o.Baseline.Oracle != nil {
		in.OwnOracle = o.Baseline.Oracle.Files
	}
	for _, other := range r.Plan.Units {
		if other != t.unit {
			in.OtherChecks = append(in.OtherChecks, other.Checks()...)
		}
	}
	for _, command := range in.Checks {
		if now := gate.Outcome(o.Baseline.Red[command]); now.IsRed() {
			in.Red[command], in.MustChange = now, true
			if t.job.Reopened {
				in.RedEarlier = append(in.RedEarlier, command)
			}
		} else if earlier := t.job.RedEarlier[command]; earlier.IsRed() {
			in.Red[command], in.RedEarlier = earlier, append(in.RedEarlier, command)
		}
	}
	in.Criteria, in.Claims, in.Earlier = t.unit.Judged(), r.claims(o), t.job.Witnesses
	isProved := func(c work.Criterion) bool {
		return slices.ContainsFunc(c.Checks, func(command string) bool { return in.Red[command].IsRed() })
	}
	if len(in.Claims) > 0 || len(slices.DeleteFunc(slices.Clone(in.Criteria), isProved)) > 0 {
		in.Suites = slices.DeleteFunc(slices.Concat(t.job.Briefing.Suites, in.Checks), func(command string) bool { return in.Red[command].IsRed() })
	}
	in.Guards = t.job.Briefing.Suites
	g := r.Gate
	g.Checking = func() { r.Report.Say(t.unit.ID, progress.Green, "running its checks") }
	v, err := g.Judge(ctx, in)
	o.Result.Files = v.Files
	if err != nil || len(v.Findings) > 0 {
		o.BuildOn = v.IsHonest
		if len(o.Reached.Disputes) > 0 && o.Baseline.Oracle != nil && v.IsHonest {
			o.Ending, o.Findings = Asked, append(slices.Clone(o.Reached.Disputes), "(If that is right, retry the task with --rewrite-tests.)")
			return o, v, err
		}
		if v.IsHonest && err == nil {
			if why := gate.CannotStart(ctx, g.Workspace, in.Checks); why != "" {
				o.Ending, o.Findings = Obstructed, []string{why + "; install that, or correct the check and approve again"}
				return o, v, nil
			}
		}
		return o.refused(v.Stage, slices.Concat(v.Findings, o.LeftOut)...), v, err
	}
	o.Result.Warnings = slices.Concat(v.Warnings, o.Reached.Disputes)
	return o.weighed(t, v), v, nil
}

// weighed works out the evidence from what the gate saw, and from what the spec reviewer has said so far.
func (o Outcome) weighed(t task, v gate.Verdict) Outcome {
	ruling := cmp.Or(o.Reached.SpecReview, &result.SpecReview{})
	o.Result.Changes = slices.Clone(v.Changes)
	for i, c := range o.Result.Changes {
		if at := slices.IndexFunc(ruling.Changes, func(ruled result.Change) bool { return ruled.Test == c.Test }); at >= 0 {
			o.Result.Changes[i].Criterion = ruling.Changes[at].Criterion
		}
	}
	v.Witnesses = slices.DeleteFunc(slices.Clone(v.Witnesses), func(w result.Witness) bool { return result.Voids(o.Result.Changes, w) })
	o.Result.Witnesses, o.Result.Criteria = v.Witnesses, v.Evidence(t.unit.Judged(), ruling.Criteria)
	o.Result.Evidence, o.Result.Constraints, o.Result.Extra = result.EvidenceOf(o.Result.Criteria), ruling.Constraints, ruling.Extra
	return o
}

// claims are the oracle's and the implementer's, with the ids as the spec spells them.
func (r Runner) claims(o Outcome) (claims []result.Claim) {
	said := o.Reached.Claims
	if o.Baseline.Oracle != nil {
		said = slices.Concat(o.Baseline.Oracle.Claims, said)
	}
	for _, c := range said {
		claim := result.Claim{Name: c.Name}
		for _, id := range c.Covers {
			if s, req := r.Plan.Feature.Statement(id); req != nil && s == &req.Statement && len(req.Criteria) == 1 {
				claim.Covers = append(claim.Covers, req.Criteria[0].ID)
			} else if req != nil {
				claim.Covers = append(claim.Covers, s.ID)
			}
		}
		claims = append(claims, claim)
	}
	return claims
}

func (r Runner) choreCommands(t task) []string {
	if t.job.Tree != "" || t.job.Number > 1 {
		return nil
	}
	return t.unit.Chore(distinct.Append(slices.Concat(r.Workspace.Policy.Config.Build, r.Workspace.Policy.Config.Keep), t.job.Briefing.Suites...))
}

// namedFiles are a unit's Files:, and those that its own words or its criteria say are to change.
func namedFiles(u *work.Unit) []string {
	files := slices.Clone(u.Files)
	for _, c := range u.Due {
		for m := range mention.Paths(c.Text) {
			if m.Use != mention.Cites && m.Use != mention.Needs {
				files = append(files, m.Text)
			}
		}
	}
	return files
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
