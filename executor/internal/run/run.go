// Package run builds a feature: it schedules its tasks, has workers attempt them, lands what passes and reviews the whole.
package run

import (
	"cmp"
	"context"
	"path/filepath"
	"strconv"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/repo/workspace"
)

// run is one process's work on a feature's branch. It puts together the parts that do that work.
type run struct {
	feature *runstate.Feature
	opts    Options
	only    *work.Unit
	files   approval.Files
	holdout *holdout
	sandbox *sandbox.Sandbox // nil if there is not even a guard

	reporter *reporter
	agents   *agentPool
	queue    *mergeQueue
	gates    gate.Gate // of which each gate is a copy

	// These are set while it holds the run lock.
	lock *runLock
	// approvedTests is the tree whose tests a person approved.
	approvedTests string
	approved      string // the user's commit that the branch builds on
}

// Run is that of package executor.
func Run(ctx context.Context, path string, opts Options) (*report.Status, error) {
	r, err := openTrusted(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	if r.holdout, err = readHoldout(r.feature, opts.Holdout); err != nil {
		return nil, err
	}
	needsAgent := false
	for i, t := range r.feature.Statuses(false) {
		needsAgent = needsAgent || !t.Status.IsSettled() && !r.feature.Branch.IsTickedByHand(r.feature.Plan.Units[i])
	}
	if err := r.agents.choose(r.opts.roles(), needsAgent); err != nil {
		return nil, err
	}
	return r.locked(ctx, func(ctx context.Context) error { return schedule(ctx, r) })
}

// CheckReady is that of package executor.
func CheckReady(ctx context.Context, path string) error {
	_, err := openTrusted(ctx, path, Options{})
	return err
}

// openTrusted opens a feature for work that runs its commands.
func openTrusted(ctx context.Context, path string, opts Options) (*run, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return newTrustedRun(ctx, f, opts)
}

// newTrustedRun also settles whether the lock's commands may run, and how they are confined.
func newTrustedRun(ctx context.Context, f *runstate.Feature, opts Options) (*run, error) {
	r, err := newRun(ctx, f, opts)
	if err == nil {
		err = runstate.CheckTrusted(f.Source, opts.Trust)
	}
	if err != nil {
		return nil, err
	}
	var hidden []string
	if r.opts.Holdout != "" {
		dir, _ := filepath.Abs(r.opts.Holdout)
		hidden = append(hidden, dir)
	}
	r.sandbox, err = workspace.OpenSandbox(ctx, f.Source.Config.WithSandbox(r.opts.Sandbox, r.opts.NoSandbox), f.Repo.CommonDir, hidden...)
	return r, err
}

// newRun makes sure that the feature is approved and committed.
func newRun(ctx context.Context, f *runstate.Feature, opts Options) (r *run, err error) {
	r = &run{feature: f, reporter: &reporter{feature: f, feed: f.Dir.Feed(), listener: opts.Progress}}
	if r.opts, err = opts.withDefaults(f.Source.Config.Run); err != nil {
		return nil, err
	}
	if err := f.CheckApproved(ctx); err != nil {
		return nil, err
	}
	if opts.Task != "" {
		if r.only, err = f.Plan.Unit(opts.Task); err != nil {
			return nil, err
		}
	}
	if r.files, err = approval.FilesOf(f.Repo, f.Source.Feature, f.Key); err != nil {
		return nil, err
	}
	r.agents = &agentPool{config: f.Source.Config, opts: &r.opts, journal: f.Journal, dir: f.Dir, report: r.reporter.update}
	r.agents.spent = func() record.Spent { return f.Branch.Spent() } // which is read again under the run lock
	r.queue, r.gates = &mergeQueue{feature: f, reporter: r.reporter, files: r.files, recheck: r.recheck}, gate.New(f.Repo, f.Source.Config, nil)
	return r, f.CheckCommitted(ctx, r.files)
}

// locked takes the run lock, brings the branch up to the approval, and does some work on it.
func (r *run) locked(ctx context.Context, work func(context.Context) error) (_ *report.Status, err error) {
	f := r.feature
	if r.lock, err = lockRun(ctx, f); err != nil {
		return nil, err
	}
	ctx, cancel := r.lock.untilStopped(ctx)
	defer cancel()
	err = ensureBranch(ctx, f)
	if remote := f.Branch.Remote(); err == nil && remote != "" {
		progress.Func(r.reporter.update).Say("", progress.Prepare, "going on from "+remote)
		err = f.Branch.Move(ctx, f.Branch.Tip(), f.Branch.Tip())
	}
	if err == nil {
		r.approved, err = f.Branch.FollowApproval(ctx, f.Journal.Totals().Run.Base, r.files)
	}
	if err == nil {
		r.approvedTests, err = f.Branch.WithoutOwnWork(ctx, r.approved, r.files)
	}
	if err == nil {
		err = work(ctx)
		_ = dropSpentRefs(context.WithoutCancel(ctx), f) // a ref too many does no harm, and the next run tries again
	}
	if err != nil && ctx.Err() == nil && r.holdout == nil { // an error could name the holdout
		r.reporter.feed.Add(progress.Update{Step: progress.Failed, Text: "stopped: " + err.Error()})
	}
	r.reporter.feed.Close()
	r.lock.release(f)
	// A signal reaches git too, whose failure may then be seen first.
	return report.Of(f).Status(context.WithoutCancel(ctx)), cmp.Or(ctx.Err(), err)
}

// ensureBranch starts the run's branch where the feature is committed, unless it exists.
func ensureBranch(ctx context.Context, f *runstate.Feature) (err error) {
	if f.Journal.Totals().Run != nil && f.Branch.Tip() != "" {
		return nil
	}
	run := journal.Run{Branch: f.Branch.Name()}
	if run.From, err = f.Repo.Branch(ctx); err != nil {
		return err
	}
	if run.Base, err = f.Repo.Resolve(ctx, "HEAD"); err != nil {
		return err
	}
	if run.From == run.Branch {
		return branch.CheckedOut(run.Branch)
	}
	if err := f.Journal.Append(journal.BranchChosen(run)); err != nil || f.Branch.Tip() != "" {
		return err
	}
	return f.Branch.Move(ctx, "", run.Base)
}

func (r *run) workspace(name string) *workspace.Workspace {
	policy := workspace.Policy{Config: r.feature.Source.Config, IsManifest: toolchain.IsSetting, Owner: r.lock.owner, Started: r.lock.started, Sandbox: r.sandbox}
	policy.Branch, policy.Approved, policy.Secrets = r.feature.Journal.Totals().Run.From, r.approved, r.feature.Secrets()
	if r.holdout != nil {
		policy.Hidden = r.holdout.dir
	}
	return workspace.Manage(r.feature.Repo, filepath.Join(r.lock.scratch, name), policy)
}

func (r *run) gate(in gate.Workspace) gate.Gate {
	g := r.gates
	g.Repo, g.Workspace = r.feature.Repo, in
	return g
}

// worker returns the nth, which has one workspace for agents and another for the gate.
func (r *run) worker(n int) worker {
	forAgents := r.workspace("agent" + strconv.Itoa(n))
	forAgents.Policy.ForAgents = true
	return worker{
		feature: r.feature, opts: r.opts, job: r.job, checkCaps: r.agents.checkCaps, queue: r.queue, report: r.reporter.update,
		runner: attempt.Runner{
			Repo: r.feature.Repo, Plan: r.feature.Plan, Agents: r.agents.forCall, Report: r.reporter.update,
			Workspace: forAgents, Gate: r.gate(r.workspace("gate" + strconv.Itoa(n))),
		},
	}
}
