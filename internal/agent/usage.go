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

// noteCompaction counts one.
func (u *Usage) noteCompaction() { u.Compactions = new(*cmp.Or(u.Compactions, new(0)) + 1) }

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
