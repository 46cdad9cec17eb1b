package journal

import (
	"slices"

	"example.com/specvise/internal/proc"
)

// Task is where one version of a task stands. An amended task starts afresh.
type Task struct {
	Attempts int // those begun under any version, which numbers them
	Failures int // those that count against the limit
	Failed   bool
	Skipped  bool
	Accepted bool

	Active  *Event // the attempt that has begun and not ended
	Wait    *Event // the Asked or Paused event that a person has not answered
	Landing *Event // the Passed event of a commit that may not have reached the branch
	Oracle  *Event

	Red      map[string]string
	Work     string   // the commit that the next attempt builds on
	Left     string   // what an interrupted attempt had changed
	Findings []string // of the last attempt that failed
	Commands []string // that it was found to break
	Guidance []string // what a person has said to it
	Result   *Result  // of the last attempt that got as far

	Questions int
	Refusals  []Event
}

// Holder is the process that last took the run lock and has not said that it ended.
type Holder struct {
	Event
	Children []proc.ID
}

// Totals is what holds for the run as a whole.
type Totals struct {
	Tokens   int
	Cost     float64
	Warnings []string
	Examined []string
	Holdout  *Event
}

type taskKey struct{ id, hash string }

type state struct {
	run      *Run
	holder   *Holder
	totals   Totals
	tasks    map[taskKey]Task
	attempts map[string]int
}

func (s *state) apply(e Event) {
	if s.tasks == nil {
		s.tasks, s.attempts = map[taskKey]Task{}, map[string]int{}
	}
	switch e.Type {
	case Branch:
		s.run, s.totals = e.Run, Totals{Examined: s.totals.Examined, Holdout: s.totals.Holdout}
		for key, t := range s.tasks {
			s.tasks[key] = Task{Result: t.Result}
		}
	case Opened:
		s.holder = &Holder{Event: e}
	case Closed:
		s.holder = nil
	case Process:
		if s.holder != nil && e.Process != nil {
			s.holder.Children = append(s.holder.Children, *e.Process)
		}
	case Called:
		s.totals.add(e.Call)
	case Examined:
		s.totals.Examined = append(s.totals.Examined, e.Text)
	case Warned:
		s.totals.Warnings = append(s.totals.Warnings, e.Text)
	case Held:
		s.totals.Holdout = &e
	default:
		key := taskKey{e.Task, e.Hash}
		t := s.tasks[key]
		t.apply(e)
		s.tasks[key], s.attempts[e.Task] = t, max(s.attempts[e.Task], e.Attempt)
	}
}

func (t *Totals) add(c *Call) {
	if c == nil {
		return
	}
	if t.Tokens += c.Usage.InputTokens + c.Usage.OutputTokens; c.Usage.Cost != nil {
		t.Cost += *c.Usage.Cost
	}
}

func (t *Task) apply(e Event) {
	if e.Result != nil {
		t.Result = e.Result
	}
	t.Accepted = e.Type == Accepted
	switch e.Type {
	case Red:
		t.Red = e.Red
	case Frozen:
		t.Oracle, t.Red = &e, e.Red
	case Started:
		t.Active, t.Landing = &e, nil
	case Rejected:
		t.Failures++
		t.Active, t.Wait, t.Landing, t.Findings, t.Work, t.Left = nil, nil, nil, e.Findings, e.Commit, ""
		t.Refusals, t.Commands = append(slices.Clip(t.Refusals), e), append(slices.Clip(t.Commands), e.Commands...)
	case Interrupted:
		t.Active, t.Wait, t.Left = nil, nil, e.Text
	case Failed:
		t.Failed = true
	case Asked, Paused:
		t.Active, t.Wait, t.Work, t.Left = nil, &e, e.Commit, ""
		t.Questions += len(e.Findings)
	case Passed:
		t.Active, t.Wait, t.Landing, t.Findings, t.Work, t.Left = nil, nil, &e, nil, "", ""
	case Answered, Retried:
		if t.Wait = nil; e.Text != "" {
			t.Guidance = append(slices.Clip(t.Guidance), e.Text)
		}
		if e.Type == Retried {
			t.Failures, t.Failed, t.Skipped, t.Landing = 0, false, false, nil
		}
	case Skipped:
		t.Skipped, t.Wait = true, nil
	case Reverted:
		*t = Task{}
	}
}

// Run returns where the feature is built, or nil before the first run.
func (j *Journal) Run() *Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state.run
}

// Holder returns the process that holds the run lock or died holding it, or nil.
func (j *Journal) Holder() *Holder {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.state.holder == nil {
		return nil
	}
	holder := *j.state.holder
	return &holder
}

// Totals returns what holds for the run as a whole.
func (j *Journal) Totals() Totals {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state.totals
}

// Task returns the state of a task at the version that has this hash.
func (j *Journal) Task(id, hash string) Task {
	j.mu.Lock()
	defer j.mu.Unlock()
	t := j.state.tasks[taskKey{id, hash}]
	t.Attempts = j.state.attempts[id]
	return t
}
