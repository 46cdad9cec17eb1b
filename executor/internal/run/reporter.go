package run

import (
	"sync"

	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/rundir"
)

// Event is one thing that happened in a run. Its text may come from an agent or a check.
type Event struct {
	Task string
	Step progress.Step
	Text string
	// Context is the estimated size of an implementer's context, and Budget what it should fit in.
	Context, Budget int
	// Acceptance comes with progress.Landed.
	Acceptance *report.TaskReport

	// Done of Total tasks are done, and the branch has used Tokens and Cost so far.
	Done, Total, Tokens int
	Cost                float64
}

// reporter tells the caller what happens, and writes it to the feed for other processes.
type reporter struct {
	feature  *runstate.Feature
	feed     *rundir.Feed
	listener func(Event)
	mu       sync.Mutex
}

func (r *reporter) update(u progress.Update) {
	r.feed.Add(u)
	r.tellCaller(Event{Task: u.Task, Step: u.Step, Text: u.Text, Context: u.Context, Budget: u.Budget})
}

func (r *reporter) landed(task report.TaskReport, text string) {
	r.feed.Add(progress.Update{Task: task.ID, Step: progress.Landed, Text: text})
	r.tellCaller(Event{Task: task.ID, Step: progress.Landed, Text: text, Acceptance: &task})
}

// tellCaller leaves nothing in a file that an agent could find.
func (r *reporter) tellCaller(e Event) {
	if r.listener == nil {
		return
	}
	totals := r.feature.Branch.Spent()
	e.Total, e.Tokens, e.Cost, e.Done = len(r.feature.Plan.Units), totals.Tokens, totals.Cost, len(r.feature.Branch.Done())
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listener(e)
}
