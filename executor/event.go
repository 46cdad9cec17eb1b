package executor

import (
	"fmt"
)

// Step is a stage in the life of a task.
type Step string

// The steps, in order, and the events that are none.
const (
	StepPrepare   Step = "prepare"
	StepRed       Step = "red"
	StepOracle    Step = "oracle"
	StepImplement Step = "implement"
	StepGreen     Step = "green"
	StepReview    Step = "review"
	StepLanded    Step = "landed"
	StepRefused   Step = "refused" // an attempt failed
	StepFailed    Step = "failed"
	StepWaiting   Step = "waiting"
	StepWarning   Step = "warning"
	StepOutput    Step = "output" // a line from an agent
)

// Event is one thing that happened in a run. Its text may come from an agent or a check.
type Event struct {
	Task string
	Step Step
	Text string
	// Context is the estimated size of an implementer's context, and Budget what it should fit in.
	Context, Budget int
	// Acceptance comes with StepLanded.
	Acceptance *TaskReport

	// Done of Total tasks are done, and the branch has used Tokens and Cost so far.
	Done, Total, Tokens int
	Cost                float64
}

func (r *run) reportf(task string, step Step, format string, args ...any) {
	r.report(Event{Task: task, Step: step, Text: fmt.Sprintf(format, args...)})
}

func (r *run) report(e Event) {
	r.feed.add(e)
	r.confide(e)
}

// confide tells only the caller, and leaves nothing in a file that an agent could find.
func (r *run) confide(e Event) {
	if r.opts.Progress == nil {
		return
	}
	totals := r.journal.Totals()
	e.Total, e.Tokens, e.Cost, e.Done = len(r.plan.Units), totals.Tokens, totals.Cost, len(r.doneUnits())
	r.reporting.Lock()
	defer r.reporting.Unlock()
	r.opts.Progress(e)
}
