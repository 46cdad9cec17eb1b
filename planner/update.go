package planner

import (
	"context"
	"slices"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Update brings a task list in line with an edited spec. Ids, ticks and hand edits stay, and only
// the tasks that the edit affects change.
func Update(ctx context.Context, f *spec.Feature, opts Options) (*Proposal, error) {
	s, err := sizingOfList(f, opts)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return len(t.Covers) > 0 }) {
		return nil, fault.At(f.TaskList.Path, 0, "no task cites a requirement, so there is no telling which are affected", "run `specvise plan --annotate` first")
	}
	e, generated := newEditor(f), generatedTitles(ctx, f)
	for _, t := range f.Tasks {
		e.follow(t, s, slices.Contains(generated, t.Title))
	}
	e.coverTheRest(s)
	return e.proposal()
}

// follow makes one task follow its requirements. A title that a person wrote is left alone.
func (e *editor) follow(old *spec.Task, s sizing, isGenerated bool) {
	t := e.now.Task(old.ID)
	if t == nil || e.err != nil {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(t.Covers), func(ref spec.Ref) bool {
		statement, _ := e.now.Statement(ref.ID)
		return statement == nil && !ref.Informal
	})
	if len(kept) == 0 && len(t.Covers) > 0 && isGenerated && !t.Done && len(t.Instructions())+len(t.Checks) == 0 && len(e.now.Tasks) > 1 {
		e.remove(t.ID)
		return
	}
	fields, parts := Fields{Covers: work.RefIDs(kept)}, partsOf(e.now, t)
	if sizeOf(e.now, parts) > s.limits.Criteria && isGenerated && !t.Done {
		parts = parts[:s.limits.Criteria] // the others are then uncovered, and get a task of their own
		fields.Covers = coverIDs(parts)
	}
	if isGenerated && len(parts) > 0 {
		fields.Title = titleOf(parts)
		// A way back that a person was to confirm may now be code, which someone has to build.
		if fields.Title != t.Title && parts[0].req.Lens == spec.Rollback && !t.Done {
			fields.Kind = string(spec.CodeTask)
		}
	}
	e.apply(fields.edits(t)...)
}

// coverTheRest plans the uncovered criteria among the tasks that exist.
func (e *editor) coverTheRest(s sizing) {
	covered := map[*spec.Statement]bool{}
	var existing []*task
	for _, t := range e.now.Tasks {
		parts := partsOf(e.now, t)
		for _, p := range parts {
			covered[p.criterion] = true
		}
		planned := &task{id: t.ID, stage: behaviour, parts: parts, files: t.Files}
		if len(parts) > 0 {
			planned.stage = stageOf(planned.lead())
		}
		existing = append(existing, planned)
	}
	for _, req := range e.now.Demands() {
		// Other tools' lists cite stories or requirements, but seldom both, and never outcomes.
		if e.now.TaskList.Dialect != spec.Native && !req.IsAnswer() && !citesKind(existing, req.Kind) {
			for _, c := range req.Provable() {
				covered[c] = true
			}
		}
	}
	added, c := newCutter(e.now, s).cut(covered), newConnector(e.now)
	for _, t := range existing {
		c.remember(t)
	}
	for _, t := range added {
		c.link(t)
		t.id = e.add(nil, t.title, t.lines())
		c.remember(t)
	}
}

func citesKind(tasks []*task, kind spec.RequirementKind) bool {
	return slices.ContainsFunc(tasks, func(t *task) bool {
		return slices.ContainsFunc(t.parts, func(p part) bool { return p.req.Kind == kind && p.req.Lens == "" })
	})
}
