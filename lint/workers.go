package lint

import (
	"cmp"
	"context"
	"runtime"
	"sync"
)

// runJobs runs what the finder finds on all cores, and leaves each job with its report.
// A job that the rest of the search cannot change does not wait for the end of it.
func runJobs(ctx context.Context, f *finder) error {
	const backlog = 1024 // lets the search run ahead of the workers
	queue := make(chan *job, backlog)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for j := range queue {
				if ctx.Err() == nil {
					j.report = j.run(ctx, f.loader, f.opts.Fix)
				}
			}
		})
	}
	f.onSettled = func(j *job) { queue <- j }
	err := f.find(ctx)
	if err != nil {
		stop()
	}
	for _, j := range f.jobs {
		if !j.isSettled() {
			queue <- j
		}
	}
	close(queue)
	workers.Wait()
	return cmp.Or(err, ctx.Err())
}
