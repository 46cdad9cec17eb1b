package executor

import (
	"context"
	"slices"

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
	Mergeable bool    `json:"mergeable"`
	Holdout   Holdout `json:"holdout"`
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

// ReadStatus reports on a feature without changing anything. The path is its folder or any of its files.
func ReadStatus(ctx context.Context, path string) (*Status, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	return s.status(ctx)
}

func (s *session) status(ctx context.Context) (*Status, error) {
	status := &Status{Approval: "approved", Running: s.isRunning(), Holdout: s.holdoutResult()}
	status.Tasks = s.taskStatuses(status.Running)
	if s.lock == nil {
		status.Approval = "missing"
	} else if s.lock.Difference(ctx, s.feature, s.config) != "" {
		status.Approval = "changed"
	}
	if tip := s.currentTip(); tip != "" && status.Count(Done) > 0 {
		merged, err := s.repo.IsAncestor(ctx, tip, "HEAD")
		status.Mergeable = err == nil && !merged
	}
	var err error
	status.Branch, err = s.branchName(ctx)
	return status, err
}

// Has reports whether one of the task's members has an id, as a user might spell it.
func (t TaskStatus) Has(id string) bool {
	return slices.ContainsFunc(t.Members, func(member string) bool { return spec.SameID(member, id) })
}
