// Package state is the state machine of a run: what each task's status is, its next step, the moves
// that a person may make, and the run's outcome. It reads nothing and changes nothing.
package state

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/plan/work"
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

// IsSettled reports whether a run has nothing more to do for a task.
func (s State) IsSettled() bool { return s == Done || s == Skipped }

// Task is where one unit stands. Where small tasks were grouped, it is named after the first.
type Task struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Members  []string        `json:"members"`
	Status   State           `json:"status"`
	Evidence result.Evidence `json:"evidence"`
	Reason   string          `json:"reason"` // why it is not ready, or not done
	Ready    bool            `json:"ready"`
	// Awaits is the command that a waiting task waits for: accept, answer or retry.
	Awaits Move `json:"awaits,omitempty"`
}

// Has reports whether one of the task's members has an id, as a user might spell it.
func (t Task) Has(id string) bool {
	return slices.ContainsFunc(t.Members, func(member string) bool { return spec.SameID(member, id) })
}

// Facts are what the branch and the journal say of a unit.
type Facts struct {
	Unit *work.Unit
	// OnBranch is Done, Stale or Todo.
	OnBranch State
	Evidence result.Evidence
	History  journal.History
	IsTicked bool // by hand, since the approval
}

// Of gives each unit its status. They come in run order.
func Of(units []Facts, running bool) []Task {
	tasks := make([]Task, len(units))
	of := make(map[*work.Unit]*Task, len(units))
	// A task that was passed over hands on whatever it would have waited for.
	inherited := map[*work.Unit]*work.Unit{}
	for i, f := range units {
		tasks[i] = alone(f, running)
		t := &tasks[i]
		of[f.Unit] = t
		switch blocker := firstBlocker(f.Unit, of, inherited); {
		case t.Status.IsSettled():
			inherited[f.Unit] = blocker
		case blocker == nil:
			t.Ready = t.Status == Todo || t.Status == Stale
		case t.Status == Todo || t.Status == Stale || t.Status == Waiting && f.Unit.Kind == spec.ManualTask:
			holdBack(t, blocker, of[blocker])
		}
	}
	return tasks
}

// alone is what can be told of a unit without looking at the others.
func alone(f Facts, running bool) Task {
	u, h := f.Unit, f.History
	t := Task{ID: u.ID, Title: u.Title, Members: u.TaskIDs(), Status: f.OnBranch, Evidence: f.Evidence}
	switch {
	case t.Status == Done:
	case h.Skipped:
		t.Status = Skipped
	case h.Failed:
		t.Status, t.Reason = Failed, firstLine(strings.Join(h.Findings, "\n"))
	case h.Accepted:
		t.Reason = "is accepted, and lands with the next run"
	case h.Active != nil && running:
		t.Status = Running
	case h.Paused() != nil:
		t.Status, t.Awaits, t.Reason = Waiting, Accept, "passed, and waits to be accepted"
	case h.Wait != nil && len(h.Wait.Questions) > 0:
		t.Status, t.Awaits, t.Reason = Waiting, Answer, "asks: "+strings.Join(h.Wait.Questions, "\n")
	case h.Wait != nil:
		t.Status, t.Awaits, t.Reason = Waiting, Retry, h.Wait.Obstacle
	case f.IsTicked && h.Failures == 0:
		t.Reason = "is ticked by hand, and the next run checks that"
	case u.Kind == spec.ManualTask:
		t.Status, t.Awaits, t.Reason = Waiting, Accept, "is a manual task: do it, then accept it"
	case t.Status == Stale:
		t.Reason = "changed after it landed"
	}
	return t
}

// firstBlocker returns the unit that keeps u from starting, preferring one that never will finish.
func firstBlocker(u *work.Unit, of map[*work.Unit]*Task, inherited map[*work.Unit]*work.Unit) *work.Unit {
	var blocker *work.Unit
	for _, needed := range u.Needs {
		if t := of[needed]; t != nil {
			if named := slices.Contains(u.Named, needed); t.Status == Done && named {
				continue
			} else if t.Status == Done || t.Status == Skipped && !named {
				needed = inherited[needed]
			}
		}
		if needed != nil && (blocker == nil || isStuck(of[needed]) && !isStuck(of[blocker])) {
			blocker = needed
		}
	}
	return blocker
}

// isStuck is given nil for a task that comes later in the order, which only a cycle can cause.
func isStuck(t *Task) bool {
	return t == nil || t.Status == Failed || t.Status == Blocked || t.Status == Skipped
}

func holdBack(t *Task, blocker *work.Unit, its *Task) {
	t.Awaits = ""
	switch {
	case its == nil:
		t.Status, t.Reason = Blocked, "needs "+blocker.ID+", which is part of a cycle"
	case its.Status == Failed:
		t.Status, t.Reason = Blocked, "needs "+blocker.ID+", which failed"
	case isStuck(its):
		t.Status, t.Reason = Blocked, "needs "+blocker.ID+", which is "+string(its.Status)
	case t.Status == Stale:
		t.Reason += "; needs " + blocker.ID + " first"
	default:
		t.Status, t.Reason = Todo, "needs "+blocker.ID
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
