package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/proc/sandbox"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/secret"
)

// Policy is how a run sets up its workspaces, and starts every process in them.
type Policy struct {
	Config *config.Config
	// IsManifest reports whether a change to a file may change what setup installs.
	IsManifest func(path string) bool
	// Branch is the one that the run started from. Approved is a commit with no agent's work, on which setup must succeed.
	Branch, Approved string
	// ForAgents builds each checkout at once, and not before its first command.
	ForAgents bool
	// Owner tags each process, and Started is told of it.
	Owner   string
	Started func(proc.ID)
	// Hidden is a path that no environment variable may give away, or "".
	Hidden string
	// Secrets are masked in output and in snapshots.
	Secrets secret.Set
	// Sandbox confines each process, or is nil.
	Sandbox *sandbox.Sandbox
}

// BuildError says that setup or build failed on the files that were checked out, so no command can run on them.
type BuildError struct {
	Key, Command string // the config's key, and one of its commands
	Exit         proc.Exit
	Output       string
}

func (e *BuildError) Error() string { return strings.TrimSpace(e.cause() + "\n" + e.Output) }

func (e *BuildError) cause() string {
	if e.Exit.TimedOut {
		return "the " + e.Key + " command `" + e.Command + "` timed out:"
	}
	return "the " + e.Key + " command `" + e.Command + "` failed:"
}

// Fault blames the config.
func (e *BuildError) Fault(c *config.Config) error {
	return fault.At(c.Path(), 0, e.cause(), "make it work in a fresh clone").With(e.Output)
}

// Managed is a workspace that keeps itself set up and built.
type Managed struct {
	*Workspace
	Policy Policy
	repo   *git.Repo

	setUpOn    revision
	setupError *BuildError
	// fragile holds the folders in which something has changed a product of setup. They get spares,
	// so that setup need not run again each time.
	fragile map[string]bool

	stopServices func()
}

type revision struct{ commit, tree string }

// Manage returns the workspace that will live in a folder of its own.
func Manage(repo *git.Repo, home string, p Policy) *Managed {
	w := At(repo, home)
	w.root.base, w.secrets = p.Branch, p.Secrets
	return &Managed{Workspace: w, Policy: p, repo: repo, fragile: map[string]bool{}, stopServices: func() {}}
}

// Environ is the environment for an agent in the workspace.
func (m *Managed) Environ() []string {
	return withoutFolder(m.Workspace.Environ(), m.Policy.Hidden)
}

// Reports is a folder outside the checkout in which a command may leave files.
func (m *Managed) Reports() string {
	_ = os.MkdirAll(m.reports(), 0o700) // a command that cannot write its report says so
	return m.reports()
}

// Shell runs a command on what was checked out, once that is built. If it cannot be, the error is a [BuildError].
func (m *Managed) Shell(ctx context.Context, command string, timeout time.Duration, output io.Writer) (proc.Exit, error) {
	if err := m.build(ctx); err != nil {
		return proc.Exit{}, err
	}
	return proc.Run(ctx, m.command(command, timeout, output))
}

func (m *Managed) command(command string, timeout time.Duration, output io.Writer) proc.Command {
	// Unlike an agent, whose own settings may lie in the user's checkout, a check has no business there.
	env := m.environ(func(variable string) bool { return variable != "HOME" })
	// Go would repeat a cached pass though a program that the test starts has changed. It keys test
	// results, but not builds, by GODEBUG, and ignores a setting that it does not know.
	env = append(env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",specvise="+rand.Text(), ","))
	return proc.Command{
		Args: proc.Shell(command), Dir: m.Dir(), Env: withoutFolder(env, m.Policy.Hidden), Stdout: output, Stderr: output,
		Timeout: timeout, Owner: m.Policy.Owner, Started: m.Policy.Started, Confine: m.Confine(false), Secrets: m.Policy.Secrets,
	}
}

// runAll runs the commands of a key of the config, and returns the first that fails.
func (m *Managed) runAll(ctx context.Context, key string, commands []string) (*BuildError, error) {
	for _, command := range commands {
		output := &proc.Excerpt{Limit: 1500}
		exit, err := proc.Run(ctx, m.command(command, m.Policy.Config.Run.AttemptTimeout, output))
		if err != nil {
			return nil, err
		}
		if exit.Code != 0 || exit.TimedOut {
			return &BuildError{key, command, exit, output.String()}, nil
		}
	}
	return nil, nil
}

func (m *Managed) build(ctx context.Context) error {
	if m.setupError != nil {
		return m.setupError
	}
	commands := m.Policy.Config.Build
	if len(commands) == 0 || m.isBuilt {
		return nil
	}
	failure, err := m.runAll(ctx, "build", commands)
	if err == nil {
		m.built, err = m.record(ctx)
	}
	if err == nil && m.Policy.ForAgents {
		err = m.noteProducts(m.built)
	}
	m.isBuilt = err == nil && failure == nil
	if failure != nil && err == nil {
		return failure
	}
	return err
}

// Checkout also sees to it that what setup makes is there, and as setup made it.
func (m *Managed) Checkout(ctx context.Context, commit, tree string) error {
	err := m.checkoutSetUp(ctx, revision{commit, tree}, false)
	if err == nil && m.Policy.ForAgents {
		err = m.build(ctx)
	}
	if _, isUnbuilt := errors.AsType[*BuildError](err); isUnbuilt {
		return nil // the agent may be there to mend it
	}
	return err
}

// Try is Checkout for a tree that is not to land. It is set up anew only if its manifests differ.
func (m *Managed) Try(ctx context.Context, commit, tree string) error {
	return m.checkoutSetUp(ctx, revision{commit, tree}, true)
}

func (m *Managed) checkoutSetUp(ctx context.Context, wanted revision, isTrial bool) error {
	isDue, err := m.isSetupDue(ctx, wanted.tree, isTrial)
	if err == nil && isDue {
		err = m.setUpOrBlame(ctx, wanted)
	}
	if err == nil {
		err = m.checkout(ctx, wanted)
	}
	if err != nil {
		return err
	}
	lost, err := m.restoreProducts(ctx)
	if err != nil || len(lost) == 0 {
		return err
	}
	for _, name := range lost {
		m.fragile[path.Dir(name)] = true
	}
	// On the same files as before, or what it made of this tree would be left to the next.
	if err := m.setUpOrBlame(ctx, m.setUpOn); err != nil {
		return err
	}
	return m.checkout(ctx, wanted)
}

func (m *Managed) checkout(ctx context.Context, r revision) error {
	if err := m.Workspace.Checkout(ctx, r.commit, r.tree); err != nil {
		return err
	}
	for _, name := range siblings(m.repo.Root) {
		_ = os.Symlink(filepath.Join(filepath.Dir(m.repo.Root), name), filepath.Join(m.home, name)) // CheckNeeds tells of one that is missing
	}
	return m.hookPython()
}

// isSetupDue is true the first time, when a manifest has changed, and after a setup that failed or saw work which is not in the tree.
func (m *Managed) isSetupDue(ctx context.Context, tree string, isTrial bool) (bool, error) {
	c, last := m.Policy.Config, m.setUpOn
	switch {
	case len(c.Setup) == 0:
		return len(c.Copy)+len(c.Services) > 0 && last.tree == "", nil
	case last.tree == "", m.setupError != nil:
		return true, nil //nolint:nilerr // A setup that failed is tried again.
	case last.tree == tree:
		return false, nil
	}
	var unlanded []git.Change
	changes, err := m.repo.Changes(ctx, last.tree, tree)
	if err == nil && last.tree != last.commit && !isTrial {
		unlanded, err = m.repo.Changes(ctx, last.commit, last.tree)
	}
	isUndone := func(f git.Change) bool {
		return slices.Contains(unlanded, git.Change{Path: f.Path, Old: f.New, New: f.Old})
	}
	return slices.ContainsFunc(changes, func(f git.Change) bool { return m.Policy.IsManifest(f.Path) || isUndone(f) }), err
}

// setUpOrBlame holds a failure of setup against the files only if it still succeeds on the approved ones.
func (m *Managed) setUpOrBlame(ctx context.Context, r revision) error {
	failure, err := m.setUp(ctx, r)
	if m.setupError = failure; failure == nil {
		return err
	}
	if approved := m.Policy.Approved; approved != "" && approved != r.tree {
		if failure, err = m.setUp(ctx, revision{approved, approved}); failure == nil {
			return err
		}
	}
	return failure.Fault(m.Policy.Config)
}

// setUp starts from nothing, so that no dependency outlives the manifest that asked for it.
func (m *Managed) setUp(ctx context.Context, r revision) (failure *BuildError, err error) {
	c := m.Policy.Config
	m.setUpOn = revision{}
	m.stopServices()
	m.forgetProducts()
	if err := m.checkout(ctx, r); err != nil {
		return nil, err
	}
	if len(c.Copy) > 0 {
		if err := Copy(m.repo.Root, m.Dir(), matching(m.repo.Root, c.Copy)); err != nil {
			return nil, err
		}
		if m.copied, err = m.untracked(ctx); err != nil {
			return nil, err
		}
	}
	if failure, err = m.runAll(ctx, "setup", c.Setup); failure != nil || err != nil {
		return failure, err
	}
	m.setUpOn = r
	m.startServices(ctx)
	return nil, m.keepProducts(ctx, m.fragile)
}
