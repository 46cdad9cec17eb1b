package work

import "example.com/specvise/spec"

// TaskIDs lists the ids of some tasks. Like the lists below it is never nil, which JSON would print as null.
func TaskIDs(tasks []*spec.Task) []string {
	return each(tasks, func(t *spec.Task) string { return t.ID })
}

// UnitIDs lists the ids of some units.
func UnitIDs(units []*Unit) []string { return each(units, func(u *Unit) string { return u.ID }) }

// RefIDs lists the ids that a Covers: or Needs: names.
func RefIDs(refs []spec.Ref) []string { return each(refs, func(r spec.Ref) string { return r.ID }) }

// CommandTexts lists commands as they are written.
func CommandTexts(commands []spec.Command) []string {
	return each(commands, func(c spec.Command) string { return c.Text })
}

func each[T any](list []T, name func(T) string) []string {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = name(item)
	}
	return names
}
