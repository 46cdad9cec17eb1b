package journal

import (
	"maps"
	"time"

	"example.com/specvise/executor/internal/result"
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
	Tokens   int
	Cost     float64
	Warnings []string
	Examined []string
	// Holdout is how the holdout last went, on HoldoutCommit.
	Holdout       []Case
	HoldoutCommit string
	// Rulings are the last review's, for as long as no work lands or is taken out.
	Rulings map[string]result.Criterion
}

type taskKey struct{ id, hash string }

// state is what the lines so far add up to.
type state struct {
	totals   Totals
	tasks    map[taskKey]History
	attempts map[string]int
}

func (s *state) apply(e line) {
	if s.tasks == nil {
		s.tasks, s.attempts = map[taskKey]History{}, map[string]int{}
	}
	t := &s.totals
	switch e.Kind {
	case branchChosen:
		t.Run, t.Tokens, t.Cost, t.Warnings, t.Rulings = e.Run, 0, 0, nil, nil
		for key, h := range s.tasks {
			s.tasks[key] = History{Result: h.Result}
		}
	case opened:
		t.Process = &Process{Since: e.At, Owner: e.Owner, Scratch: e.Dir}
		if e.Process != nil {
			t.Process.PID = e.Process.PID
		}
	case closed:
		t.Process = nil
	case spawned:
		if t.Process != nil && e.Process != nil {
			next := *t.Process // callers keep the one that they were given
			next.Children = append(next.Children, *e.Process)
			t.Process = &next
		}
	case called:
		t.add(e.Call)
	case examined:
		t.Examined = append(t.Examined, e.Text)
	case warned:
		t.Warnings = append(t.Warnings, e.Text)
	case holdoutRun:
		t.Holdout, t.HoldoutCommit = e.Cases, e.Commit
	case ruled:
		all := map[string]result.Criterion{} // callers keep the one that they were given
		maps.Copy(all, t.Rulings)
		maps.Copy(all, e.Rulings)
		t.Rulings = all
	default:
		if e.Kind == reverted || e.Kind == passed && e.Result != nil && len(e.Result.Files) > 0 {
			t.Rulings = nil
		}
		key := taskKey{e.Task, e.Hash}
		s.tasks[key], s.attempts[e.Task] = s.tasks[key].after(e), max(s.attempts[e.Task], e.Attempt)
	}
}

func (t *Totals) add(c *Call) {
	if c == nil {
		return
	}
	t.Tokens += c.Usage.InputTokens + c.Usage.OutputTokens
	if c.Usage.Cost != nil {
		t.Cost += *c.Usage.Cost
	}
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
	h := j.state.tasks[taskKey{id, hash}]
	h.Attempts = j.state.attempts[id]
	return h
}
