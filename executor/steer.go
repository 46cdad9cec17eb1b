package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/work"
)

// steer opens one task for a change that is only a line in the journal. A run in progress picks it up.
func steer(ctx context.Context, path, task, verb string, from ...State) (*session, *work.Unit, TaskStatus, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, nil, TaskStatus{}, err
	}
	u, err := s.plan.Unit(task)
	if err != nil {
		return nil, nil, TaskStatus{}, err
	}
	t := s.statusOf(u)
	if !slices.Contains(from, t.Status) {
		err = fault.At(s.feature.Path, 0, "there is nothing to "+verb+": "+u.ID+" is "+string(t.Status), "`specvise status "+suggest.ShellWord(path)+"` says what each task waits for")
	}
	return s, u, t, err
}

// Answer replies to a task's question. The next run gives the answer to a fresh agent.
func Answer(ctx context.Context, path, task, text string) error {
	s, u, t, err := steer(ctx, path, task, "answer", Waiting)
	switch {
	case err != nil:
		return err
	case t.Awaits != "answer":
		return fault.New(u.ID+" has asked nothing; it "+t.Reason, "use `specvise "+t.Awaits+"`")
	case strings.TrimSpace(text) == "":
		return fault.New("the answer is empty", "say what the agent is to do")
	}
	return s.record(u, journal.Event{Type: journal.Answered, Text: "Asked: " + strings.Join(s.history(u).Wait.Findings, " ") + "\nAnswer: " + text})
}

// Skip rejects a task. What names it in Needs: is then blocked, and the rest goes on without it.
func Skip(ctx context.Context, path, task string) error {
	s, u, _, err := steer(ctx, path, task, "skip", Todo, Waiting, Failed, Blocked, Stale, Skipped)
	if err == nil && s.currentTip() == "" {
		// The skip belongs to a branch, and making one later would forget it.
		err = s.onBranch(ctx, func(*run) error { return nil })
		err = firstError(err, s.journal.Refresh())
	}
	if err != nil {
		return err
	}
	return s.record(u, journal.Event{Type: journal.Skipped})
}

// Retry gives a task a fresh set of attempts, with a note for its agent. One that is done is reopened.
func Retry(ctx context.Context, path, task, note string) error {
	s, u, t, err := steer(ctx, path, task, "retry", Todo, Waiting, Failed, Blocked, Stale, Skipped, Done)
	if err == nil && (t.Status == Done || s.currentTip() == "") {
		err = s.onBranch(ctx, func(r *run) error {
			if t.Status != Done {
				return nil
			}
			return r.reopen(ctx, u)
		})
		err = firstError(err, s.journal.Refresh())
	}
	if err != nil {
		return err
	}
	return s.record(u, journal.Event{Type: journal.Retried, Text: note})
}

// Rollback reverts a task and the tasks that build on it, in a new commit, and returns their ids.
func Rollback(ctx context.Context, path, task string) (ids []string, err error) {
	s, u, _, err := steer(ctx, path, task, "roll back", Done, Stale, Todo, Failed, Skipped)
	if err != nil {
		return nil, err
	}
	if len(s.commitsOf(u)) == 0 {
		return nil, fault.At(s.feature.Path, 0, "there is nothing to roll back: no commit of "+u.ID+" is on the branch", "`specvise status "+suggest.ShellWord(path)+"` says what has landed")
	}
	err = s.onBranch(ctx, func(r *run) (err error) {
		units := r.withDependants(u)
		if err := r.revert(ctx, units); err != nil {
			return err
		}
		for _, reverted := range units {
			ids, err = append(ids, reverted.ID), firstError(err, r.record(reverted, journal.Event{Type: journal.Reverted}))
		}
		return err
	})
	return ids, err
}

// onBranch does work that moves the branch but runs no command, and so needs no trust.
func (s *session) onBranch(ctx context.Context, work func(*run) error) error {
	r, err := s.forRun(ctx, Options{})
	if err == nil {
		_, err = r.hold(ctx, func(context.Context) error { return work(r) })
	}
	return err
}

// Accept lands a task that is paused, or ticks a manual one. It runs no command: paused work whose
// base has moved must pass its checks again, so it is marked as accepted and the next run lands it.
func Accept(ctx context.Context, path, task string) (landed bool, err error) {
	s, u, t, err := steer(ctx, path, task, "accept", Waiting, Done)
	if err != nil || t.Status == Done {
		return err == nil, err
	}
	if t.Awaits != "accept" {
		return false, fault.New(u.ID+" has nothing to accept; it "+t.Reason, "use `specvise "+t.Awaits+"`")
	}
	if paused := s.history(u).Wait; s.isRunning() || paused != nil && paused.Text != s.currentTip() {
		return false, s.record(u, journal.Event{Type: journal.Accepted})
	}
	err = s.onBranch(ctx, func(r *run) error {
		if paused := r.history(u).Wait; paused != nil && paused.Text != r.currentTip() {
			return r.record(u, journal.Event{Type: journal.Accepted})
		}
		return r.landAccepted(ctx, nil, u)
	})
	if state, _ := s.progress(u); err != nil || state == Done || s.history(u).Accepted {
		return state == Done, err
	}
	return false, fault.New("the paused work of "+u.ID+" is no longer in the repository", "run `specvise run "+suggest.ShellWord(path)+"` to build it again").WithKind(fault.Waiting)
}

// landAccepted needs a desk only if the tip has moved since the work was paused.
func (r *run) landAccepted(ctx context.Context, d *desk, u *work.Unit) (err error) {
	a := r.newAttempt(d, u)
	work := a.base
	if paused := r.history(u).Wait; paused != nil && paused.Result != nil {
		work, a.base, a.result = paused.Commit, paused.Text, *paused.Result
	}
	if a.tree, err = r.repo.Resolve(ctx, work+"^{tree}"); err != nil || a.tree == "" {
		return firstError(err, r.record(u, journal.Event{Type: journal.Interrupted})) // its ref was deleted, so it is built again
	}
	return a.land(ctx)
}
