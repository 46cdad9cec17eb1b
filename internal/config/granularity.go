package config

import (
	"cmp"
	"fmt"

	"example.com/specvise/internal/fault"
)

// Granularity is a task size.
type Granularity string

// The granularities.
const (
	Fine   Granularity = "fine"
	Medium Granularity = "medium"
	Coarse Granularity = "coarse"
)

// Limits is the most that one task may hold.
type Limits struct {
	Criteria int `yaml:"criteria"`
	Files    int `yaml:"files"`
}

var defaultLimits = map[Granularity]Limits{Fine: {1, 3}, Medium: {5, 6}, Coarse: {15, 15}}

// LimitsOf returns a granularity's limits, with the config's overrides.
func (c *Config) LimitsOf(g Granularity) Limits {
	return Limits{
		Criteria: cmp.Or(c.Limits[g].Criteria, defaultLimits[g].Criteria),
		Files:    cmp.Or(c.Limits[g].Files, defaultLimits[g].Files),
	}
}

// GranularityOf returns the first of the names that is set, or else the config's granularity.
func (c *Config) GranularityOf(names ...string) (Granularity, error) {
	g := cmp.Or(Granularity(cmp.Or(names...)), c.Granularity)
	if _, ok := defaultLimits[g]; !ok {
		return "", fault.New(fmt.Sprintf("%q is not a granularity", g), "use fine, medium or coarse")
	}
	return g, nil
}
