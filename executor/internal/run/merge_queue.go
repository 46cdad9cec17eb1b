package run

import (
	"cmp"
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
	"example.com/specvise/spec"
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

// landKept lands work that was paused or whose landing was cut short, or ticks a manual task.
func (l *mergeQueue) landKept(ctx context.Context, g gate.Gate, u *work.Unit) (err error) {
	f, h := l.feature, l.feature.History(u)
	p := passedWork{unit: u, base: f.Branch.Tip(), result: result.Result{Evidence: result.NoEvidence}}
	commit := p.base
	if u.Kind == spec.ManualTask { // its tick goes on the tip as that is now
		h.Landing = nil
	}
	if kept := cmp.Or(h.Paused(), h.Landing); kept != nil && kept.Result != nil {
		commit, p.base, p.result = kept.Commit, kept.Base, *kept.Result
	}
	if p.tree, err = f.Repo.Resolve(ctx, commit+"^{tree}"); err != nil {
		return err
	} else if p.tree == "" {
		return f.Record(u, journal.Interrupted("")) // its commit is gone, so it is built again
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
	// Only the attempts that cost one count, so that the record does not depend on interruptions.
	w := branch.Work{Result: &p.result, Attempts: len(f.History(p.unit).Refusals) + 1, Fixes: fixTitle(f, p.unit)}
	commit, err := f.Branch.Commit(ctx, p.unit, p.tree, w)
	if err != nil {
		return err
	}
	g.Seen.Landed(commit, p.tree)
	// The journal goes first: a result without a commit is harmless, but not the other way round.
	if err := f.Record(p.unit, journal.Passed(journal.Work{Commit: commit, Base: tip, Result: &p.result})); err != nil {
		return err
	}
	if err := f.Branch.Land(ctx, p.unit, tip, commit, w); err != nil {
		return err
	}
	l.landed.Add(1)
	evidence := p.result.Evidence
	l.reporter.landed(report.Of(f).Task(p.unit, state.Task{Status: state.Done, Evidence: evidence}), "landed as "+commit[:8]+", evidence: "+string(evidence))
	return nil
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
	keeps := keepsFor(f, p.unit, f.Branch.Done(), p.result.Files)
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
