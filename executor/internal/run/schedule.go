package run

import (
	"cmp"
	"context"
	"slices"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
)

// scheduler hands ready tasks to workers.
type scheduler struct {
	feature *runstate.Feature
	only    *work.Unit
	workers []worker
	// isStopped and isSweepDue each say that no further task is to start for now.
	isStopped, isSweepDue func() bool
}

// schedule keeps every worker busy for as long as a task is ready, and then examines the whole.
func schedule(ctx context.Context, r *run) error {
	f := r.feature
	if err := checkCanStart(f, r.only); err != nil {
		return err
	}
	s := scheduler{feature: f, only: r.only, isStopped: r.queue.stopped.Load, isSweepDue: r.isSweepDue}
	for n := range max(1, min(r.opts.Jobs, len(f.Plan.Units))) {
		s.workers = append(s.workers, r.worker(n+1))
	}
	first := s.workers[0].runner
	if s.next(nil) != nil {
		if err := preflight(ctx, f, first); err != nil {
			return err
		}
		if err := r.warnIfMovedOn(ctx); err != nil {
			return err
		}
	}
	for {
		if err := s.drain(ctx); err != nil || s.isStopped() {
			return err
		}
		// Either may send tasks back. No agent is at work meanwhile.
		isClean, err := true, error(nil)
		if s.next(nil) == nil {
			isClean, err = r.sweepLast(ctx, &first.Gate)
		} else if r.isSweepDue() {
			isClean, err = r.sweep(ctx, first.Gate, "sweep ", nil)
		}
		if err == nil && isClean {
			err = r.reviewLast(ctx, first)
		}
		if err != nil {
			return err
		}
		if s.next(nil) == nil {
			if err := runHoldout(ctx, r); err != nil {
				return err
			}
			return r.tryMerge(ctx)
		}
	}
}

// drain works until nothing is ready or a sweep is due, and returns once all workers are idle.
func (s scheduler) drain(ctx context.Context) (failure error) {
	type finished struct {
		worker worker
		unit   *work.Unit
		err    error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	idle, busy, results := slices.Clone(s.workers), []*work.Unit{}, make(chan finished)
	for due := false; ; {
		for failure == nil && !due && len(idle) > 0 && !s.isStopped() {
			u := s.next(busy)
			if u == nil {
				break
			}
			w := idle[0]
			idle, busy = idle[1:], append(busy, u)
			go func() { results <- finished{w, u, w.step(ctx, u)} }()
		}
		if len(busy) == 0 {
			return failure
		}
		done := <-results
		busy = slices.DeleteFunc(busy, func(u *work.Unit) bool { return u == done.unit })
		idle, failure = append([]worker{done.worker}, idle...), cmp.Or(failure, done.err)
		// A limit lets paid work finish. Anything else, such as a bad login, would only waste it.
		if done.err != nil && fault.KindOf(done.err) != fault.Waiting {
			cancel()
		}
		due = due || s.isSweepDue()
	}
}

// next returns the first ready unit that shares no file with those at work.
func (s scheduler) next(busy []*work.Unit) *work.Unit {
	_ = s.feature.Journal.Refresh() // a person may have answered meanwhile; a real fault shows on the next append
	isTaken := func(file string) bool {
		return slices.ContainsFunc(busy, func(other *work.Unit) bool { return slices.Contains(other.Files, file) })
	}
	for i, t := range s.feature.Statuses(false) {
		if u := s.feature.Plan.Units[i]; t.Ready && (s.only == nil || u == s.only) && !slices.Contains(busy, u) && !slices.ContainsFunc(u.Files, isTaken) {
			return u
		}
	}
	return nil
}

// checkCanStart says why the one task that was asked for cannot, if there is one.
func checkCanStart(f *runstate.Feature, only *work.Unit) error {
	if only == nil {
		return nil
	}
	if t := f.StatusOf(only); !t.Ready && (t.Status == state.Todo || t.Status == state.Stale) {
		return fault.At(f.Source.Feature.Path, 0, t.ID+" is not ready: it "+t.Reason, "run that first, or leave out --task").WithKind(fault.Waiting)
	}
	return nil
}
