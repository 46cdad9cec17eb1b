package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
)

// backgroundRuns are the runs that go on while the board is shown.
type backgroundRuns struct {
	ctx   context.Context // ends them all
	group sync.WaitGroup
	mu    sync.Mutex
	count int
	ended []string
}

// start returns once the run is under way, for until then it may ask questions or refuse.
func (b *backgroundRuns) start(path string, opts executor.Options) error {
	begun, isBegun := make(chan error, 1), false
	opts.Progress = func(executor.Event) {
		if !isBegun {
			isBegun = true
			close(begun)
		}
	}
	b.note(1)
	b.group.Go(func() {
		status, err := executor.Run(b.ctx, path, opts)
		if !isBegun && err != nil {
			b.note(-1)
			begun <- err
			return
		}
		b.note(-1, "The run of "+path+" "+describeEnd(status, err))
		opts.Progress(executor.Event{})
	})
	return <-begun
}

func describeEnd(status *executor.Status, err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "has stopped."
	case err != nil:
		return "has stopped; the Output pane says it all: " + err.Error()
	case status.Outcome("") == executor.Complete && status.Count(executor.Skipped) == 0:
		return "is finished. Next: " + render.CommandLine("git merge", status.Branch)
	}
	return fmt.Sprintf("has done what it can: %d waiting for you, %d failed, %d rejected.",
		status.Count(executor.Waiting), status.Count(executor.Failed), status.Count(executor.Skipped))
}

func (b *backgroundRuns) note(change int, ended ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count, b.ended = b.count+change, append(b.ended, ended...)
}

func (b *backgroundRuns) InProgress() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.count > 0
}

func (b *backgroundRuns) Ended() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	ended := strings.Join(b.ended, "\n")
	b.ended = nil
	return ended
}
