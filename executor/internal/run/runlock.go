package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/repo/workspace"
)

// runLock lets one process at a time work on a feature's branch.
type runLock struct {
	owner   string // tags every process that it starts
	scratch string // holds its workspaces
	file    *flock.Flock
	dir     rundir.Dir
	journal *journal.Journal
}

// lockRun takes the lock, clears up after a process that was killed, and reads the branch again.
func lockRun(ctx context.Context, f *runstate.Feature) (*runLock, error) {
	if err := os.MkdirAll(string(f.Dir), 0o755); err != nil {
		return nil, fault.File(string(f.Dir), err)
	}
	l := &runLock{owner: rand.Text(), file: flock.New(f.Dir.Lock()), dir: f.Dir, journal: f.Journal}
	l.scratch = workspace.ScratchOf(l.owner).Dir
	// Long enough to outlast a status probe, and for a rival that has just won to write its name.
	moment, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if locked, err := l.file.TryLockContext(moment, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) && !locked {
		return nil, lockedByAnother(f)
	} else if !locked {
		return nil, cmp.Or[error](ctx.Err(), fault.File(f.Dir.Lock(), err))
	}
	err := recoverRun(ctx, f)
	if err == nil {
		err = f.Journal.Append(journal.Opened(l.owner, l.scratch))
	}
	if err == nil {
		f.Repo = f.Repo.With(proc.Marker(l.owner))
		err = f.OpenBranch(ctx)
	}
	if err != nil {
		_ = l.file.Unlock()
	}
	return l, err
}

func lockedByAnother(f *runstate.Feature) error {
	cause := "another run of this feature is in progress"
	if f.Journal.Refresh() == nil {
		if p := f.Journal.Totals().Process; p != nil && p.PID != 0 {
			cause += fmt.Sprintf(" (process %d, since %s)", p.PID, p.Since.Local().Format(time.DateTime))
		}
	}
	return f.Fault(cause, "follow it with COMMAND, or stop it first", "status").WithKind(fault.Waiting)
}

// started notes a child, so that it can be ended if this process is killed.
func (l *runLock) started(id proc.ID) {
	_ = l.journal.Append(journal.Spawned(id)) // without the note, the child is still found by its marker
}

func (l *runLock) release(f *runstate.Feature) {
	holdsWork := slices.ContainsFunc(f.Plan.Units, func(u *work.Unit) bool {
		active := f.History(u).Active
		return active != nil && active.Implementing
	})
	if len(f.Source.Config.Services) > 0 {
		proc.EndSurvivors(l.owner, nil)
	}
	// What cannot be kept or cleared now is left to the next run, which sees no Closed event.
	if !holdsWork && workspace.Remove(l.scratch) == nil {
		_ = l.journal.Append(journal.Closed())
	}
	_ = os.Remove(l.dir.StopRequest(l.owner))
	_ = l.file.Unlock()
}

// Stop is that of package executor.
func Stop(ctx context.Context, path string) error {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return err
	}
	if !f.IsRunning() {
		return f.Fault("there is no run to stop", "COMMAND says where it stands", "status")
	}
	request := f.Dir.StopRequest(f.Journal.Totals().Process.Owner)
	if err := os.WriteFile(request, nil, 0o600); err != nil {
		return fault.File(request, err)
	}
	return nil
}

func (l *runLock) untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for !rundir.Exists(l.dir.StopRequest(l.owner)) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	}()
	return ctx, cancel
}
