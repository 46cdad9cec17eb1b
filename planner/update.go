package planner

import (
	"context"
	"slices"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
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
	e, then := newEditor(f), asLastCommitted(ctx, f)
	for _, t := range f.Tasks {
		wasOwn := slices.ContainsFunc(then.Tasks, func(old *spec.Task) bool { return old.Title == t.Title && hasOwnTitle(then, old) })
		e.follow(t, s, wasOwn || hasOwnTitle(f, t))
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
	covered, cited, c := work.Covered(e.now), map[spec.RequirementKind]bool{}, newConnector(e.now)
	for _, t := range e.now.Tasks {
		planned := &task{id: t.ID, parts: partsOf(e.now, t), files: t.Files}
		for _, p := range planned.parts {
			planned.stage, cited[p.req.Kind] = stageOf(planned.lead()), cited[p.req.Kind] || p.req.Lens == ""
		}
		c.remember(planned)
	}
	for _, req := range e.now.Demands() {
		// Other tools' lists cite stories or requirements, but seldom both, and never outcomes.
		if e.now.TaskList.Dialect != spec.Native && !req.IsAnswer() && !cited[req.Kind] {
			for _, criterion := range req.Provable() {
				covered[criterion.ID] = true
			}
		}
	}
	s.feature = e.now
	for _, t := range newCutter(s).cut(covered) {
		c.link(t)
		t.id = e.add(nil, t.title, t.lines())
		c.remember(t)
	}
}

// hasOwnTitle reports whether a task's title is just what the planner would write.
func hasOwnTitle(f *spec.Feature, t *spec.Task) bool {
	parts := partsOf(f, t)
	return len(parts) > 0 && titleOf(parts) == t.Title
}

// asLastCommitted is the feature as it was when its list was last committed, or else as it is.
// Once the spec has changed, only that tells the planner's titles from a person's.
func asLastCommitted(ctx context.Context, f *spec.Feature) *spec.Feature {
	repo, err := git.Open(ctx, f.Dir())
	if err != nil {
		return f
	}
	list, _ := repo.Relative(f.TaskList.Path)
	commit, _ := repo.Run(ctx, "log", "-1", "--format=%H", "--", list)
	for _, doc := range f.Docs {
		path, _ := repo.Relative(doc.Path)
		if content, err := repo.Read(ctx, commit+":"+path); err == nil && commit != "" {
			f, _ = f.With(doc.Path, content)
		}
	}
	return f
}
