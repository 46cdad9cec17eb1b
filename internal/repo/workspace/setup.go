package workspace

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path"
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
	// IsAlone leaves out the links to the folders beside the project that it depends on.
	IsAlone bool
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

type revision struct{ commit, tree string }

// Reports is a folder outside the checkout in which a command may leave files.
func (w *Workspace) Reports() string {
	_ = os.MkdirAll(w.reports(), 0o700) // a command that cannot write its report says so
	return w.reports()
}

// Shell runs a command on what was checked out, once that is built. If it cannot be, the error is a [BuildError].
func (w *Workspace) Shell(ctx context.Context, command string, timeout time.Duration, output io.Writer) (proc.Exit, error) {
	if err := w.build(ctx); err != nil {
		return proc.Exit{}, err
	}
	return proc.Run(ctx, w.command(command, timeout, output))
}

func (w *Workspace) command(command string, timeout time.Duration, output io.Writer) proc.Command {
	// Unlike an agent, whose own settings may lie in the user's checkout, a check has no business there.
	env := w.environ(func(variable string) bool { return variable != "HOME" })
	// Go would repeat a cached pass though a program that the test starts has changed. It keys test
	// results, but not builds, by GODEBUG, and ignores a setting that it does not know.
	env = append(env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",specvise="+rand.Text(), ","))
	return proc.Command{
		Args: proc.Shell(command), Dir: w.Dir(), Env: env, Stdout: output, Stderr: output,
		Timeout: timeout, Owner: w.Policy.Owner, Started: w.Policy.Started, Confine: w.Confine(false), Secrets: w.Policy.Secrets,
	}
}

// runAll runs the commands of a key of the config, and returns the first that fails.
func (w *Workspace) runAll(ctx context.Context, key string, commands []string) (*BuildError, error) {
	for _, command := range commands {
		output := &proc.Excerpt{Limit: 1500}
		exit, err := proc.Run(ctx, w.command(command, w.Policy.Config.Run.AttemptTimeout, output))
		if err != nil {
			return nil, err
		}
		if exit.Code != 0 || exit.TimedOut {
			return &BuildError{key, command, exit, output.String()}, nil
		}
	}
	return nil, nil
}

func (w *Workspace) build(ctx context.Context) error {
	if w.setupError != nil {
		return w.setupError
	}
	commands := w.Policy.Config.Build
	if len(commands) == 0 || w.isBuilt {
		return nil
	}
	failure, err := w.runAll(ctx, "build", commands)
	if err == nil {
		w.built, err = w.record(ctx)
	}
	if err == nil && w.Policy.ForAgents {
		err = w.noteProducts(w.built)
	}
	w.isBuilt = err == nil && failure == nil
	if failure != nil && err == nil {
		return failure
	}
	return err
}

// Checkout makes the folder hold exactly a tree, and its repository stand at a commit. Where the two differ, the difference
// shows as uncommitted work. What setup makes is there too, as setup made it.
func (w *Workspace) Checkout(ctx context.Context, commit, tree string) error {
	err := w.checkoutSetUp(ctx, revision{commit, tree}, false)
	if err == nil && w.Policy.ForAgents {
		err = w.build(ctx)
	}
	if _, isUnbuilt := errors.AsType[*BuildError](err); isUnbuilt {
		return nil // the agent may be there to mend it
	}
	return err
}

// Try is Checkout for a tree that is not to land. It is set up anew only if its manifests differ.
func (w *Workspace) Try(ctx context.Context, commit, tree string) error {
	return w.checkoutSetUp(ctx, revision{commit, tree}, true)
}

func (w *Workspace) checkoutSetUp(ctx context.Context, wanted revision, isTrial bool) error {
	isDue, err := w.isSetupDue(ctx, wanted.tree, isTrial)
	if err == nil && isDue {
		err = w.setUpOrBlame(ctx, wanted)
	}
	if err == nil {
		err = w.checkout(ctx, wanted)
	}
	if err != nil {
		return err
	}
	lost, err := w.restoreProducts(ctx)
	if err != nil || len(lost) == 0 {
		return err
	}
	for _, name := range lost {
		w.fragile[path.Dir(name)] = true
	}
	// On the same files as before, or what it made of this tree would be left to the next.
	if err := w.setUpOrBlame(ctx, w.setUpOn); err != nil {
		return err
	}
	return w.checkout(ctx, wanted)
}

// isSetupDue is true the first time, when a manifest has changed, and after a setup that failed or saw work which is not in the tree.
func (w *Workspace) isSetupDue(ctx context.Context, tree string, isTrial bool) (bool, error) {
	c, last := w.Policy.Config, w.setUpOn
	switch {
	case len(c.Setup) == 0:
		return len(c.Copy)+len(c.Services) > 0 && last.tree == "", nil
	case last.tree == "", w.setupError != nil:
		return true, nil //nolint:nilerr // A setup that failed is tried again.
	case last.tree == tree:
		return false, nil
	}
	var unlanded []git.Change
	changes, err := w.root.repo.Changes(ctx, last.tree, tree)
	if err == nil && last.tree != last.commit && !isTrial {
		unlanded, err = w.root.repo.Changes(ctx, last.commit, last.tree)
	}
	isUndone := func(f git.Change) bool {
		return slices.Contains(unlanded, git.Change{Path: f.Path, Old: f.New, New: f.Old})
	}
	return slices.ContainsFunc(changes, func(f git.Change) bool { return w.Policy.IsManifest(f.Path) || isUndone(f) }), err
}

// setUpOrBlame holds a failure of setup against the files only if it still succeeds on the approved ones.
func (w *Workspace) setUpOrBlame(ctx context.Context, r revision) error {
	failure, err := w.setUp(ctx, r)
	if w.setupError = failure; failure == nil {
		return err
	}
	if approved := w.Policy.Approved; approved != "" && approved != r.tree {
		if failure, err = w.setUp(ctx, revision{approved, approved}); failure == nil {
			return err
		}
	}
	return failure.Fault(w.Policy.Config)
}

// setUp starts from nothing, so that no dependency outlives the manifest that asked for it.
func (w *Workspace) setUp(ctx context.Context, r revision) (failure *BuildError, err error) {
	c := w.Policy.Config
	w.setUpOn = revision{}
	w.stopServices()
	w.forgetProducts()
	if err := w.checkout(ctx, r); err != nil {
		return nil, err
	}
	if len(c.Copy) > 0 {
		if err := Copy(w.root.repo.Root, w.Dir(), matching(w.root.repo.Root, c.Copy)); err != nil {
			return nil, err
		}
		if w.copied, err = w.untracked(ctx); err != nil {
			return nil, err
		}
	}
	if failure, err = w.runAll(ctx, "setup", c.Setup); failure != nil || err != nil {
		return failure, err
	}
	w.setUpOn = r
	w.startServices(ctx)
	return nil, w.keepProducts(ctx)
}
