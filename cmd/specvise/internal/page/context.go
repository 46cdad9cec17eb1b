package page

import "example.com/specvise/executor"

// contextBar is a task's fullest attempt against its budget. All bars share one scale.
type contextBar struct {
	Task *task
	executor.AgentRun
	PeakWidth, EstimateWidth, BudgetAt string
	IsOver                             bool
}

// used is the measured peak, or the estimate where the agent reported none.
func used(run executor.AgentRun) int {
	if run.Peak > 0 {
		return run.Peak
	}
	return run.Estimate
}

func newContextBars(runs []executor.AgentRun, tasks taskList) []contextBar {
	fullest, scale := map[string]executor.AgentRun{}, 0
	for _, run := range runs {
		if used(run) >= used(fullest[run.Task]) {
			fullest[run.Task] = run
		}
		scale = max(scale, run.Budget, run.Peak, run.Estimate)
	}
	var bars []contextBar
	for _, t := range tasks.all {
		if run, ran := fullest[t.ID]; ran {
			bars = append(bars, contextBar{t, run, percent(run.Peak, scale), percent(run.Estimate, scale), percent(run.Budget, scale), used(run) > run.Budget})
		}
	}
	return bars
}
