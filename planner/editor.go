package planner

import (
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// editor makes a series of changes to a task list, reading it anew after each. The first error stops it.
type editor struct {
	before, now *spec.Feature
	err         error
}

func newEditor(f *spec.Feature) *editor {
	e := &editor{before: f, now: f, err: work.CheckHasTasks(f)}
	if e.err == nil && !f.TaskList.TakesTaskEdits() {
		e.fail(f.Tasks[0], "these tasks are written as YAML, XML or a table, which specvise can tick but not rewrite", "make the change in the file itself")
	}
	return e
}

func (e *editor) apply(edits ...spec.Edit) {
	if e.err != nil || len(edits) == 0 {
		return
	}
	var content []byte
	if content, e.err = e.now.TaskList.Apply(edits...); e.err != nil {
		return
	}
	changed, err := e.now.With(e.now.TaskList.Path, content)
	if err == nil && len(changed.Tasks) == 0 {
		e.fail(nil, "the list would have no tasks left", "delete the file instead")
	} else if e.err = err; err == nil {
		e.now = changed
	}
}

func (e *editor) fail(t *spec.Task, cause, hint string) {
	if e.err != nil {
		return
	}
	line := 0
	if t != nil && e.before.Task(t.ID) != nil {
		line = e.before.Task(t.ID).Place.Line()
	}
	e.err = fault.At(e.before.TaskList.Path, line, cause, hint)
}

// task finds a task as the list is now. After an error it returns nil.
func (e *editor) task(id string) *spec.Task {
	t := e.now.Task(id)
	if t == nil {
		e.fail(nil, "there is no task "+id, suggest.Choice(id, work.TaskIDs(e.now.Tasks)))
	}
	if e.err != nil {
		return nil
	}
	return t
}

// redirect makes every task that needs one of the old tasks need the new ones instead.
func (e *editor) redirect(old, replacements []string) {
	var edits []spec.Edit
	for _, t := range e.now.Tasks {
		needs := work.RefIDs(t.Needs)
		isOld := func(id string) bool { return slices.Contains(old, id) }
		if slices.ContainsFunc(needs, isOld) && !isOld(t.ID) {
			needs = distinct.Append(slices.DeleteFunc(needs, isOld), replacements...)
			edits = append(edits, Fields{Needs: slices.DeleteFunc(needs, func(id string) bool { return id == t.ID })}.edits(t)...)
		}
	}
	e.apply(edits...)
}

// add writes a task after another, or at the end, and returns its id.
func (e *editor) add(after *spec.Task, title string, lines []string) string {
	if e.err != nil {
		return ""
	}
	edit, id := e.now.TaskList.AddTask(after, title, lines)
	e.apply(edit)
	return id
}

// proposal returns the result unchecked.
func (e *editor) proposal() (*Proposal, error) {
	if e.err != nil {
		return nil, e.err
	}
	path := e.now.TaskList.Path
	return propose(e.before, path, e.now.Bytes(path))
}

// checked returns the result, unless it has lost coverage or gained a cycle, an unknown id or an unreadable line.
func (e *editor) checked() (*Proposal, error) {
	if e.err != nil {
		return nil, e.err
	}
	if cycles := e.now.Graph().Cycles; len(cycles) > len(e.before.Graph().Cycles) {
		e.fail(cycles[0][0], "that would make a cycle: "+spellCycle(cycles[0]), "remove one of these dependencies first")
	}
	now, before := work.Covered(e.now), slices.Sorted(maps.Keys(work.Covered(e.before)))
	if lost := slices.DeleteFunc(before, func(id string) bool { return now[id] }); len(lost) > 0 {
		e.fail(nil, "no task would cover "+strings.Join(lost, ", "), "give them to another task first, or use `specvise task merge`")
	}
	known := unknownRefs(e.before)
	for _, id := range unknownRefs(e.now) {
		if !slices.Contains(known, id) {
			e.fail(nil, "the feature defines no "+id, "`specvise show "+suggest.ShellWord(e.before.Path)+"` lists its ids")
		}
	}
	if unread := e.now.TaskList.Unread; len(unread) > len(e.before.TaskList.Unread) {
		e.fail(nil, "part of the change would not be read: "+unread[len(unread)-1].Reason, "leave Markdown syntax out of the text")
	}
	return e.proposal()
}

func unknownRefs(f *spec.Feature) []string {
	var ids []string
	for _, t := range f.Tasks {
		for _, ref := range t.Needs {
			if f.Task(ref.ID) == nil {
				ids = append(ids, "task "+ref.ID)
			}
		}
		for _, ref := range t.Covers {
			if s, _ := f.Statement(ref.ID); s == nil {
				ids = append(ids, "requirement "+ref.ID)
			}
		}
	}
	return ids
}
