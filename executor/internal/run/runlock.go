package executor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/userdirs"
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

// isRunning asks the operating system, which frees the lock however its process ends.
func isRunning(f *feature) bool {
	if f.journal.Totals().Process == nil {
		return false
	}
	probe := flock.New(f.dir.Lock())
	free, err := probe.TryRLock()
	_ = probe.Unlock()
	return err == nil && !free
}

// lockRun takes the lock, clears up after a process that was killed, and reads the branch again.
func lockRun(ctx context.Context, f *feature) (*runLock, error) {
	if err := os.MkdirAll(string(f.dir), 0o755); err != nil {
		return nil, fault.File(string(f.dir), err)
	}
	l := &runLock{owner: rand.Text(), file: flock.New(f.dir.Lock()), dir: f.dir, journal: f.journal}
	l.scratch = filepath.Join(userdirs.Cache(), "work", l.owner[:10])
	// Long enough to outlast a status probe, and for a rival that has just won to write its name.
	moment, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if locked, err := l.file.TryLockContext(moment, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) && !locked {
		return nil, lockedByAnother(f)
	} else if !locked {
		return nil, cmp.Or[error](ctx.Err(), fault.File(f.dir.Lock(), err))
	}
	err := recoverRun(ctx, f)
	if err == nil {
		err = f.journal.Append(journal.Opened(l.owner, l.scratch))
	}
	if err == nil {
		f.repo = f.repo.With(proc.Marker(l.owner))
		err = f.openBranch(ctx)
	}
	if err != nil {
		_ = l.file.Unlock()
	}
	return l, err
}

func lockedByAnother(f *feature) error {
	cause := "another run of this feature is in progress"
	if f.journal.Refresh() == nil {
		if p := f.journal.Totals().Process; p != nil && p.PID != 0 {
			cause += fmt.Sprintf(" (process %d, since %s)", p.PID, p.Since.Local().Format(time.DateTime))
		}
	}
	return f.fault(cause, "follow it with COMMAND, or stop it first", "status").WithKind(fault.Waiting)
}

// started notes a child, so that it can be ended if this process is killed.
func (l *runLock) started(id proc.ID) {
	_ = l.journal.Append(journal.Spawned(id)) // without the note, the child is still found by its marker
}

func (l *runLock) release(f *feature) {
	holdsWork := slices.ContainsFunc(f.plan.Units, func(u *work.Unit) bool {
		active := f.history(u).Active
		return active != nil && active.Implementing
	})
	// What cannot be kept or cleared now is left to the next run, which sees no Closed event.
	if !holdsWork && workspace.Remove(l.scratch) == nil {
		_ = l.journal.Append(journal.Closed())
	}
	_ = os.Remove(l.dir.StopRequest(l.owner))
	_ = l.file.Unlock()
}

// Stop asks the run of a feature to end as if it were interrupted, whichever process runs it. It
// does not wait for that.
func Stop(ctx context.Context, path string) error {
	f, err := open(ctx, path)
	if err != nil {
		return err
	}
	if !isRunning(f) {
		return f.fault("there is no run to stop", "COMMAND says where it stands", "status")
	}
	request := f.dir.StopRequest(f.journal.Totals().Process.Owner)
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
