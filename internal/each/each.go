// Package each turns one list into another.
package each

// Of lists what a function makes of each item. The list is never nil, which JSON would print as null.
func Of[From, To any](items []From, convert func(From) To) []To {
	made := make([]To, len(items))
	for i, item := range items {
		made[i] = convert(item)
	}
	return made
}
