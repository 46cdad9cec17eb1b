package agent

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Bounds on the list of touched files.
const (
	mostTouched = 5000
	longestPath = 1024
)

// plus returns the usage of two calls together.
func (u Usage) plus(next Usage) Usage {
	touched := slices.Concat(u.Touched, next.Touched)
	slices.Sort(touched)
	return Usage{
		Model:           cmp.Or(u.Model, next.Model),
		InputTokens:     u.InputTokens + next.InputTokens,
		OutputTokens:    u.OutputTokens + next.OutputTokens,
		DelegatedTokens: sumKnown(u.DelegatedTokens, next.DelegatedTokens),
		PeakContext:     max(u.PeakContext, next.PeakContext),
		Window:          cmp.Or(u.Window, next.Window),
		Compactions:     sumKnown(u.Compactions, next.Compactions),
		Cost:            sumKnown(u.Cost, next.Cost),
		Touched:         slices.Compact(touched),
		ReadsKnown:      u.ReadsKnown && next.ReadsKnown,
	}
}

func sumKnown[N int | float64](a, b *N) *N {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return new(*a + *b)
}

// touch notes a file if it lies in the workspace, and returns the name to show for it.
func (u *Usage) touch(workspace, path string) string {
	name, inside := within(workspace, path)
	if !inside {
		return path
	}
	at, noted := slices.BinarySearch(u.Touched, name)
	switch {
	case noted:
	case len(u.Touched) >= mostTouched || len(name) > longestPath:
		u.ReadsKnown = false
	default:
		u.Touched = slices.Insert(u.Touched, at, name)
	}
	return name
}

// within returns a path from the workspace's root. Agents may report it with links resolved.
func within(workspace, path string) (string, bool) {
	name := filepath.Clean(path)
	if filepath.IsAbs(path) {
		name, _ = filepath.Rel(workspace, path)
		if !filepath.IsLocal(name) {
			resolved, _ := filepath.EvalSymlinks(workspace)
			name, _ = filepath.Rel(resolved, path)
		}
	}
	return filepath.ToSlash(name), filepath.IsLocal(name) && name != "."
}
