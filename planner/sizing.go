package planner

import (
	"cmp"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// sizing is a feature, with the config and the granularity that apply to it.
type sizing struct {
	feature     *spec.Feature
	config      *config.Config
	granularity tasksize.Granularity
	limits      tasksize.Limits
}

func newSizing(f *spec.Feature, names ...string) (sizing, error) {
	c, err := config.Load(f.Dir())
	if err != nil {
		return sizing{}, err
	}
	g, err := c.GranularityOf(names...)
	return sizing{f, c, g, c.LimitsOf(g)}, err
}

// sizingOfList is for a change to a list that must exist, and may name its own granularity.
func sizingOfList(f *spec.Feature, opts Options) (sizing, error) {
	s, err := newSizing(f, opts.Granularity, f.Granularity())
	return s, cmp.Or(err, work.CheckHasTasks(f))
}
