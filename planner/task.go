package planner

import (
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

func (e *editor) set(id string, fs Fields) {
	if t := e.task(id); t != nil {
		e.apply(fs.edits(t)...)
	}
}

// AddTask adds a task after another, or at the end if after is "".
func AddTask(f *spec.Feature, after string, fs Fields) (*Proposal, error) {
	e := newEditor(f)
	var previous *spec.Task
	if after != "" {
		previous = e.task(after)
	}
	if sentence.OneLine(fs.Title) == "" {
		e.fail(nil, "the new task has no title", "say what is to be done")
	}
	e.add(previous, sentence.OneLine(fs.Title), fs.lines())
	return e.checked()
}

// EditTask changes a task's fields.
func EditTask(f *spec.Feature, id string, fs Fields) (*Proposal, error) {
	e := newEditor(f)
	e.set(id, fs)
	if t := e.task(id); t != nil && fs.Needs != nil {
		for _, ref := range t.Needs {
			if ref.Informal && !slices.ContainsFunc(fs.Needs, func(id string) bool { return e.now.Task(id) == e.now.Task(ref.ID) }) {
				e.fail(t, "prose says that "+t.ID+" needs "+ref.ID, "reword it by hand; only bullets are rewritten")
			}
		}
	}
	return e.checked()
}

// MoveTask puts a task before another, or after it.
func MoveTask(f *spec.Feature, id, other string, after bool) (*Proposal, error) {
	e := newEditor(f)
	t, anchor := e.task(id), e.task(other)
	if e.err != nil {
		return nil, e.err
	}
	if t.Parent != anchor.Parent || t == anchor {
		e.fail(t, t.ID+" can only move among the other tasks of its level", "name one of those")
	}
	text, gap := t.Extent().Source(), "\n"
	if strings.HasPrefix(text, "#") {
		gap = "\n\n"
	}
	e.apply(t.Remove())
	if anchor = e.task(other); anchor != nil {
		extent := anchor.Extent()
		edit := spec.Edit{Place: extent.Slice(0, 0), Text: text + gap}
		if after {
			edit = spec.Edit{Place: spec.Place{Doc: extent.Doc, Start: extent.End, End: extent.End}, Text: gap + text}
		}
		e.apply(edit)
	}
	return e.checked()
}

// RemoveTask deletes a task. What needed it now needs what it needed.
func RemoveTask(f *spec.Feature, id string) (*Proposal, error) {
	e := newEditor(f)
	e.remove(id)
	return e.checked()
}

func (e *editor) remove(id string) {
	if t := e.task(id); t != nil {
		e.redirect(append(work.TaskIDs(t.Children), t.ID), work.RefIDs(t.Needs))
	}
	if t := e.task(id); t != nil {
		e.apply(t.Remove())
	}
}

// SplitTask moves some of a task's criteria to a new task that follows it: those named, or else the second half.
func SplitTask(f *spec.Feature, id string, moved []string) (*Proposal, error) {
	e := newEditor(f)
	t := e.task(id)
	if t == nil {
		return nil, e.err
	}
	all := partsOf(f, t)
	first, second := halves(all)
	if len(moved) > 0 {
		first = slices.DeleteFunc(slices.Clone(all), func(p part) bool {
			return slices.ContainsFunc(moved, func(id string) bool { s, _ := f.Statement(id); return s == p.criterion || s == &p.req.Statement })
		})
		second = slices.DeleteFunc(all, func(p part) bool { return slices.Contains(first, p) })
	}
	if len(first) == 0 || len(second) == 0 || len(t.Children) > 0 || t.Done {
		e.fail(t, t.ID+" cannot be split: it must be open, have no subtasks, and leave a criterion for each half", "use `specvise task add` for work that covers no criterion")
		return nil, e.err
	}
	e.split(t, first, second)
	return e.checked()
}

// halves parts criteria in two, between requirements if there are several.
func halves(parts []part) (first, second []part) {
	middle := (len(parts) + 1) / 2
	for off := range middle {
		for _, at := range []int{middle - off, middle + off} {
			if at < len(parts) && parts[at-1].req != parts[at].req {
				return parts[:at], parts[at:]
			}
		}
	}
	return parts[:middle], parts[middle:]
}

// split gives the task's own checks to the second half, since they were to pass once all of it is done.
func (e *editor) split(t *spec.Task, first, second []part) {
	kept := Fields{Covers: coverIDs(first), Checks: []string{}}
	if hasOwnTitle(e.now, t) {
		kept.Title = titleOf(first)
	}
	added := e.add(t, titleOf(second), Fields{Covers: coverIDs(second), Files: t.Files, Checks: work.CommandTexts(t.Checks), Kind: string(t.Kind)}.lines())
	e.redirect([]string{t.ID}, []string{added})
	e.set(added, Fields{Needs: []string{t.ID}})
	e.set(t.ID, kept)
}

func partsOf(f *spec.Feature, t *spec.Task) []part {
	return each.Of(f.Covered(t), func(c *spec.Statement) part {
		_, req := f.Statement(c.ID)
		return part{req, c}
	})
}

// MergeTasks folds tasks into the first, with their references, checks and instructions.
func MergeTasks(f *spec.Feature, into string, others ...string) (*Proposal, error) {
	e := newEditor(f)
	for _, id := range others {
		t, other := e.task(into), e.task(id)
		if e.err != nil {
			break
		}
		if t == other || t.Done != other.Done || t.Kind != other.Kind || len(t.Children)+len(other.Children) > 0 {
			e.fail(other, t.ID+" and "+other.ID+" cannot be merged", "name two tasks of one kind, both open or both done, without subtasks")
		}
		e.merge(t, other)
	}
	return e.checked()
}

func (e *editor) merge(t, other *spec.Task) {
	a, b := fieldsOf(t), fieldsOf(other)
	both := Fields{
		Covers: append(a.Covers, b.Covers...), Files: distinct.Append(slices.Clone(a.Files), b.Files...), Checks: distinct.Append(a.Checks, b.Checks...),
		Needs: slices.DeleteFunc(append(a.Needs, b.Needs...), func(id string) bool { return id == t.ID || id == other.ID }),
	}
	also := []string{"Also: " + other.Title}
	if hasOwnTitle(e.now, t) && hasOwnTitle(e.now, other) {
		both.Title, also = titleOf(distinct.Append(partsOf(e.now, t), partsOf(e.now, other)...)), nil
	}
	e.set(t.ID, both)
	carried := slices.Concat(also, other.Instructions(), commandLines("Keep", work.CommandTexts(other.Keeps)),
		pathLines("Protect", other.Protect), pathLines("Unlock", other.Unlock))
	if now := e.task(t.ID); now != nil && len(carried) > 0 {
		e.apply(now.AddBullets(carried...))
	}
	e.redirect([]string{other.ID}, []string{t.ID})
	e.remove(other.ID)
}
