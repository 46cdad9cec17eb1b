package run

import (
	"context"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/plan/work"
)

// Session is a hold on a feature's branch, for work that runs no command and so needs no trust.
type Session struct{ run *run }

// OnBranch takes the run lock, brings the branch up to the approval, and does some such work.
func OnBranch(ctx context.Context, f *runstate.Feature, work func(Session) error) error {
	r, err := newRun(ctx, f, Options{})
	if err == nil {
		_, err = r.locked(ctx, func(context.Context) error { return work(Session{r}) })
	}
	return err
}

// Revert takes out a unit and those that build on it, and returns them.
func (s Session) Revert(ctx context.Context, u *work.Unit) ([]*work.Unit, error) {
	return s.run.feature.Branch.Revert(ctx, u, s.run.files)
}

// LandAccepted lands paused work that builds on the tip, or ticks a manual task.
func (s Session) LandAccepted(ctx context.Context, u *work.Unit) error {
	return s.run.queue.landKept(ctx, s.run.gate(nil), u)
}
