package executor

import (
	"context"
	"slices"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
)

type finished struct {
	desk *desk
	unit *work.Unit
	err  error
}

// schedule keeps every desk busy for as long as a task is ready, and then examines the whole.
func (r *run) schedule(ctx context.Context) error {
	if err := r.checkOnly(); err != nil {
		return err
	}
	first := r.newDesk(1)
	if r.next(nil) != nil {
		if err := r.preflight(ctx, first); err != nil {
			return err
		}
	}
	desks := []*desk{first}
	for n := 2; n <= min(r.opts.Jobs, len(r.plan.Units)); n++ {
		desks = append(desks, r.newDesk(n))
	}
	for {
		if err := r.drain(ctx, desks); err != nil || r.stopping.Load() {
			return err
		}
		// An examination may send tasks back.
		if err := r.examine(ctx, first, r.next(nil) == nil); err != nil {
			return err
		}
		if r.next(nil) == nil {
			return r.runHoldout(ctx)
		}
	}
}

// drain works until nothing is ready or an examination is due, and returns once all desks are idle.
func (r *run) drain(ctx context.Context, desks []*desk) (failure error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	idle, busy, results := slices.Clone(desks), map[*work.Unit]bool{}, make(chan finished)
	for due := false; ; {
		for failure == nil && !due && len(idle) > 0 && !r.stopping.Load() {
			u := r.next(busy)
			if u == nil {
				break
			}
			d := idle[0]
			idle, busy[u] = idle[1:], true
			go func() { results <- finished{d, u, r.work(ctx, d, u)} }()
		}
		if len(busy) == 0 {
			return failure
		}
		done := <-results
		delete(busy, done.unit)
		idle = append([]*desk{done.desk}, idle...)
		// A limit lets paid work finish. Anything else, such as a bad login, would only waste it.
		if failure = firstError(failure, done.err); done.err != nil && fault.KindOf(done.err) != fault.Waiting {
			cancel()
		}
		due = due || r.isExaminationDue()
	}
}

// next returns the first ready unit that shares no file with those at work.
func (r *run) next(busy map[*work.Unit]bool) *work.Unit {
	_ = r.journal.Refresh() // a person may have answered meanwhile; a real fault shows on the next append
	for i, t := range r.taskStatuses(false) {
		u := r.plan.Units[i]
		if !t.Ready || busy[u] || r.only != nil && u != r.only {
			continue
		}
		clashes := false
		for other := range busy {
			clashes = clashes || slices.ContainsFunc(u.Files, func(file string) bool { return slices.Contains(other.Files, file) })
		}
		if !clashes {
			return u
		}
	}
	return nil
}

// checkOnly says why the one task that was asked for cannot start.
func (r *run) checkOnly() error {
	if r.only == nil {
		return nil
	}
	if t := r.statusOf(r.only); !t.Ready && (t.Status == Todo || t.Status == Stale) {
		return fault.At(r.feature.Path, 0, t.ID+" is not ready: it "+t.Reason, "run that first, or leave out --task").WithKind(fault.Waiting)
	}
	return nil
}

func (s *session) statusOf(u *work.Unit) TaskStatus {
	return s.taskStatuses(s.isRunning())[slices.Index(s.plan.Units, u)]
}
