package gate

import (
	"fmt"

	"example.com/specvise/internal/git"
	"example.com/specvise/internal/glob"
)

// Bounds is what a task may not touch.
type Bounds struct {
	Pinned  func(path string) bool // the feature's files, the lock and the config
	Protect []string
	Unlock  []string
}

// Guard returns a finding for each change that is out of bounds.
func Guard(changes []git.Change, b Bounds) []string {
	var findings []string
	for _, c := range changes {
		protector, protected := glob.Match(b.Protect, c.Path)
		switch {
		case b.Pinned(c.Path):
			findings = append(findings, c.Path+" was changed, but the feature's files, its lock and the config belong to the person who approved them")
		case protected:
			findings = append(findings, fmt.Sprintf("%s was changed, but the spec protects `%s`", c.Path, protector))
		case !c.New.Exists() && isTest(c.Path) && !glob.Any(b.Unlock, c.Path):
			findings = append(findings, "the test "+c.Path+" was deleted, and no Unlock: bullet allows that")
		}
	}
	return findings
}
