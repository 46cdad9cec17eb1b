// Package omission lists what a feature holds that no run will do, so that it can be said aloud.
package omission

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Omission is one place that is left out, and why.
type Omission struct {
	Place  spec.Place
	Reason string
	// Doubtful is set where the place may not be meant as work.
	Doubtful bool
	// Apart is set where it stands apart from the work that was read. It is still said before and after a run.
	Apart bool
}

// Unread lists the text that may be work but was not read. A list of like lines under one heading is one place.
func Unread(f *spec.Feature) []Omission {
	var all []Omission
	for _, doc := range f.Docs {
		lost := slices.DeleteFunc(slices.Clone(doc.Unread), func(u spec.Unread) bool { return u.Loss == spec.Harmless || u.Kind == spec.Unclosed })
		for len(lost) > 0 {
			n := 1
			for n < len(lost) && isSamePlace(lost[0], lost[n]) {
				n++
			}
			has := func(loss spec.Loss) bool {
				return slices.ContainsFunc(lost[:n], func(u spec.Unread) bool { return u.Loss == loss })
			}
			o := Omission{Place: lost[0].Place, Reason: lost[0].Reason, Doubtful: has(spec.Doubtful), Apart: has(spec.Apart) && !has(spec.Lost)}
			if n > 1 {
				o.Reason += fmt.Sprintf(" (and %d more, to line %d)", n-1, lost[n-1].Place.Line())
			}
			all, lost = append(all, o), lost[n:]
		}
	}
	return all
}

func isSamePlace(a, b spec.Unread) bool {
	if a.Loss == spec.Doubtful || b.Loss == spec.Doubtful {
		return a.Reason == b.Reason && a.Loss == b.Loss
	}
	return a.Reason == b.Reason && headingOf(a.Place) == headingOf(b.Place)
}

func headingOf(at spec.Place) string {
	if i := at.Block(); i < len(at.Doc.Blocks) {
		return at.Doc.Blocks[i].Heading
	}
	return ""
}

// OfPlan lists all that a plan of the given tasks leaves undone: what was not read, the open tasks
// that are dropped or optional, and the steps that are for a person.
func OfPlan(f *spec.Feature, planned []string) []Omission {
	all := slices.DeleteFunc(Unread(f), func(o Omission) bool { return o.Doubtful })
	all = append(all, unbuiltPlans(f)...)
	inPlan := make(map[*spec.Task]bool, len(planned))
	for _, id := range planned {
		inPlan[f.Task(id)] = true
	}
	for _, t := range f.Tasks {
		if t.Kind != spec.ManualTask && !t.Dropped && (inPlan[t] || t.IsGroup() || t.Done) {
			for _, step := range t.ManualSteps {
				all = append(all, Omission{Place: step.Place, Reason: "for a person: " + excerpt(step.Place.Visible())})
			}
		}
		switch {
		case t.Done || inPlan[t] || t.Parent != nil && t.Parent.Dropped:
		case t.Dropped:
			all = append(all, Omission{Place: t.Place, Reason: "dropped: " + t.ID + " " + excerpt(t.Title)})
		case t.Optional && !t.IsGroup():
			all = append(all, Omission{Place: t.Place, Reason: "optional: " + t.ID + " " + excerpt(t.Title)})
		}
	}
	return all
}

// unbuiltPlans lists the plans that this one is to follow, and that have open tasks and no summary of their work.
func unbuiltPlans(f *spec.Feature) (all []Omission) {
	for _, doc := range f.Docs {
		for _, name := range doc.DependsOn {
			dir := filepath.Dir(doc.Path)
			plans, _ := filepath.Glob(filepath.Join(dir, "..", "*", name+"-PLAN.md"))
			if len(plans) == 0 {
				plans, _ = filepath.Glob(filepath.Join(dir, "*-"+name+"-PLAN.md"))
			}
			if len(plans) == 0 || !isBuilt(plans[0]) {
				all = append(all, Omission{Place: doc.All(), Reason: "it depends on the plan " + name + ", which is not built here: build and merge that first"})
			}
		}
	}
	return all
}

func isBuilt(plan string) bool {
	if _, err := os.Stat(strings.TrimSuffix(plan, "PLAN.md") + "SUMMARY.md"); err == nil {
		return true
	}
	f, err := spec.Load(plan)
	return err == nil && !slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return !t.Done })
}

func excerpt(text string) string { return sentence.Shorten(sentence.OneLine(text), 70) }
