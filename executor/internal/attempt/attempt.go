package attempt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/work"
	"example.com/specvise/internal/workspace"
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
}

// task is a job with its unit, and the tree that the work starts from: the base with the oracle's tests.
type task struct {
	job  Job
	unit *work.Unit
	from string
}

// Run goes through the stages, cheapest first, until one ends the attempt. An error is never the task's fault.
func (r Runner) Run(ctx context.Context, job Job) (Outcome, error) {
	u, err := r.Plan.Unit(job.Task)
	if err != nil {
		return Outcome{}, err
	}
	t, o := task{job, u, job.Base}, Outcome{Result: result.Result{Evidence: result.NoEvidence}, Baseline: job.Baseline}
	if u.Kind == spec.VerifyTask && job.Tree == "" {
		return r.onlyCheck(ctx, t, o)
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
	o.Ending = Passed
	return o, nil
}

type implementReply struct {
	Summary   string   `json:"summary"`
	Decisions []string `json:"decisions"`
	Questions []string `json:"questions"`
	Blocked   string   `json:"blocked"`
}

func (r Runner) implement(ctx context.Context, t task, o Outcome) (Outcome, error) {
	if t.job.Tree != "" {
		o.Tree = t.job.Tree
		return o, nil
	}
	start, briefing := r.startingTree(ctx, t), t.job.Briefing
	if o.Baseline.Oracle != nil {
		briefing.Frozen = o.Baseline.Oracle.Files
	}
	b, err := brief.Fit(ctx, r.Repo, r.Plan.Feature, t.unit, briefing, start, start != t.from)
	if err != nil {
		return o, err
	}
	if b.TooLarge != "" {
		o.Ending, o.Findings = TooLarge, []string{b.TooLarge}
		return o, nil
	}
	if len(b.Trimmed) > 0 {
		r.Report.Say(t.unit.ID, progress.Warning, "to fit the context budget, the brief leaves out or shortens: "+strings.Join(b.Trimmed, ", "))
	}
	r.Report(progress.Update{Task: t.unit.ID, Step: progress.Implement, Text: fmt.Sprintf("%s (attempt %d)", t.unit.Title, t.job.Number), Context: b.Tokens, Budget: b.Budget})
	call := t.call(agent.Implement, b.Text)
	call.Estimate, call.Named = b.Tokens, b.Named
	reply, failure, err := ask[implementReply](ctx, r, call, t.job.Base, start)
	if err != nil {
		return o, err
	}
	tree, problem, err := r.snapshot(ctx)
	if err != nil || problem != "" {
		return o.refused(gate.GuardStage, problem), err
	}
	o.Tree, o.Result.Summary, o.Result.Decisions = tree, sentence.Shorten(reply.Summary, 2000), bounded(reply.Decisions)
	if failure != "" {
		return o.refused(string(agent.Implement), "the agent did not finish: "+failure), nil
	}
	if questions := bounded(append(reply.Questions, reply.Blocked)); len(questions) > 0 {
		o.Ending, o.Findings, o.BuildOn = Asked, questions, true
	}
	return o, nil
}

// startingTree is earlier work on top of the base, if it still fits there and has not been collected.
func (r Runner) startingTree(ctx context.Context, t task) string {
	if t.job.BuildOn == "" {
		return t.from
	}
	tree, conflicts, err := r.Repo.Merge(ctx, t.job.Base, t.job.BuildOn)
	if err != nil || len(conflicts) > 0 {
		return t.from
	}
	return tree
}

// snapshot gives a problem if the agent left something that git cannot store, or wrecked its workspace.
func (r Runner) snapshot(ctx context.Context) (tree, problem string, err error) {
	tree, err = r.Workspace.Snapshot(ctx)
	if err != nil && ctx.Err() == nil && !errors.Is(err, syscall.ENOSPC) {
		return "", "its work cannot be committed: " + err.Error(), nil
	}
	return tree, "", err
}

func (r Runner) judge(ctx context.Context, t task, o Outcome) (Outcome, gate.Verdict, error) {
	in := gate.Input{
		Base: t.job.Base, From: t.from, Tree: o.Tree, Approved: t.job.Approved, ApprovedFiles: t.job.ApprovedFiles,
		Protect: r.Plan.Feature.Protected(), Frozen: t.job.Frozen, Unlock: t.unit.Unlock, Expected: t.unit.Files,
		MustChange: !t.job.SpecReview, Checks: t.unit.Checks(), Red: map[string]gate.Outcome{}, Keeps: t.job.Keeps,
	}
	if o.Baseline.Oracle != nil {
		in.Frozen = slices.Concat(in.Frozen, o.Baseline.Oracle.Files)
	}
	for _, command := range in.Checks {
		if now := gate.Outcome(o.Baseline.Red[command]); now.IsRed() {
			in.Red[command], in.MustChange = now, true
		} else if earlier := t.job.RedEarlier[command]; earlier.IsRed() {
			in.Red[command] = earlier
		}
	}
	g := r.Gate
	g.Checking = func() { r.Report.Say(t.unit.ID, progress.Green, "running its checks") }
	v, err := g.Judge(ctx, in)
	o.Result.Files = v.Files
	if err != nil || len(v.Findings) > 0 {
		o.BuildOn = v.IsHonest
		return o.refused(v.Stage, v.Findings...), v, err
	}
	o.Result.Warnings = v.Warnings
	o.Result.Criteria, o.Result.Evidence = v.Evidence(t.unit.Judged(), nil)
	return o, v, nil
}

// onlyCheck is all the work of a verify task: its checks, on the branch as it is. They may well have been green for long, so they are no evidence.
func (r Runner) onlyCheck(ctx context.Context, t task, o Outcome) (_ Outcome, err error) {
	r.Report.Say(t.unit.ID, progress.Green, "running its checks")
	if o.Tree, err = r.Repo.Resolve(ctx, t.job.Base+"^{tree}"); err != nil {
		return o, err
	}
	v, err := r.Gate.Green(ctx, t.job.Base, o.Tree, slices.Concat(t.unit.Checks(), t.unit.Keeps), r.Workspace.Policy.Config.Keep)
	o.Ending, o.Result.Warnings = Passed, v.Warnings
	o.Result.Criteria, o.Result.Evidence = v.Evidence(t.unit.Judged(), nil)
	if len(v.Findings) > 0 {
		o = o.refused(v.Stage, v.Findings...)
	}
	return o, err
}
