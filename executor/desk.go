package executor

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/workspace"
)

// desk is where one task at a time is worked on: a workspace for agents, and another for the gate.
type desk struct {
	agents *room
	gate   *gate.Gate
}

// room is a workspace that keeps itself set up.
type room struct {
	*workspace.Workspace
	run     *run
	setUpOn string // the tree that setup last ran on
}

func (r *run) newRoom(name string) *room {
	return &room{Workspace: workspace.At(r.repo, filepath.Join(r.scratch, name)), run: r}
}

func (r *run) newDesk(n int) *desk {
	return &desk{agents: r.newRoom("agent" + strconv.Itoa(n)), gate: r.newGate(r.newRoom("gate" + strconv.Itoa(n)))}
}

func (r *run) newGate(in *room) *gate.Gate {
	return &gate.Gate{
		Repo: r.repo, Dir: in.Dir, Environ: in.environ(), Checkout: in.checkout,
		Timeout: r.config.Run.CheckTimeout, Owner: r.owner, Started: r.started, Log: io.Discard,
	}
}

// environ leaves out whatever would tell where the holdout is.
func (m *room) environ() []string {
	return slices.DeleteFunc(m.Environ(), func(entry string) bool { return m.run.holdout != nil && strings.Contains(entry, m.run.holdout.dir) })
}

// checkout also runs setup: the first time, and again when a manifest has changed.
func (m *room) checkout(ctx context.Context, commit, tree string) error {
	c := m.run.config
	if err := m.Checkout(ctx, commit, tree); err != nil || len(c.Setup)+len(c.Copy) == 0 || tree == m.setUpOn {
		return err
	}
	first := m.setUpOn == ""
	if !first {
		changes, err := m.run.repo.Changes(ctx, m.setUpOn, tree)
		if err != nil || !slices.ContainsFunc(changes, func(f git.Change) bool { return gate.IsSetting(f.Path) }) {
			return err
		}
	} else if err := copyGlobs(m.run.repo.Root, m.Dir, c.Copy); err != nil {
		return err
	}
	for _, command := range c.Setup {
		output := &proc.Excerpt{Limit: 1500}
		exit, err := proc.Run(ctx, proc.Command{
			Args: proc.Shell(command), Dir: m.Dir, Env: m.environ(), Stdout: output, Stderr: output,
			Timeout: c.Run.AttemptTimeout, Owner: m.run.owner, Started: m.run.started,
		})
		if err != nil {
			return err
		}
		// Later, it is a task's own change that broke setup, and its checks will say so.
		if exit.Code != 0 && first {
			return fault.At(c.Path(), 0, "the setup command `"+command+"` failed:", "make it work in a fresh clone").With(output.String())
		}
	}
	m.setUpOn = tree
	if err := m.KeepProducts(ctx); err != nil {
		return err
	}
	return m.Checkout(ctx, commit, tree) // setup may have rewritten a lock file
}
