package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/run"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
)

// steer opens one task for a move. Most are only a line in the journal, which a run in progress picks up.
func steer(ctx context.Context, path, task string, move state.Move) (*runstate.Feature, *work.Unit, TaskStatus, error) {
	f, u, err := runstate.OpenTask(ctx, path, task)
	if err != nil {
		return nil, nil, TaskStatus{}, err
	}
	t := f.StatusOf(u)
	if !state.Allows(t.Status, move) {
		err = f.Fault("there is nothing to "+move+": "+u.ID+" is "+string(t.Status), "COMMAND says what each task waits for", "status")
	}
	return f, u, t, err
}

// decide records a person's move. Where tasks are dispatched it also goes into the record, which is all that other machines see.
func decide(ctx context.Context, f *runstate.Feature, u *work.Unit, e journal.Event) error {
	hasRun := f.Branch.Tip() != "" && f.Journal.Totals().Run != nil // a move belongs to a run, and starting one later would forget it
	if hasRun && (!f.Branch.IsDispatched() || f.IsRunning() && f.Branch.Notes(u).Open == nil) {
		return f.Record(u, e)
	}
	return run.OnBranch(ctx, f, func(run.Session) error {
		h, notes := f.History(u).After(e), f.Branch.Notes(u)
		if err := f.Record(u, e); err != nil || !f.Branch.IsDispatched() {
			return err
		}
		notes.Open = &record.Open{Hash: u.Hash, Skipped: h.Skipped, Findings: h.Findings, Guidance: h.Guidance, Work: h.BuildOn}
		f.Branch.Note(u, notes)
		return f.Branch.Save(ctx, "Record a decision on "+u.ID)
	})
}

// Answer replies to a task's question. The next run gives the answer to a fresh agent.
func Answer(ctx context.Context, path, task, text string) error {
	f, u, t, err := steer(ctx, path, task, state.Answer)
	switch {
	case err != nil:
		return err
	case t.Awaits != state.Answer:
		return fault.New(u.ID+" has asked nothing; it "+t.Reason, "use `specvise "+t.Awaits+"`")
	case strings.TrimSpace(text) == "":
		return fault.New("the answer is empty", "say what the agent is to do")
	}
	return decide(ctx, f, u, journal.Answered("Asked: "+strings.Join(f.History(u).Wait.Questions, " ")+"\nAnswer: "+f.Secrets().Mask(text)))
}

// Skip rejects a task. What names it in Needs: is then blocked, and the rest goes on without it.
func Skip(ctx context.Context, path, task string) error {
	f, u, _, err := steer(ctx, path, task, state.Skip)
	if err != nil {
		return err
	}
	return decide(ctx, f, u, journal.Skipped())
}

// Retry gives a task a fresh set of attempts, with a note for its agent. One that is done is reopened.
func Retry(ctx context.Context, path, task, note string) error {
	f, u, t, err := steer(ctx, path, task, state.Retry)
	if err == nil && t.Status == Done {
		err = run.OnBranch(ctx, f, func(run.Session) error { return f.Branch.Reopen(ctx, u) })
	}
	if err != nil {
		return err
	}
	return decide(ctx, f, u, journal.Retried(f.Secrets().Mask(note)))
}

// RewriteTests is [Retry] for a task whose oracle got it wrong. Its frozen tests are thrown out, and the
// next run with an oracle has them written again, with the note and any dispute in mind.
func RewriteTests(ctx context.Context, path, task, note string) error {
	f, u, t, err := steer(ctx, path, task, state.Retry)
	if err != nil {
		return err
	}
	h := f.History(u)
	if h.Baseline.Oracle == nil || t.Status == Done {
		return f.Fault(u.ID+" has no frozen tests that have yet to land", "leave out --rewrite-tests, or first take its work out with COMMAND "+suggest.ShellWord(u.ID), "rollback")
	}
	if h.Wait != nil {
		note = strings.TrimSpace("The oracle's first tests were thrown out. " + strings.Join(h.Wait.Questions, " ") + "\n" + note)
	}
	if err := f.Record(u, journal.Thawed()); err != nil {
		return err
	}
	return f.Record(u, journal.Retried(f.Secrets().Mask(note)))
}

// Rollback reverts a task and the tasks that build on it, in a new commit, and returns their ids.
func Rollback(ctx context.Context, path, task string) (ids []string, err error) {
	f, u, _, err := steer(ctx, path, task, state.RollBack)
	if err != nil {
		return nil, err
	}
	if len(f.Branch.Commits(u)) == 0 {
		return nil, f.Fault("there is nothing to roll back: no commit of "+u.ID+" is on the branch", "COMMAND says what has landed", "status")
	}
	err = run.OnBranch(ctx, f, func(r run.Session) error {
		units, err := r.Revert(ctx, u)
		if err != nil {
			return err
		}
		for _, reverted := range units {
			if err := f.Record(reverted, journal.Reverted()); err != nil {
				return err
			}
			ids = append(ids, reverted.ID)
		}
		return nil
	})
	return ids, err
}

// overrule makes green work that only a reviewer refused wait to be accepted. The objections stay on record.
func overrule(ctx context.Context, path, task string) error {
	f, u, err := runstate.OpenTask(ctx, path, task)
	if err != nil || f.Branch.IsDone(u) || f.History(u).OnlyReviewed() == nil {
		return err
	}
	refusal := f.History(u).OnlyReviewed()
	base, err := f.Repo.Run(ctx, "merge-base", refusal.BuildOn, f.Branch.Tip())
	if err == nil {
		err = f.Record(u, journal.Retried(""))
	}
	if err != nil {
		return err
	}
	known := *refusal.Result
	known.Criteria, known.Answers = slices.Clone(known.Criteria), append(slices.Clone(f.History(u).Guidance), "Accepted, although "+strings.Join(refusal.Findings, "; "))
	for i := range known.Criteria {
		c := &known.Criteria[i]
		if c.Tests, c.Edit = nil, nil; c.IsGap() {
			c.Evidence, known.Evidence = NoEvidence, NoEvidence
		}
	}
	return f.Record(u, journal.Paused(journal.Work{Commit: refusal.BuildOn, Base: base, Result: &known}))
}

// Accept lands a task that is paused or that only a reviewer refused, or ticks a manual one. It runs no command: paused work whose
// base has moved must pass its checks again, so it is marked as accepted and the next run lands it.
func Accept(ctx context.Context, path, task string) (landed bool, err error) {
	if err := overrule(ctx, path, task); err != nil {
		return false, err
	}
	f, u, t, err := steer(ctx, path, task, state.Accept)
	if (t.Status == Todo || t.Status == Stale) && f.Branch.Tip() != "" && f.History(u).Accepted {
		return false, nil // it is accepted already, and waits for a run
	}
	if err != nil || t.Status == Done {
		return err == nil, err
	}
	if t.Awaits != state.Accept {
		return false, fault.New(u.ID+" has nothing to accept; it "+t.Reason, "use `specvise "+t.Awaits+"`")
	}
	hasMoved := func() bool {
		paused := f.History(u).Paused()
		return paused != nil && paused.Base != f.Branch.Tip()
	}
	if f.IsRunning() || hasMoved() {
		return false, f.Record(u, journal.Accepted())
	}
	err = run.OnBranch(ctx, f, func(r run.Session) error {
		if hasMoved() {
			return f.Record(u, journal.Accepted())
		}
		return r.LandAccepted(ctx, u)
	})
	if err != nil || f.Branch.IsDone(u) || f.History(u).Accepted {
		return f.Branch.IsDone(u), err
	}
	return false, fault.New("the paused work of "+u.ID+" is no longer in the repository", "run `specvise run "+suggest.ShellWord(path)+"` to build it again").WithKind(fault.Waiting)
}
