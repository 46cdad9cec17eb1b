// Package progress names the steps of a task, for those who follow a run.
package progress

// Step is a stage in the life of a task.
type Step string

// The steps, in order, and the updates that are none.
const (
	Prepare   Step = "prepare"
	Red       Step = "red"
	Oracle    Step = "oracle"
	Implement Step = "implement"
	Green     Step = "green"
	Review    Step = "review"
	Landed    Step = "landed"
	Refused   Step = "refused"
	Failed    Step = "failed"
	Waiting   Step = "waiting"
	Warning   Step = "warning"
	Output    Step = "output"
)

// Update is one thing that happened.
type Update struct {
	Task string
	Step Step
	Text string
	// Context is the estimated size of an implementer's context, and Budget what it should fit in.
	Context, Budget int
}

// Func is told of updates.
type Func func(Update)

// Say gives an update that is only text.
func (f Func) Say(task string, step Step, text string) { f(Update{Task: task, Step: step, Text: text}) }
