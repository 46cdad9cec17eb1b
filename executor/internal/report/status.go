package report

import (
	"context"

	"example.com/specvise/executor/internal/runstate/state"
)

// Status is where a feature's run stands.
type Status struct {
	Branch string `json:"branch"`
	// Approval is "approved", "changed" or "missing".
	Approval string       `json:"approval"`
	Tasks    []state.Task `json:"tasks"`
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

// Count returns how many tasks are in a state.
func (s *Status) Count(wanted state.State) int {
	n := 0
	for _, t := range s.Tasks {
		if t.Status == wanted {
			n++
		}
	}
	return n
}

// Outcome is that of the whole run, or of one task if task is not "".
func (s *Status) Outcome(task string) state.Outcome {
	var states []state.State
	for _, t := range s.Tasks {
		if task == "" || t.Has(task) {
			states = append(states, t.Status)
		}
	}
	failures := s.Holdout.Failed
	if task == "" {
		failures += len(s.Missing)
	}
	return state.OutcomeOf(states, failures)
}

// Offers reports whether a screen should offer a move on a task: "accept", "answer", "retry", "request changes", "skip" or "roll back".
func (s *Status) Offers(t state.Task, move string) bool {
	return state.Offers(t.Status, t.Awaits, move, s.Running)
}

// Status returns where the run stands.
func (r Reports) Status(ctx context.Context) *Status {
	s := &Status{Branch: r.Branch.Name(), Approval: "approved", Running: r.IsRunning(), Holdout: r.holdout(), Missing: r.missingIDs()}
	s.Tasks = r.Statuses(s.Running)
	if lock := r.Source.Lock; lock == nil {
		s.Approval = "missing"
	} else if lock.Difference(ctx, r.Source.Feature, r.Source.Config) != "" {
		s.Approval = "changed"
	}
	s.Mergeable, s.Remote = r.Branch.IsMergeable(ctx), r.Branch.Remote()
	return s
}
