package executor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/userdirs"
	"example.com/specvise/internal/workspace"
)

// tenure is one process's hold on a feature's run.
type tenure struct {
	*session
	owner   string // tags every process that it starts
	scratch string // holds its workspaces
	runLock *flock.Flock
	feed    feed
}

func (s *session) lockPath() string { return filepath.Join(s.dir, "run.lock") }

// isRunning asks the operating system, which frees the lock however its holder ends.
func (s *session) isRunning() bool {
	if s.journal.Holder() == nil {
		return false
	}
	probe := flock.New(s.lockPath())
	free, err := probe.TryRLock()
	_ = probe.Unlock()
	return err == nil && !free
}

// take locks the run for this process, and clears up after one that was killed.
func (t *tenure) take(ctx context.Context) error {
	if err := os.MkdirAll(t.dir, 0o755); err != nil {
		return fault.File(t.dir, err)
	}
	t.owner, t.runLock, t.feed.path = rand.Text(), flock.New(t.lockPath()), t.feedPath()
	// Long enough to outlast a status probe, and for a rival that has just won to write its name.
	brief, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if locked, err := t.runLock.TryLockContext(brief, 20*time.Millisecond); !locked {
		if errors.Is(err, context.DeadlineExceeded) {
			return t.heldByAnother()
		}
		return firstError(ctx.Err(), fault.File(t.lockPath(), err))
	}
	err := t.begin(ctx)
	if err != nil {
		_ = t.runLock.Unlock()
	}
	return err
}

func (t *tenure) begin(ctx context.Context) error {
	if err := t.journal.Refresh(); err != nil {
		return err
	}
	if err := t.recover(ctx); err != nil {
		return err
	}
	t.scratch = filepath.Join(userdirs.Cache(), "work", t.owner[:10])
	err := t.journal.Append(journal.Event{Type: journal.Opened, Owner: t.owner, Process: &proc.ID{PID: os.Getpid()}, Dir: t.scratch})
	if err != nil {
		return err
	}
	t.repo = t.repo.With(proc.Marker(t.owner))
	return t.readBranch(ctx) // another process may have moved it since the session was opened
}

func (s *session) heldByAnother() error {
	cause := "another run of this feature is in progress"
	if s.journal.Refresh() == nil {
		if h := s.journal.Holder(); h != nil && h.Process != nil {
			cause += fmt.Sprintf(" (process %d, since %s)", h.Process.PID, h.At.Local().Format(time.DateTime))
		}
	}
	return fault.At(s.feature.Path, 0, cause, "follow it with `specvise status "+suggest.ShellWord(s.path)+"`, or stop it first").WithKind(fault.Waiting)
}

// started notes a child, so that it can be ended if this process is killed.
func (t *tenure) started(id proc.ID) {
	// Without the note, the child is still found by its marker.
	_ = t.journal.Append(journal.Event{Type: journal.Process, Process: &id})
}

func (t *tenure) release() {
	// What cannot be cleared now is cleared by the next run, which sees no Closed event.
	if workspace.Remove(t.scratch) == nil {
		_ = t.journal.Append(journal.Event{Type: journal.Closed})
	}
	t.feed.close()
	_ = os.Remove(t.stopPath(t.owner))
	_ = t.runLock.Unlock()
}
