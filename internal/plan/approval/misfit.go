package approval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/spec"
)

// misfit shows where the lock and the reading of unchanged files differ. That happens when a
// release reads better than the one that approved, or when the lock was edited.
func (l *Lock) misfit(f *spec.Feature, c *config.Config) string {
	f = l.Reading(f)
	now := New(f, c, l.Granularity, l.Units)
	var b strings.Builder
	b.WriteString(l.unplanned(f))
	compare(&b, "task", l.Tasks, now.Tasks)
	compare(&b, "requirement", l.Requirements, now.Requirements)
	compare(&b, "passage", l.Passages, now.Passages)
	compare(&b, "constraint", l.Constraints, now.Constraints)
	// The list is what a person reads before trusting a lock, so it may leave nothing out.
	for _, command := range now.Commands {
		if _, listed := slices.BinarySearch(l.Commands, command); !listed {
			b.WriteString("the lock does not list the command: " + command + "\n")
		}
	}
	return b.String()
}

// unplanned names the tasks that the approval knew and left out, but that are now work to do.
func (l *Lock) unplanned(f *spec.Feature) string {
	planned := map[string]bool{}
	for _, id := range slices.Concat(l.Units...) {
		planned[id] = true
	}
	var b strings.Builder
	for _, t := range f.Tasks {
		if _, known := l.Tasks[t.ID]; known && !planned[t.ID] && !t.Done && !t.Dropped && !t.Optional && !t.IsGroup() {
			fmt.Fprintf(&b, "task %s was left out of the approved plan, but is read as work to do\n", t.ID)
		}
	}
	return b.String()
}

func compare(b *strings.Builder, kind string, approved, now map[string]string) {
	for _, id := range slices.Sorted(maps.Keys(now)) {
		if hash, known := approved[id]; !known {
			fmt.Fprintf(b, "%s %s is read now, and was not then\n", kind, id)
		} else if hash != now[id] {
			fmt.Fprintf(b, "%s %s is read differently\n", kind, id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(approved)) {
		if _, known := now[id]; !known {
			fmt.Fprintf(b, "%s %s was read then, and is not now\n", kind, id)
		}
	}
}
