package executor

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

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
	switch t.Awaits = ""; {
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
	h := s.history(u)
	if s.currentTip() == "" && s.journal.Run() != nil {
		h = journal.Task{} // deleting the branch starts the run over
	}
	switch {
	case h.Skipped:
		t.Status = Skipped
	case h.Failed:
		t.Status, t.Reason = Failed, firstLine(strings.Join(h.Findings, "\n"))
	case h.Accepted:
		t.Reason = "is accepted, and lands with the next run"
	case h.Active != nil && running:
		t.Status = Running
	case h.Wait != nil && h.Wait.Type == journal.Paused:
		t.Status, t.Awaits, t.Reason = Waiting, "accept", "passed, and waits to be accepted"
	case h.Wait != nil && len(h.Wait.Findings) > 0:
		t.Status, t.Awaits, t.Reason = Waiting, "answer", "asks: "+strings.Join(h.Wait.Findings, "\n")
	case h.Wait != nil:
		t.Status, t.Awaits, t.Reason = Waiting, "retry", h.Wait.Text
	case u.Kind == spec.ManualTask:
		t.Status, t.Awaits, t.Reason = Waiting, "accept", "is a manual task: do it, then accept it"
	case t.Status == Stale:
		t.Reason = "changed after it landed"
	}
}

// doneUnits lists the units that are done, in run order. The caller must not change it.
func (s *session) doneUnits() []*work.Unit {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.done == nil {
		s.done = []*work.Unit{}
		for _, u := range s.plan.Units {
			if state, _ := s.progressLocked(u); state == Done {
				s.done = append(s.done, u)
			}
		}
	}
	return s.done
}

// progress is what the branch and the lock say of a unit: Done, Stale or Todo.
func (s *session) progress(u *work.Unit) (State, Evidence) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.progressLocked(u)
}

func (s *session) progressLocked(u *work.Unit) (State, Evidence) {
	state, evidence := Done, Independent
	for i, t := range u.Tasks {
		switch l, known := s.landed[t.ID]; {
		case known && !l.undone && l.hash != u.TaskHashes[i]:
			return Stale, NoEvidence
		case known && !l.undone:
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
