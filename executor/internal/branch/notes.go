package branch

import (
	"context"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// Landed is what the record says of a unit that is done as it is now, or nil.
func (b *Branch) Landed(u *work.Unit) *record.Landed {
	if l, isKnown := b.current().landed[u.ID]; isKnown && !l.undone && l.Hash == u.TaskHashes[0] {
		return &l.Landed
	}
	return nil
}

// Stale returns the result of a unit whose tasks have all landed, and whose text has changed since, or nil.
func (b *Branch) Stale(u *work.Unit) *result.Result {
	landed := b.current().landed
	isMissing := func(t *spec.Task) bool { l, isKnown := landed[t.ID]; return !isKnown || l.undone }
	if b.IsDone(u) || slices.ContainsFunc(u.Tasks, isMissing) {
		return nil
	}
	return landed[u.ID].Result
}

// Notes are the record's on a unit.
func (b *Branch) Notes(u *work.Unit) record.Notes { return b.current().notes[u.ID] }

// IsDispatched reports whether other machines have built any task, and so go by the record alone.
func (b *Branch) IsDispatched() bool {
	for _, notes := range b.current().notes {
		if len(notes.Received) > 0 {
			return true
		}
	}
	return false
}

// Spent adds up what every machine has used.
func (b *Branch) Spent() (total record.Spent) {
	own, spent := b.setup.Journal.Spent()
	for _, s := range spent {
		total = total.Plus(s)
	}
	for _, notes := range b.current().notes {
		for id, s := range notes.Spent {
			if id != own {
				total = total.Plus(s)
			}
		}
	}
	return total
}

// Final is what is known of the branch as a whole. The caller must not change its rulings.
func (b *Branch) Final() record.Final { return b.current().final }

// Note sets a unit's notes, which the next commit stores.
func (b *Branch) Note(u *work.Unit, notes record.Notes) {
	l := b.current().clone()
	l.notes[u.ID] = notes
	b.set(l)
}

// SaveFinal commits what is known of the branch as a whole.
func (b *Branch) SaveFinal(ctx context.Context, final record.Final, subject string) error {
	l := b.current()
	l.final = final
	b.set(l)
	return b.Save(ctx, subject)
}

// Save makes a commit that changes only the record.
func (b *Branch) Save(ctx context.Context, subject string) error {
	return b.add(ctx, b.Tip()+"^{tree}", git.OneLine(subject)+"\n\n"+featureLine(b.setup.Key), b.current(), b.Tip())
}
