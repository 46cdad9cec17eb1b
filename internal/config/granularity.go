package config

import (
	"cmp"
	"fmt"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/tasksize"
)

// LimitsOf returns a granularity's limits, with the config's overrides.
func (c *Config) LimitsOf(g tasksize.Granularity) tasksize.Limits { return g.Limits(c.Limits[g]) }

// GranularityOf returns the first of the names that is set, or else the config's granularity.
func (c *Config) GranularityOf(names ...string) (tasksize.Granularity, error) {
	g := cmp.Or(tasksize.Granularity(cmp.Or(names...)), c.Granularity, tasksize.Medium)
	if !g.IsKnown() {
		return "", fault.New(fmt.Sprintf("%q is not a granularity", g), "use fine, medium or coarse")
	}
	return g, nil
}

// Grouping is the granularity of a list's units where no flag or file names one.
func (c *Config) Grouping(isOtherTools bool) tasksize.Granularity {
	if isOtherTools && len(c.Limits) == 0 {
		return cmp.Or(c.Granularity, tasksize.Story)
	}
	return cmp.Or(c.Granularity, tasksize.Medium)
}
