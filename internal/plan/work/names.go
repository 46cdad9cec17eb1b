package work

import (
	"example.com/specvise/internal/each"
	"example.com/specvise/spec"
)

// TaskIDs lists the ids of some tasks.
func TaskIDs(tasks []*spec.Task) []string {
	return each.Of(tasks, func(t *spec.Task) string { return t.ID })
}

// UnitIDs lists the ids of some units.
func UnitIDs(units []*Unit) []string { return each.Of(units, func(u *Unit) string { return u.ID }) }

// RefIDs lists the ids that a Covers: or Needs: names.
func RefIDs(refs []spec.Ref) []string { return each.Of(refs, func(r spec.Ref) string { return r.ID }) }

// CommandTexts lists commands as they are written.
func CommandTexts(commands []spec.Command) []string {
	return each.Of(commands, func(c spec.Command) string { return c.Text })
}
