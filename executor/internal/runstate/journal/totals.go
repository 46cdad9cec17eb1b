package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc"
)

// Process is the one that last took the run lock and has not said that it ended.
type Process struct {
	PID            int
	Since          time.Time
	Owner, Scratch string
	Children       []proc.ID
}

// Totals is what holds for the run as a whole.
type Totals struct {
	Run      *Run     // nil before the first
	Process  *Process // nil if none holds the run lock or died holding it
	Warnings []string
	Examined []string
	// Holdout is how the holdout last went, on HoldoutCommit.
	Holdout       []record.Case
	HoldoutCommit string
}

type taskKey struct{ id, hash string }

// state is what the lines so far add up to.
type state struct {
	totals   Totals
	tasks    map[taskKey]History
	latest   map[string]string // the hash of each task's last event
	attempts map[string]int
	id       string // of the run, among those of all machines
	spent    map[string]record.Spent
	refused  map[string][]string // by task
}

func (s *state) apply(e line) {
	t := &s.totals
	switch e.Kind {
	case branchChosen:
		t.Run, t.Warnings = e.Run, nil
		clear(s.refused)
		s.id, s.spent = work.Hash(e.At.UTC().Format(time.RFC3339Nano))[:12], map[string]record.Spent{}
		for key, h := range s.tasks {
			s.tasks[key] = History{Result: h.Result}
		}
	case opened:
		t.Process = &Process{PID: cmp.Or(e.Process, &proc.ID{}).PID, Since: e.At, Owner: e.Owner, Scratch: e.Dir}
	case closed:
		t.Process = nil
	case spawned:
		if t.Process != nil && e.Process != nil {
			next := *t.Process // callers keep the one that they were given
			next.Children = append(next.Children, *e.Process)
			t.Process = &next
		}
	case called:
		call := cmp.Or(e.Call, &Call{})
		s.spent[e.Task] = s.spent[e.Task].Plus(record.Spent{Tokens: call.Usage.InputTokens + call.Usage.OutputTokens, Cost: *cmp.Or(call.Usage.Cost, new(0.0))})
		s.refused[e.Task] = distinct.Append(s.refused[e.Task], call.Refusals()...)
	case examined:
		t.Examined = append(t.Examined, e.Text)
	case warned:
		t.Warnings = append(t.Warnings, e.Text)
	case holdoutRun:
		t.Holdout, t.HoldoutCommit = e.Cases, e.Commit
	default:
		key := taskKey{e.Task, e.Hash}
		s.tasks[key], s.attempts[e.Task] = s.history(key).after(e), max(s.attempts[e.Task], e.Attempt)
		s.latest[e.Task] = e.Hash
	}
}

// history starts an amended task afresh, but for the work that has not landed and what a person has said of that.
func (s *state) history(key taskKey) History {
	h, isKnown := s.tasks[key]
	if earlier := s.tasks[taskKey{key.id, s.latest[key.id]}]; !isKnown && earlier.Landing == nil {
		h.BuildOn, h.Guidance = earlier.BuildOn, earlier.Guidance
		if earlier.Finished != nil {
			h.BuildOn = earlier.Finished.Commit
		}
	}
	return h
}

// Refusals says, a sentence each, what the agent was denied.
func (c Call) Refusals() []string {
	return each.Of(c.Refused, func(use string) string { return fmt.Sprintf("%s was refused in the role %s: %s", c.Agent, c.Role, use) })
}

// Refusals are those of a task's agents. They are for people: in a brief, one agent's words would reach another.
func (j *Journal) Refusals(task string) []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.state.refused[task])
}

// Spent is what the run's agents have used on this machine, and an id that tells this run from any other.
func (j *Journal) Spent() (id string, byTask map[string]record.Spent) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state.id, maps.Clone(j.state.spent)
}

// Totals returns what holds for the run as a whole.
func (j *Journal) Totals() Totals {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state.totals
}

// History returns that of a task, at the version that has this hash.
func (j *Journal) History(id, hash string) History {
	j.mu.Lock()
	defer j.mu.Unlock()
	h := j.state.history(taskKey{id, hash})
	h.Attempts = j.state.attempts[id]
	return h
}
