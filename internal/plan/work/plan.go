// Package work turns a feature's tasks into units: what one agent is given, gated on and credited with.
package work

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// Plan is a feature's units in run order.
type Plan struct {
	Feature *spec.Feature
	Units   []*Unit
	byTask  map[*spec.Task]*Unit
}

// Unit is one or more tasks with one brief, one gate and one commit. It goes by its first task's id.
type Unit struct {
	ID    string
	Title string
	Kind  spec.TaskKind
	Tasks []*spec.Task
	Needs []*Unit
	Named []*Unit // those of Needs that a task names, as opposed to those that order implies
	Hash  string
	// TaskHashes line up with Tasks.
	TaskHashes []string

	Requirements []*spec.Requirement
	// Due is what the unit must prove: the criteria that no later unit covers, then each task's own text.
	Due []Criterion
	// Opens are the criteria that no earlier unit covers. Their checks must be red before this one starts.
	Opens []Criterion

	Keeps, Files, Unlock []string
}

// TaskIDs lists the ids of the unit's tasks.
func (u *Unit) TaskIDs() []string { return TaskIDs(u.Tasks) }

// Subject names the unit for a reviewer.
func (u *Unit) Subject() string {
	if len(u.Tasks) == 0 {
		return "a branch that is to build " + u.Title
	}
	return "task " + strings.Join(u.TaskIDs(), ", ")
}

// CheckHasTasks returns an error for a feature that has not been planned.
func CheckHasTasks(f *spec.Feature) error {
	if len(f.Tasks) == 0 {
		return fault.At(f.Path, 0, "the feature has no tasks", "run `specvise plan "+suggest.ShellWord(f.Path)+"`")
	}
	return nil
}

// NewPlan builds the units that Group formed. Criteria are not left due with tasks that are already done.
func NewPlan(f *spec.Feature, groups [][]string, done []string) (*Plan, error) {
	p := &Plan{Feature: f, byTask: map[*spec.Task]*Unit{}}
	for _, ids := range groups {
		u := &Unit{}
		for _, id := range ids {
			t := f.Task(id)
			if t == nil {
				return nil, fault.At(f.Path, 0, "the approved task "+id+" is not in the task list", "approve the feature again").WithKind(fault.Waiting)
			}
			u.Tasks, p.byTask[t] = append(u.Tasks, t), u
		}
		p.describe(u)
		p.Units = append(p.Units, u)
	}
	graph := f.Graph()
	for _, u := range p.Units {
		for _, t := range u.Tasks {
			for _, needed := range graph.Needs(t) {
				u.need(p.byTask[needed])
				if other := p.byTask[needed]; other != nil && other != u && names(f, t, needed) {
					u.Named = append(u.Named, other)
				}
			}
		}
	}
	p.assignCriteria(done)
	return p, nil
}

// Whole is a plan of one unit with no task, with which every criterion is due. It is for work that was built without a plan.
func Whole(f *spec.Feature) *Plan {
	u := &Unit{ID: "branch", Title: f.Title, Kind: spec.CodeTask, Keeps: ConstraintCommands(f)}
	for _, req := range f.Demands() {
		u.take(req.Bullets)
		for _, c := range req.Provable() {
			u.take(c.Bullets)
			u.Due = append(u.Due, Criterion{ID: c.ID, Text: c.Text, Requirement: req.ID, Checks: commands(c.Checks, req.Checks), Opener: u})
		}
	}
	for _, t := range f.Tasks {
		u.take(t.Bullets)
		if len(f.Requirements) == 0 && !t.IsGroup() && !t.Dropped && t.Kind != spec.ManualTask { // the list stands in for requirements
			u.Due = append(u.Due, Criterion{ID: t.ID, Text: t.Title, Requirement: t.ID, Checks: commands(t.Checks), Opener: u})
		}
	}
	return &Plan{Feature: f, Units: []*Unit{u}}
}

// names reports whether a task or its parent says that it needs the other or the other's parent.
func names(f *spec.Feature, t, needed *spec.Task) bool {
	for ; t != nil; t = t.Parent {
		for ancestor := needed; ancestor != nil; ancestor = ancestor.Parent {
			if slices.ContainsFunc(t.Needs, func(ref spec.Ref) bool { return f.Task(ref.ID) == ancestor }) {
				return true
			}
		}
	}
	return false
}

func (u *Unit) need(other *Unit) {
	if other != nil && other != u {
		u.Needs = distinct.Append(u.Needs, other)
	}
}

func (p *Plan) describe(u *Unit) {
	first := u.Tasks[0]
	u.ID, u.Title, u.Kind = first.ID, first.Title, first.Kind
	if n := len(u.Tasks); n > 1 {
		u.Title = fmt.Sprintf("%s (and %d more, to %s)", first.Title, n-1, u.Tasks[n-1].ID)
	}
	u.Keeps = ConstraintCommands(p.Feature)
	for _, t := range u.Tasks {
		u.TaskHashes = append(u.TaskHashes, TaskHash(p.Feature, t))
		for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
			u.take(ancestor.Bullets)
		}
		for _, c := range p.Feature.Covered(t) {
			_, req := p.Feature.Statement(c.ID)
			u.Requirements = distinct.Append(u.Requirements, req)
			u.take(spec.Bullets{Keeps: slices.Concat(c.Keeps, req.Keeps), Unlock: slices.Concat(c.Unlock, req.Unlock)})
		}
	}
	u.Hash = Hash(u.TaskHashes...)
}

func (u *Unit) take(b spec.Bullets) {
	u.Keeps = distinct.Append(u.Keeps, commands(b.Keeps)...)
	u.Files = distinct.Append(u.Files, b.Files...)
	u.Unlock = distinct.Append(u.Unlock, b.Unlock...)
}

// Unit finds the unit that holds a task.
func (p *Plan) Unit(id string) (*Unit, error) {
	t := p.Feature.Task(id)
	if u := p.byTask[t]; u != nil {
		return u, nil
	}
	cause := "there is no task " + id
	if t != nil {
		cause = "task " + id + " only groups other tasks, or is optional or dropped"
	}
	return nil, fault.At(p.Feature.TaskList.Path, 0, cause, suggest.Choice(id, UnitIDs(p.Units)))
}

func commands(lists ...[]spec.Command) []string {
	return distinct.Append(nil, CommandTexts(slices.Concat(lists...))...)
}

// ConstraintCommands lists the commands that every unit must keep green for the feature's constraints.
func ConstraintCommands(f *spec.Feature) []string {
	return commands(each.Of(f.Constraints, func(c *spec.Statement) []spec.Command { return slices.Concat(c.Keeps, c.Checks) })...)
}
