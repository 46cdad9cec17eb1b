package executor

import (
	"slices"

	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/spec"
)

// State is where a task stands.
type State string

// The states.
const (
	Todo    State = "todo"
	Running State = "running"
	Waiting State = "waiting" // for a person
	Done    State = "done"
	Failed  State = "failed"
	Blocked State = "blocked" // by a task that failed or was skipped
	Stale   State = "stale"   // done, but amended since
	Skipped State = "skipped"
)

// Evidence is how far a done task was proved.
type Evidence string

// The levels of evidence, strongest first.
const (
	Independent Evidence = "independent"
	SelfTested  Evidence = "self-tested"
	NoEvidence  Evidence = "none"
)

// Status is where a feature's run stands.
type Status struct {
	Branch string `json:"branch"`
	// Approval is "approved", "changed" or "missing".
	Approval string       `json:"approval"`
	Tasks    []TaskStatus `json:"tasks"`
	// Running says that a process is at work on the feature.
	Running bool `json:"running"`
	// Mergeable says that the branch holds finished work which the checkout lacks.
	Mergeable bool `json:"mergeable"`
	// Remote is the fetched branch that holds the work, such as origin/NAME, if the local one does not.
	Remote  string  `json:"-"`
	Holdout Holdout `json:"holdout"`
	// Missing are the criteria that the last review found unbuilt, though every task is done.
	Missing []string `json:"missing,omitempty"`
}

// TaskStatus is where one task stands. Where small tasks were grouped, it is named after the first.
type TaskStatus struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Members  []string `json:"members"`
	Status   State    `json:"status"`
	Evidence Evidence `json:"evidence"`
	Reason   string   `json:"reason"` // why it is not ready, or not done
	Ready    bool     `json:"ready"`
	// Awaits is the command that a waiting task waits for: accept, answer or retry.
	Awaits string `json:"awaits,omitempty"`
}

// Count returns how many tasks are in a state.
func (s *Status) Count(state State) int {
	n := 0
	for _, t := range s.Tasks {
		if t.Status == state {
			n++
		}
	}
	return n
}

// Has reports whether one of the task's members has an id, as a user might spell it.
func (t TaskStatus) Has(id string) bool {
	return slices.ContainsFunc(t.Members, func(member string) bool { return spec.SameID(member, id) })
}

func taskStatus(t state.Task) TaskStatus {
	return TaskStatus{t.ID, t.Title, t.Members, State(t.Status), Evidence(t.Evidence), t.Reason, t.Ready, string(t.Awaits)}
}

func (t TaskStatus) isSettled() bool { return state.State(t.Status).IsSettled() }

// Outcome is how a run stands as a whole.
type Outcome string

// The outcomes.
const (
	Complete   = Outcome(state.Complete)   // every task is done or skipped
	Failing    = Outcome(state.Failing)    // a task or a holdout case has failed, or a criterion is missing
	Unfinished = Outcome(state.Unfinished) // a task is still to be run, or waits for a person
)

// Outcome is that of the whole run, or of one task if task is not "".
func (s *Status) Outcome(task string) Outcome {
	var states []state.State
	for _, t := range s.Tasks {
		if task == "" || t.Has(task) {
			states = append(states, state.State(t.Status))
		}
	}
	failures := s.Holdout.Failed
	if task == "" {
		failures += len(s.Missing)
	}
	return Outcome(state.OutcomeOf(states, failures))
}

// Offers reports whether a screen should offer a move on a task: "accept", "answer", "retry", "request changes", "skip" or "roll back".
func (s *Status) Offers(t TaskStatus, move string) bool {
	return state.Offers(state.State(t.Status), state.Move(t.Awaits), state.Move(move), s.Running)
}
