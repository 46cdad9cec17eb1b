package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/work"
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
	status := &Status{Approval: "approved", Tasks: s.taskStatuses(s.isRunning())}
	if s.lock == nil {
		status.Approval = "missing"
	} else if s.lock.Difference(ctx, s.feature, s.config) != "" {
		status.Approval = "changed"
	}
	var err error
	status.Branch, err = s.branchName(ctx)
	return status, err
}

// taskStatuses lines up with the plan's units.
func (s *session) taskStatuses(running bool) []TaskStatus {
	statuses := make([]TaskStatus, len(s.plan.Units))
	of := make(map[*work.Unit]*TaskStatus, len(statuses))
	// A task that was passed over hands on whatever it would have waited for.
	heldBy := map[*work.Unit]*work.Unit{}
	for i, u := range s.plan.Units {
		t := &statuses[i]
		*t = TaskStatus{ID: u.ID, Title: u.Title, Members: u.TaskIDs(), Evidence: NoEvidence}
		of[u] = t
		s.judge(u, t, running)
		holder := firstHolder(u, of, heldBy)
		switch {
		case t.Status == Done || t.Status == Skipped:
			heldBy[u] = holder
		case holder == nil:
			t.Ready = t.Status == Todo || t.Status == Stale
		case t.Status == Todo || t.Status == Stale || t.Status == Waiting && u.Kind == spec.ManualTask:
			holdBack(t, holder, of[holder])
		}
	}
	return statuses
}

// firstHolder returns the unit that keeps u from starting, preferring one that never will finish.
func firstHolder(u *work.Unit, of map[*work.Unit]*TaskStatus, heldBy map[*work.Unit]*work.Unit) *work.Unit {
	var holder *work.Unit
	for _, needed := range u.Needs {
		if t := of[needed]; t != nil {
			if named := slices.Contains(u.Named, needed); t.Status == Done && named {
				continue
			} else if t.Status == Done || t.Status == Skipped && !named {
				needed = heldBy[needed]
			}
		}
		if needed != nil && (holder == nil || isStuck(of[needed]) && !isStuck(of[holder])) {
			holder = needed
		}
	}
	return holder
}

// isStuck is given nil for a task that comes later in the order, which only a cycle can cause.
func isStuck(t *TaskStatus) bool {
	return t == nil || t.Status == Failed || t.Status == Blocked || t.Status == Skipped
}

func holdBack(t *TaskStatus, holder *work.Unit, its *TaskStatus) {
	switch {
	case its == nil:
		t.Status, t.Reason = Blocked, "needs "+holder.ID+", which is part of a cycle"
	case its.Status == Failed:
		t.Status, t.Reason = Blocked, "needs "+holder.ID+", which failed"
	case isStuck(its):
		t.Status, t.Reason = Blocked, "needs "+holder.ID+", which is "+string(its.Status)
	case t.Status == Stale:
		t.Reason += "; needs " + holder.ID + " first"
	default:
		t.Status, t.Reason = Todo, "needs "+holder.ID
	}
}

// judge sets what can be told of a unit without looking at the others.
func (s *session) judge(u *work.Unit, t *TaskStatus, running bool) {
	t.Status, t.Evidence = s.progress(u)
	if t.Status == Done {
		return
	}
	switch h := s.history(u); {
	case s.currentTip() == "": // deleting the branch starts the run over
	case h.Failed:
		t.Status, t.Reason = Failed, firstLine(strings.Join(h.Findings, "\n"))
		return
	case h.Active != nil && running:
		t.Status = Running
		return
	}
	if t.Status == Stale {
		t.Reason = "its text, requirements or checks changed after it landed"
	}
}

// progress is what the branch and the lock say of a unit: Done, Stale or Todo.
func (s *session) progress(u *work.Unit) (State, Evidence) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state, evidence := Done, Independent
	for i, t := range u.Tasks {
		switch l, known := s.landed[t.ID]; {
		case known && !l.reverted && l.hash != u.TaskHashes[i]:
			return Stale, NoEvidence
		case known && !l.reverted:
			evidence = weakest(evidence, Evidence(l.evidence))
		case !known && s.tickedAtApproval(t):
			evidence = NoEvidence
		default:
			state, evidence = Todo, NoEvidence
		}
	}
	return state, evidence
}

func (s *session) tickedAtApproval(t *spec.Task) bool {
	if s.lock == nil {
		return t.Done
	}
	return slices.Contains(s.lock.Done, t.ID)
}

func weakest(a, b Evidence) Evidence {
	order := []Evidence{NoEvidence, SelfTested, Independent}
	return order[max(0, min(slices.Index(order, a), slices.Index(order, b)))]
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
