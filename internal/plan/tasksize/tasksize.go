// Package tasksize says how much one task may hold. It is apart from the config so that the rules need no agent.
package tasksize

import "cmp"

// Granularity is a task size.
type Granularity string

// The granularities.
const (
	Fine   Granularity = "fine"
	Medium Granularity = "medium"
	Coarse Granularity = "coarse"
	// Story is how another tool's list is built if nobody names a size: a story or a top-level group at a time.
	Story Granularity = "story"
)

// Limits is the most that one task may hold.
type Limits struct {
	Criteria int `yaml:"criteria"`
	Files    int `yaml:"files"`
}

var defaults = map[Granularity]Limits{Fine: {1, 3}, Medium: {5, 6}, Coarse: {15, 15}, Story: {25, 20}}

// IsKnown reports whether g is one of the granularities.
func (g Granularity) IsKnown() bool {
	_, ok := defaults[g]
	return ok
}

// Limits returns those that are set in own, and the granularity's defaults for the rest.
func (g Granularity) Limits(own Limits) Limits {
	return Limits{Criteria: cmp.Or(own.Criteria, defaults[g].Criteria), Files: cmp.Or(own.Files, defaults[g].Files)}
}
