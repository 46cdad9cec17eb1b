// Package planner cuts a spec into tasks of a chosen size, edits task lists, and records their approval.
package planner

import (
	"os"

	"example.com/specvise/internal/atomicfile"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/spec"
)

// Options steer the planner.
type Options struct {
	// Granularity is "fine", "medium" or "coarse". When empty, the config decides.
	Granularity string
}

// Proposal is a task list that has not been saved.
type Proposal struct {
	Path    string
	Content []byte
	// Feature is the feature as it would be with the proposal saved.
	Feature *spec.Feature
}

// Plan cuts a feature's requirements into tasks, offline. The same input gives the same bytes.
func Plan(f *spec.Feature, opts Options) (*Proposal, error) {
	s, err := newSizing(f, opts.Granularity)
	if err != nil {
		return nil, err
	}
	if len(f.Requirements) == 0 {
		return nil, fault.At(f.Path, 0, "no requirements were found, so there is nothing to plan",
			"`specvise show "+f.Path+"` tells what was read, and `specvise interview "+f.Path+"` helps to write them")
	}
	tasks := cut(f, s, nil)
	number(tasks, 1)
	connect(f, tasks)
	return propose(f, listPath(f), []byte(render(f, s.granularity, tasks)))
}

func listPath(f *spec.Feature) string {
	if f.TaskList != nil && f.TaskList.Part == spec.TasksPart {
		return f.TaskList.Path
	}
	return f.Beside("tasks.md")
}

func propose(f *spec.Feature, path string, content []byte) (*Proposal, error) {
	changed, err := f.With(path, content)
	if err != nil {
		return nil, err
	}
	return &Proposal{Path: path, Content: content, Feature: changed}, nil
}

// CheckNew returns an error if the feature has a task list, which a new plan would replace.
func CheckNew(f *spec.Feature) error {
	path := listPath(f)
	if f.TaskList != nil {
		path = f.TaskList.Path
	} else if _, err := os.Lstat(path); err != nil {
		return nil //nolint:nilerr // a file that is not there is the good case
	}
	return fault.At(path, 0, "the feature already has a task list", "pass --force to replace it, or --stdout to see the new plan")
}

// Save writes the task list.
func (p *Proposal) Save() error { return atomicfile.Save(p.Path, p.Content) }

// sizing is the config and the granularity that apply to a feature.
type sizing struct {
	config      *config.Config
	granularity config.Granularity
	limits      config.Limits
}

func newSizing(f *spec.Feature, names ...string) (sizing, error) {
	c, err := config.Load(f.Dir())
	if err != nil {
		return sizing{}, err
	}
	g, err := c.GranularityOf(names...)
	return sizing{config: c, granularity: g, limits: c.LimitsOf(g)}, err
}
