package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/work"
)

// deliver lands work that has passed, or holds it for a person.
func (a *attempt) deliver(ctx context.Context) error {
	for _, warning := range a.result.Warnings {
		a.reportf(a.unit.ID, StepWarning, "%s", warning)
	}
	if !a.opts.Pause {
		return a.land(ctx)
	}
	commit, err := a.keepWork(ctx)
	if err == nil {
		err = a.record(a.unit, journal.Event{Type: journal.Paused, Commit: commit, Text: a.base, Result: &a.result})
	}
	if err != nil || a.opts.Decide == nil {
		a.reportf(a.unit.ID, StepWaiting, "passed, and waits to be accepted")
		return err
	}
	return a.decide(ctx)
}

func (a *attempt) decide(ctx context.Context) error {
	diff, err := a.diffForReview(ctx, a.base, a.tree)
	if err != nil {
		return err
	}
	a.deciding.Lock()
	decision, err := a.opts.Decide(a.taskReport(a.unit, a.statusOf(a.unit)), diff)
	a.deciding.Unlock()
	if decision.Stop {
		a.stopping.Store(true)
	}
	switch {
	case err != nil, decision.Stop && !decision.Accept:
		return err
	case decision.Accept:
		return a.land(ctx)
	case decision.Change != "":
		return a.record(a.unit, journal.Event{Type: journal.Retried, Text: decision.Change})
	}
	return a.record(a.unit, journal.Event{Type: journal.Skipped})
}

// land commits the attempt's tree on the tip, one task at a time.
func (a *attempt) land(ctx context.Context) error {
	a.landing.Lock()
	defer a.landing.Unlock()
	if err := a.pin(ctx); err != nil {
		return err
	}
	tip, tree := a.currentTip(), a.tree
	if tip != a.base {
		var problem string
		var err error
		if tree, problem, err = a.rebase(ctx, tip); err != nil {
			return err
		}
		if problem != "" { // not the task's fault, so it costs no attempt
			a.reportf(a.unit.ID, StepWarning, "starting again on the new tip: %s", problem)
			return a.record(a.unit, journal.Event{Type: journal.Interrupted, Text: "Its work passed, but was discarded because other tasks landed first: " + problem})
		}
	}
	tree, err := a.withTicks(ctx, tree, a.unit.Tasks, nil)
	if err != nil {
		return err
	}
	commit, err := a.repo.Commit(ctx, tree, a.commitMessage(a.unit, &a.result), a.sign, tip)
	if err != nil {
		return err
	}
	// The journal goes first: a result without a commit is harmless, but not the other way round.
	passed := journal.Event{Type: journal.Passed, Commit: commit, Text: tip, Result: &a.result}
	if err := a.record(a.unit, passed); err != nil {
		return err
	}
	return a.advance(ctx, a.unit, &passed)
}

// rebase merges the work onto a tip that has moved, and checks it again with all that landed meanwhile.
func (a *attempt) rebase(ctx context.Context, tip string) (tree, problem string, err error) {
	commit, err := a.repo.Commit(ctx, a.tree, "Work to merge\n", false, a.base)
	if err != nil {
		return "", "", err
	}
	tree, conflicts, err := a.repo.Merge(ctx, tip, commit)
	if err != nil || len(conflicts) > 0 {
		return "", "it conflicts with them in " + strings.Join(conflicts, ", "), err
	}
	since, err := a.repo.Run(ctx, "rev-list", a.base+".."+tip)
	if err != nil {
		return "", "", err
	}
	keeps := a.keeps(a.result.Files)
	for _, done := range a.doneUnits() {
		if commits := a.commitsOf(done); len(commits) > 0 && strings.Contains(since, commits[0]) {
			keeps = slices.Concat(keeps, done.Checks(), done.Keeps)
		}
	}
	var v gate.Verdict
	err = a.gate.Green(ctx, tip, tree, a.unit.Checks(), keeps, &v)
	return tree, strings.Join(v.Findings, "\n"), err
}

// advance moves the branch to the commit of a Passed event, whose Text is that commit's parent.
func (r *run) advance(ctx context.Context, u *work.Unit, passed *journal.Event) error {
	if err := r.moveBranch(ctx, passed.Text, passed.Commit); err != nil {
		return err
	}
	r.mu.Lock()
	for i, t := range u.Tasks {
		r.landed[t.ID] = landing{hash: u.TaskHashes[i], evidence: passed.Result.Evidence, commits: append([]string{passed.Commit}, r.landed[t.ID].commits...)}
	}
	r.done = nil
	r.mu.Unlock()
	r.sinceSweep.Add(1)
	acceptance := r.taskReport(u, TaskStatus{Status: Done, Evidence: Evidence(passed.Result.Evidence)})
	r.report(Event{Task: u.ID, Step: StepLanded, Text: "landed as " + passed.Commit[:8] + ", evidence: " + passed.Result.Evidence, Acceptance: &acceptance})
	return nil
}

// finishLanding saves paid work that had passed when its run was stopped.
func (r *run) finishLanding(ctx context.Context, u *work.Unit, passed *journal.Event) (bool, error) {
	r.landing.Lock()
	defer r.landing.Unlock()
	if passed == nil || passed.Result == nil || passed.Text != r.currentTip() {
		return false, nil
	}
	if commit, err := r.repo.Resolve(ctx, passed.Commit+"^{commit}"); err != nil || commit == "" {
		return false, err
	}
	return true, r.advance(ctx, u, passed)
}

func (s *session) commitsOf(u *work.Unit) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.landed[u.ID].commits
}
