package run

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
)

// mergeQueue puts work on the branch, one task at a time.
type mergeQueue struct {
	feature  *runstate.Feature
	reporter *reporter
	files    approval.Files
	recheck  func(g gate.Gate, base string, checks, keeps []string) recheck

	landing, deciding sync.Mutex
	landed            atomic.Int32
	// stopped is set once a person has said that no further task is to start.
	stopped atomic.Bool
}

// passedWork is a tree that passed on a base.
type passedWork struct {
	unit       *work.Unit
	base, tree string
	result     result.Result
}

// landIfWanted asks a person about work that is paused.
func (l *mergeQueue) landIfWanted(ctx context.Context, g gate.Gate, p passedWork, own approval.Files, decide func(report.TaskReport, string) (Decision, error)) error {
	f := l.feature
	diff, err := brief.Diff(ctx, f.Repo, p.base, p.tree, own.Paths)
	if err != nil {
		return err
	}
	l.deciding.Lock()
	decision, err := decide(report.Of(f).Task(p.unit, f.StatusOf(p.unit)), diff)
	l.deciding.Unlock()
	if decision.Stop {
		l.stopped.Store(true)
	}
	switch {
	case err != nil, decision.Stop && !decision.Accept:
		return err
	case decision.Accept:
		return l.land(ctx, g, p)
	case decision.Change != "":
		return f.Record(p.unit, journal.Retried(decision.Change))
	}
	return f.Record(p.unit, journal.Skipped())
}

// landAccepted lands paused work, or ticks a manual task.
func (l *mergeQueue) landAccepted(ctx context.Context, g gate.Gate, u *work.Unit) (err error) {
	f := l.feature
	p := passedWork{unit: u, base: f.Branch.Tip(), result: result.Result{Evidence: result.NoEvidence}}
	commit := p.base
	if paused := f.History(u).Paused(); paused != nil && paused.Result != nil {
		commit, p.base, p.result = paused.Commit, paused.Base, *paused.Result
	}
	if p.tree, err = f.Repo.Resolve(ctx, commit+"^{tree}"); err != nil {
		return err
	} else if p.tree == "" {
		return f.Record(u, journal.Interrupted("")) // its ref was deleted, so it is built again
	}
	return l.land(ctx, g, p)
}

// land uses the gate only if the tip has moved since the work began.
func (l *mergeQueue) land(ctx context.Context, g gate.Gate, p passedWork) error {
	l.landing.Lock()
	defer l.landing.Unlock()
	f := l.feature
	if err := f.CheckStillApproved(ctx); err != nil {
		return err
	}
	tip := f.Branch.Tip()
	if tip != p.base {
		tree, problem, err := l.rebase(ctx, g, p, tip)
		if err != nil {
			return err
		}
		if problem != "" { // not the task's fault, so it costs no attempt
			progress.Func(l.reporter.update).Say(p.unit.ID, progress.Warning, "starting again on the new tip: "+problem)
			return f.Record(p.unit, journal.Interrupted("Its work passed, but other tasks landed first: "+problem))
		}
		p.tree = tree
	}
	commit, err := f.Branch.Commit(ctx, p.unit, p.tree, l.work(p.unit, &p.result))
	if err != nil {
		return err
	}
	g.Seen.Landed(commit, p.tree)
	// The journal goes first: a result without a commit is harmless, but not the other way round.
	landing := journal.Work{Commit: commit, Base: tip, Result: &p.result}
	if err := f.Record(p.unit, journal.Passed(landing)); err != nil {
		return err
	}
	return l.advance(ctx, p.unit, landing)
}

// rebase merges the work onto a tip that has moved, and checks it again with all that landed meanwhile.
func (l *mergeQueue) rebase(ctx context.Context, g gate.Gate, p passedWork, tip string) (tree, problem string, err error) {
	f := l.feature
	commit, err := f.Repo.Commit(ctx, p.tree, "Work to merge\n", false, p.base)
	if err != nil {
		return "", "", err
	}
	tree, conflicts, err := f.Repo.Merge(ctx, tip, commit)
	if err != nil || len(conflicts) > 0 {
		return "", "it conflicts with them in " + strings.Join(conflicts, ", "), err
	}
	// The spec may have been amended since the work passed.
	v, err := g.Guard(ctx, gate.Input{From: tip, Tree: tree, ApprovedFiles: l.files, Protect: f.Source.Feature.Protected(), Unlock: p.unit.Unlock})
	if err != nil || len(v.Findings) > 0 {
		return tree, strings.Join(v.Findings, "\n"), err
	}
	since, err := f.Repo.Run(ctx, "rev-list", p.base+".."+tip)
	if err != nil {
		return "", "", err
	}
	keeps := keepsFor(f, p.unit).For(p.result.Files)
	for _, done := range f.Branch.Done() {
		if commits := f.Branch.Commits(done); len(commits) > 0 && strings.Contains(since, commits[0]) {
			keeps = slices.Concat(keeps, done.Checks(), done.Keeps)
		}
	}
	broken, err := l.recheck(g, tip, p.unit.Checks(), keeps).on(ctx, tree)
	if broken != nil {
		return tree, broken.why, nil
	}
	return tree, "", err
}

// work counts only the attempts that cost one, so that the record does not depend on interruptions.
func (l *mergeQueue) work(u *work.Unit, r *result.Result) branch.Work {
	return branch.Work{Result: r, Attempts: len(l.feature.History(u).Refusals) + 1, Fixes: fixTitle(l.feature, u)}
}

// finish saves paid work that had passed when its run was stopped, unless its commit or its place is gone.
func (l *mergeQueue) finish(ctx context.Context, u *work.Unit, w journal.Work) (bool, error) {
	l.landing.Lock()
	defer l.landing.Unlock()
	commit, err := l.feature.Repo.Resolve(ctx, w.Commit+"^{commit}")
	if err != nil || commit == "" || w.Base != l.feature.Branch.Tip() {
		return false, err
	}
	return true, l.advance(ctx, u, w)
}

func (l *mergeQueue) advance(ctx context.Context, u *work.Unit, w journal.Work) error {
	evidence := w.Result.Evidence
	if err := l.feature.Branch.Land(ctx, u, w.Base, w.Commit, l.work(u, w.Result)); err != nil {
		return err
	}
	l.landed.Add(1)
	l.reporter.landed(report.Of(l.feature).Task(u, state.Task{Status: state.Done, Evidence: evidence}), "landed as "+w.Commit[:8]+", evidence: "+string(evidence))
	return nil
}
