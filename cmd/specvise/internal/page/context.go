package page

import (
	"cmp"

	"example.com/specvise/executor"
)

// contextBars are each task's fullest attempt. All share one scale, in tokens.
type contextBars struct {
	Runs  []executor.AgentRun
	Scale int
}

// used is the measured peak, or the estimate where the agent reported none.
func used(run executor.AgentRun) int { return cmp.Or(run.Peak, run.Estimate) }

func newContextBars(r *executor.Report) (bars contextBars) {
	fullest := map[string]executor.AgentRun{}
	for _, run := range r.Audit.Runs {
		if used(run) >= used(fullest[run.Task]) {
			fullest[run.Task] = run
		}
		bars.Scale = max(bars.Scale, run.Budget, run.Peak, run.Estimate)
	}
	for _, t := range r.Tasks {
		if run, ran := fullest[t.ID]; ran {
			bars.Runs = append(bars.Runs, run)
		}
	}
	return bars
}
