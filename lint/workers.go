package lint

import (
	"context"
	"runtime"
	"sync"
)

// runJobs runs what the finder finds on all cores, and returns a report for each job in its order.
// A job that the rest of the search cannot change does not wait for the end of it.
func runJobs(ctx context.Context, f *finder) ([]Report, error) {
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
	if err != nil {
		return nil, err
	}
	reports := make([]Report, len(f.jobs))
	for i, j := range f.jobs {
		reports[i] = j.report
	}
	return reports, ctx.Err()
}
