package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
)

// worker takes one unit at a time a step on, and records what came of that.
type worker struct {
	feature   *runstate.Feature
	opts      Options
	job       func(*work.Unit) attempt.Job
	checkCaps func() error
	runner    attempt.Runner
	queue     *mergeQueue
	report    progress.Func
	// isUnconfined says that the work comes from outside any sandbox, wherever it is judged.
	isUnconfined bool
}

func (w worker) step(ctx context.Context, u *work.Unit) error {
	f := w.feature
	h := f.History(u)
	if err := f.CheckStillApproved(ctx); err != nil {
		return err
	}
	switch state.Next(u.Kind, h, f.Branch.Tip(), w.opts.Attempts) {
	case state.Land:
		return w.queue.landKept(ctx, w.runner.Gate, u)
	case state.GiveUp:
		w.report.Say(u.ID, progress.Failed, fmt.Sprintf("failed; attempts: %d", h.Failures))
		if h.OnlyReviewed() != nil {
			w.report.Say(u.ID, progress.Warning, "its work is green, and only a reviewer objects; to take it all the same: specvise accept "+suggest.ShellWord(f.Path)+" "+suggest.ShellWord(u.ID))
		}
		return f.Record(u, journal.Failed())
	}
	r, err := resume(ctx, f, u, w.job(u))
	if err != nil {
		return err
	}
	if r.job.Tree != "" {
		w.report.Say(u.ID, progress.Prepare, fmt.Sprintf("going on with the finished work of attempt %d", r.job.Number))
	} else if err := w.checkCaps(); err != nil {
		return err
	}
	w.runner.Reached = func(tree string, c result.Checkpoint) error { return r.checkpointer.checkpoint(ctx, tree, c) }
	return w.attempt(ctx, u, r, func(o attempt.Outcome) error { return w.sendBack(ctx, u, r, o) })
}

// attempt runs a job, and lands its work if it passes. Whatever cuts it short costs no attempt.
func (w worker) attempt(ctx context.Context, u *work.Unit, r resumed, notPassed func(attempt.Outcome) error) error {
	f, job := w.feature, r.job
	isConfined := w.runner.Workspace.Policy.Sandbox.IsFull() && !w.isUnconfined
	if err := f.Record(u, journal.Started(job.Number, w.runner.Workspace.Home(), job.Base, isConfined)); err != nil {
		return err
	}
	log := f.Dir.OpenLog(u.ID, job.Number, "checks")
	defer log.Close()
	w.runner.Gate.Log = log
	w.runner.Established = func(b result.Baseline) error { return w.keepBaseline(ctx, u, b) }
	w.runner.Drafted = func(tree string) error {
		_, err := r.checkpointer.keep(ctx, tree)
		return err
	}
	w.runner.Implementing = func() error { return f.Record(u, journal.Implementing()) }
	o, err := w.runner.Run(ctx, job)
	if err == nil && o.Ending == attempt.Passed {
		o.Result.IsConfined = !f.History(u).WasUnconfined
		err = w.deliver(ctx, u, r, o)
	} else if err == nil {
		err = notPassed(o)
	}
	if err != nil && f.History(u).Active != nil {
		// If this fails too, the next run finds the attempt unfinished and does the same.
		_ = closeInterrupted(context.WithoutCancel(ctx), f, u, w.runner.Workspace.Collect)
	}
	return err
}

func (w worker) keepBaseline(ctx context.Context, u *work.Unit, b result.Baseline) error {
	if b.Oracle != nil {
		if err := w.feature.Repo.SetRef(ctx, w.feature.Dir.WorkRef(u.ID)+"-oracle", b.Oracle.Commit); err != nil {
			return err
		}
	}
	return w.feature.Record(u, journal.Established(b))
}

// sendBack records an attempt that was refused, or that needs a person.
func (w worker) sendBack(ctx context.Context, u *work.Unit, r resumed, o attempt.Outcome) error {
	buildOn, err := r.checkpointer.setAside(ctx, o, r.job.BuildOn)
	if err != nil {
		return err
	}
	if r.isMerged && (o.Stage == gate.GreenStage || o.Stage == gate.GuardStage) { // not the task's fault, so it costs no attempt
		problem := strings.Join(o.Findings, "\n")
		w.report.Say(u.ID, progress.Warning, "its work does not pass on the new tip: "+problem)
		return w.feature.Record(u, journal.Unfinished(cmp.Or(buildOn, r.job.BuildOn), "Other tasks landed first, and together with their work: "+problem))
	}
	step, event := progress.Refused, journal.Rejected(journal.Refusal{Stage: o.Stage, Findings: o.Findings, BuildOn: buildOn, Result: &o.Result})
	switch o.Ending {
	case attempt.Asked:
		step, event = progress.Waiting, journal.Asked(o.Findings, buildOn)
	case attempt.Obstructed:
		step, event = progress.Waiting, journal.Obstructed(o.Findings[0], buildOn)
	}
	w.report.Say(u.ID, step, strings.Join(o.Findings, "\n"))
	if err := w.feature.Record(u, event); err != nil {
		return err
	}
	advice, warning := state.Diagnose(u.ID, w.feature.History(u))
	if advice == "" || slices.ContainsFunc(w.feature.Journal.Totals().Warnings, func(earlier string) bool { return strings.HasPrefix(earlier, u.ID+" ") }) {
		return nil
	}
	w.report.Say(u.ID, progress.Warning, advice)
	return w.feature.Journal.Append(journal.Warned(warning))
}

// deliver lands work that has passed, or holds it for a person.
func (w worker) deliver(ctx context.Context, u *work.Unit, r resumed, o attempt.Outcome) error {
	for _, c := range o.Result.Changes {
		w.report.Say(u.ID, progress.Warning, "behaviour change: "+c.String())
	}
	for _, warning := range o.Result.Warnings {
		w.report.Say(u.ID, progress.Warning, warning)
	}
	passed := passedWork{unit: u, base: r.job.Base, tree: o.Tree, result: o.Result}
	if !w.opts.Pause {
		return w.queue.land(ctx, w.runner.Gate, passed)
	}
	commit, err := r.checkpointer.keep(ctx, o.Tree)
	if err == nil {
		err = w.feature.Record(u, journal.Paused(journal.Work{Commit: commit, Base: r.job.Base, Result: &o.Result}))
	}
	if err != nil || w.opts.Decide == nil {
		if w.feature.Pinned == "" {
			w.report.Say(u.ID, progress.Waiting, "passed, and waits to be accepted")
		}
		return err
	}
	return w.queue.landIfWanted(ctx, w.runner.Gate, passed, r.job.ApprovedFiles, w.opts.Decide)
}
