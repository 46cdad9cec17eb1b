package workspace

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/proc"
)

// Policy is how a run sets up its workspaces, and starts every process in them.
type Policy struct {
	Config *config.Config
	// IsManifest reports whether a change to a file may change what setup installs.
	IsManifest func(path string) bool
	// Owner tags each process, and Started is told of it.
	Owner   string
	Started func(proc.ID)
	// Secret is a path that no environment variable may give away, or "".
	Secret string
}

// Managed is a workspace that keeps itself set up.
type Managed struct {
	Policy    Policy
	repo      *git.Repo
	workspace *Workspace
	setUpOn   string // the tree that setup last ran on
}

// Manage returns the workspace that will live in a folder of its own.
func Manage(repo *git.Repo, home string, p Policy) *Managed {
	return &Managed{Policy: p, repo: repo, workspace: At(repo, home)}
}

// Dir holds the files.
func (m *Managed) Dir() string { return m.workspace.Dir }

// Home is the folder that Manage was given.
func (m *Managed) Home() string { return m.workspace.Home() }

// Snapshot is that of [Workspace].
func (m *Managed) Snapshot(ctx context.Context) (string, error) { return m.workspace.Snapshot(ctx) }

// Environ is the environment for what runs in the workspace.
func (m *Managed) Environ() []string {
	secret := m.Policy.Secret
	return slices.DeleteFunc(m.workspace.Environ(), func(entry string) bool { return secret != "" && strings.Contains(entry, secret) })
}

// Shell runs a command in the workspace.
func (m *Managed) Shell(ctx context.Context, command string, timeout time.Duration, output io.Writer) (proc.Exit, error) {
	return proc.Run(ctx, proc.Command{
		Args: proc.Shell(command), Dir: m.Dir(), Env: m.Environ(), Stdout: output, Stderr: output,
		Timeout: timeout, Owner: m.Policy.Owner, Started: m.Policy.Started,
	})
}

// Checkout also runs setup: the first time, and again when a manifest has changed.
func (m *Managed) Checkout(ctx context.Context, commit, tree string) error {
	c := m.Policy.Config
	if err := m.workspace.Checkout(ctx, commit, tree); err != nil || len(c.Setup)+len(c.Copy) == 0 || tree == m.setUpOn {
		return err
	}
	first := m.setUpOn == ""
	if !first {
		changes, err := m.repo.Changes(ctx, m.setUpOn, tree)
		if err != nil || !slices.ContainsFunc(changes, func(f git.Change) bool { return m.Policy.IsManifest(f.Path) }) {
			return err
		}
	} else if err := copyGlobs(m.repo.Root, m.Dir(), c.Copy); err != nil {
		return err
	}
	for _, command := range c.Setup {
		output := &proc.Excerpt{Limit: 1500}
		exit, err := m.Shell(ctx, command, c.Run.AttemptTimeout, output)
		if err != nil {
			return err
		}
		// Later, it is a task's own change that broke setup, and its checks will say so.
		if exit.Code != 0 && first {
			return fault.At(c.Path(), 0, "the setup command `"+command+"` failed:", "make it work in a fresh clone").With(output.String())
		}
	}
	m.setUpOn = tree
	if err := m.workspace.KeepProducts(ctx); err != nil {
		return err
	}
	return m.workspace.Checkout(ctx, commit, tree) // setup may have rewritten a lock file
}
