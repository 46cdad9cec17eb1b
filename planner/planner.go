package planner

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// Options steer the planner.
type Options struct {
	// Granularity is "fine", "medium" or "coarse". When empty, the config decides.
	Granularity string
	// Agent and AgentCommand name an agent to plan with: one that specvise knows, or a shell command.
	// Without either, planning is offline.
	Agent, AgentCommand string
	// Ask puts an agent's question to the user. Without it, a question ends the planning.
	Ask func(question string) (answer string, err error)
	// Progress is told how each round with an agent went.
	Progress func(line string)
}

// Plan cuts a feature's requirements and passages into tasks, as a new list. Offline, the same spec and repository give the same bytes.
func Plan(ctx context.Context, f *spec.Feature, opts Options) (*Proposal, error) {
	f, err := besideNewList(f)
	if err != nil {
		return nil, err
	}
	s, err := newSizing(f, opts.Granularity)
	if err != nil {
		return nil, err
	}
	if len(f.Demands()) == 0 {
		return nil, fault.At(f.Path, 0, "no requirements were found, so there is nothing to plan",
			"`specvise show "+suggest.ShellWord(f.Path)+"` tells what was read, and `specvise interview "+suggest.ShellWord(f.Path)+"` helps to write them")
	}
	if opts.hasAgent() {
		opts.sayf("The agent is planning…")
		return (&consultation{sizing: s, opts: opts}).plan(ctx)
	}
	tasks, connector := newCutter(s).cut(nil), newConnector(f)
	for i, t := range tasks {
		t.id = "T" + strconv.Itoa(i+1)
		connector.link(t)
		connector.remember(t)
	}
	return s.newList(tasks)
}

// besideNewList reads the feature as it will be once it has a file of tasks. A plan's own steps are
// then prose, and more of its text may be requirements.
func besideNewList(f *spec.Feature) (*spec.Feature, error) {
	if f.TaskList == nil || f.TaskList.Path == listPath(f) {
		return f, nil
	}
	return f.With(listPath(f), nil)
}

func (o Options) hasAgent() bool { return o.Agent != "" || o.AgentCommand != "" }

func (o Options) sayf(format string, args ...any) {
	if o.Progress != nil {
		o.Progress(fmt.Sprintf(format, args...))
	}
}

// CheckNew returns an error if the feature has a task list, which a new plan would replace.
func CheckNew(f *spec.Feature) error {
	path := listPath(f)
	if f.TaskList != nil {
		path = f.TaskList.Path
	} else if _, err := os.Lstat(path); err != nil {
		return nil //nolint:nilerr // a file that is not there is the good case
	}
	return fault.At(path, 0, "the feature already has a task list", "pass --update to bring it in line with the spec, or pass --force to replace it")
}
