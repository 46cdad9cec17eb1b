package executor

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/suggest"
)

// Stop asks the run of a feature to end as if it were interrupted, whichever process runs it. It
// does not wait for that.
func Stop(ctx context.Context, path string) error {
	s, err := open(ctx, path)
	if err != nil {
		return err
	}
	if !s.isRunning() {
		return fault.At(s.feature.Path, 0, "there is no run to stop", "`specvise status "+suggest.ShellWord(path)+"` says where it stands")
	}
	request := s.stopPath(s.journal.Holder().Owner)
	if err := os.WriteFile(request, nil, 0o600); err != nil {
		return fault.File(request, err)
	}
	return nil
}

// stopPath is a file and not a signal, which could hit a stranger who has the pid by now, or a program that does more than this run.
func (s *session) stopPath(owner string) string {
	return filepath.Join(s.dir, "stop-"+git.SafeName(owner))
}

func (t *tenure) untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for !fileExists(t.stopPath(t.owner)) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(200 * time.Millisecond):
			}
		}
	}()
	return ctx, cancel
}
