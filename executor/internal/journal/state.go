package journal

import "example.com/specvise/internal/proc"

// Task is where one version of a task stands. An amended task starts afresh.
type Task struct {
	Attempts int // those begun, which numbers them
	Failures int // those that count against the limit
	Failed   bool
	Active   *Event   // the attempt that has begun and not ended
	Findings []string // of the last attempt that failed
	Work     string   // the commit that the next attempt builds on
	Left     string   // what an interrupted attempt had changed
	Red      map[string]bool
	Result   *Result
}

// Holder is the process that last took the run lock and has not said that it ended.
type Holder struct {
	Event
	Children []proc.ID
}

type taskKey struct{ id, hash string }

type state struct {
	run    *Run
	holder *Holder
	tasks  map[taskKey]Task
}

func (s *state) apply(e Event) {
	switch e.Type {
	case Branch:
		s.run = e.Run
		for key, t := range s.tasks {
			s.tasks[key] = Task{Attempts: t.Attempts, Result: t.Result}
		}
	case Opened:
		s.holder = &Holder{Event: e}
	case Closed:
		s.holder = nil
	case Process:
		if s.holder != nil && e.Process != nil {
			s.holder.Children = append(s.holder.Children, *e.Process)
		}
	default:
		if s.tasks == nil {
			s.tasks = map[taskKey]Task{}
		}
		key := taskKey{e.Task, e.Hash}
		t := s.tasks[key]
		t.apply(e)
		s.tasks[key] = t
	}
}

func (t *Task) apply(e Event) {
	switch e.Type {
	case Red:
		t.Red = e.Red
	case Started:
		t.Attempts, t.Active = e.Attempt, &e
	case Rejected:
		t.Failures++
		t.Active, t.Findings, t.Work, t.Left = nil, e.Findings, e.Commit, ""
	case Interrupted:
		t.Active, t.Left = nil, e.Text
	case Failed:
		t.Failed = true
	case Passed:
		t.Active, t.Result = nil, e.Result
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

// Task returns the state of a task at the version that has this hash.
func (j *Journal) Task(id, hash string) Task {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state.tasks[taskKey{id, hash}]
}
