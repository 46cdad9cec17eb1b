package branch

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/plan/work"
)

// ledger is what the trailers and the record say together. A change makes a new one.
type ledger struct {
	landed map[string]landing
	notes  map[string]record.Notes
	final  record.Final
}

// newLedger lets the record speak for every commit that keeps one, since git revert changes it and no trailer.
// Merged is the record in the user's history, which may hold work that came by another branch.
func newLedger(trailers map[string]landing, own, merged record.Record) ledger {
	l := ledger{landed: trailers, notes: map[string]record.Notes{}, final: own.Final}
	for id, known := range trailers {
		if known.isRecorded && !known.undone && own.Task(id).Landed == nil {
			l.landed[id] = landing{undone: true}
		}
	}
	for _, t := range own.Tasks {
		l.notes[t.ID] = t.Notes
		if known, isSeen := l.landed[t.ID]; t.Landed != nil && (!isSeen || known.isRecorded || !known.undone && known.Hash == t.Landed.Hash) {
			l.landed[t.ID] = landing{Landed: *t.Landed, commits: known.commits}
		}
	}
	for _, t := range merged.Tasks {
		if _, isSeen := l.landed[t.ID]; t.Landed != nil && !isSeen {
			l.landed[t.ID], l.notes[t.ID], l.final = landing{Landed: *t.Landed}, t.Notes, merged.Final
		}
	}
	return l
}

func (l ledger) clone() ledger { return ledger{maps.Clone(l.landed), maps.Clone(l.notes), l.final} }

// withLanded adds a unit's work. It leaves no ruling standing on code that has changed, and no evidence on a test that has.
func (l ledger) withLanded(u *work.Unit, commit string, w Work) ledger {
	l = l.clone()
	for id, earlier := range l.landed {
		if earlier.Result != nil && len(w.Result.Changes) > 0 {
			earlier.Result = earlier.Result.Without(w.Result.Changes)
			earlier.Evidence = result.Weakest(earlier.Evidence, earlier.Result.Evidence)
			l.landed[id] = earlier
		}
	}
	for i, t := range u.Tasks {
		landed := record.Landed{Hash: u.TaskHashes[i], Evidence: w.Result.Evidence}
		if i == 0 {
			landed.Attempts, landed.Result = w.Attempts, w.Result
		}
		l.landed[t.ID] = landing{Landed: landed, commits: append([]string{commit}, l.landed[t.ID].commits...)}
	}
	notes := l.notes[u.ID]
	notes.Open = nil
	l.notes[u.ID] = notes
	if len(w.Result.Files) > 0 && w.Fixes == "" {
		l.final = record.Final{}
	} else if w.Fixes != "" { // only what it was to mend is ruled on again
		l.final.Rulings, l.final.Holdout = maps.Clone(l.final.Rulings), nil
		maps.DeleteFunc(l.final.Rulings, func(_ string, c result.Criterion) bool { return c.IsGap() })
		l.final.Remarks = slices.DeleteFunc(slices.Clone(l.final.Remarks), func(remark string) bool { return !strings.HasPrefix(remark, "minor: ") })
	}
	return l
}

func (l ledger) withUndone(units []*work.Unit) ledger {
	l = l.clone()
	for _, u := range units {
		for _, id := range u.TaskIDs() {
			l.landed[id] = landing{undone: true}
		}
	}
	return l
}

// record is the ledger as it is stored, with what only this machine's journal knows so far.
func (l ledger) record(plan *work.Plan, local *journal.Journal) record.Record {
	r := record.Record{Final: l.final}
	id, spent := local.Spent()
	for _, u := range plan.Units {
		for _, task := range u.TaskIDs() {
			t := record.Task{ID: task, Notes: l.notes[task].WithSpent(id, spent[task])}
			if known, isSeen := l.landed[task]; isSeen && !known.undone {
				t.Landed = &known.Landed
				if task == u.ID && known.Result == nil { // an earlier release landed it
					t.Landed.Result = local.History(u.ID, u.Hash).Result
				}
			}
			r.Tasks = append(r.Tasks, t)
		}
	}
	return r
}

// isIn reports whether another record holds just the work that has landed here, as it does after a squash merge.
func (l ledger) isIn(other record.Record) bool {
	return slices.ContainsFunc(other.Tasks, func(t record.Task) bool { return t.Landed != nil }) && !slices.ContainsFunc(other.Tasks, func(t record.Task) bool {
		known, isSeen := l.landed[t.ID]
		if !isSeen || known.undone {
			return t.Landed != nil
		}
		return t.Landed == nil || t.Landed.Hash != known.Hash || known.Result != nil && !reflect.DeepEqual(known.Result, t.Landed.Result)
	})
}
