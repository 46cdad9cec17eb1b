package workspace

import (
	"context"
	"io"
	"sync"
	"time"

	"example.com/specvise/internal/proc"
)

// startServices starts the config's services, which run until the next setup or until the workspace is closed.
// Every workspace has its own, so one that finds its port taken may end: the first then serves all.
func (w *Workspace) startServices(ctx context.Context) {
	services := w.Policy.Config.Services
	if len(services) == 0 {
		return
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	for _, command := range services {
		c := w.command(command, 0, io.Discard)
		running.Go(func() { _, _ = proc.Run(ctx, c) })
	}
	w.stopServices = func() {
		cancel()
		running.Wait()
	}
	time.Sleep(time.Second) // enough for most; `build` can wait for a slower one
}

// Close ends the services, and deletes the workspace.
func (w *Workspace) Close() {
	w.stopServices()
	_ = Remove(w.Home()) // whoever owns the folder around it tries again
}
