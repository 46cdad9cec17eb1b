package branch

import (
	"context"
	"maps"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// Landed is what the record says of a unit that is done as it is now, or nil.
func (b *Branch) Landed(u *work.Unit) *record.Landed {
	if l, isKnown := b.current().landed[u.ID]; isKnown && !l.undone && l.Hash == u.TaskHashes[0] {
		return &l.Landed
	}
	return nil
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

// Rulings are the last review's, for as long as no work lands or is taken out. The caller must not change them.
func (b *Branch) Rulings() map[string]result.Criterion { return b.current().rulings }

// Note sets a unit's notes, which the next commit stores.
func (b *Branch) Note(u *work.Unit, notes record.Notes) {
	l := b.current().clone()
	l.notes[u.ID] = notes
	b.set(l)
}

// Rule adds rulings, which the next commit stores.
func (b *Branch) Rule(rulings map[string]result.Criterion) {
	l, all := b.current(), map[string]result.Criterion{}
	maps.Copy(all, l.rulings)
	maps.Copy(all, rulings)
	l.rulings = all
	b.set(l)
}

// Save makes a commit that changes only the record.
func (b *Branch) Save(ctx context.Context, subject string) error {
	return b.add(ctx, b.Tip()+"^{tree}", git.OneLine(subject)+"\n\n"+featureLine(b.setup.Key), b.current(), b.Tip())
}
