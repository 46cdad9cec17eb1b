package journal

import (
	"time"

	"example.com/specvise/executor/internal/result"
)

// Attempt is one try at a task.
type Attempt struct {
	Task     string    `json:"task"`
	Number   int       `json:"attempt"`
	Started  time.Time `json:"started"`
	Outcome  string    `json:"outcome"`
	Findings []string  `json:"findings"`
}

// Attempts lists every attempt at any version of any task, oldest first.
func (j *Journal) Attempts() []Attempt {
	var attempts []Attempt
	latest := map[string]int{}
	outcomes := map[kind]string{rejected: "refused", interrupted: "interrupted", asked: "asked", paused: "paused", passed: "passed"}
	for _, e := range j.all() {
		if i, known := latest[e.Task]; known && e.Kind == started && attempts[i].Number == e.Attempt {
			attempts[i].Outcome = "unfinished" // it was resumed
		} else if e.Kind == started {
			latest[e.Task] = len(attempts)
			attempts = append(attempts, Attempt{e.Task, e.Attempt, e.At, "unfinished", []string{}})
		} else if known && outcomes[e.Kind] != "" {
			attempts[i].Outcome, attempts[i].Findings = outcomes[e.Kind], append(attempts[i].Findings, e.Findings...)
		}
	}
	return attempts
}

// PastCall is an agent's process, and what came of its attempt.
type PastCall struct {
	Call     Call
	Task     string
	Attempt  int
	Restarts int // of the task, until then
	Result   *result.Result
}

// Calls lists every call of an agent, oldest first.
func (j *Journal) Calls() []PastCall {
	var calls []PastCall
	restarts, unsettled := map[string]int{}, map[string][]int{}
	for _, e := range j.all() {
		waiting := unsettled[e.Task]
		switch {
		case e.Kind == started && len(waiting) > 0 && calls[waiting[0]].Attempt == e.Attempt: // resumed, so its result is still to come
		case e.Kind == called && e.Call != nil:
			unsettled[e.Task] = append(unsettled[e.Task], len(calls))
			calls = append(calls, PastCall{Call: *e.Call, Task: e.Task, Attempt: e.Attempt, Restarts: restarts[e.Task]})
		case e.Kind == interrupted:
			restarts[e.Task]++
		case e.Result != nil || e.Kind == started:
			for _, i := range waiting {
				calls[i].Result = e.Result
			}
			delete(unsettled, e.Task)
		}
	}
	return calls
}
