// Package sandbox confines a process with bubblewrap. It may read the machine and use the network,
// but write only what it is given, and it sees no other process.
package sandbox

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/proc"
)

// Rules are the paths that a sandbox treats otherwise than the rest. Of two that nest, the inner one wins.
type Rules struct {
	Writable, ReadOnly, Hidden []string
}

// Sandbox is known to work on this machine.
type Sandbox struct {
	program string
	rules   Rules
	isGuard bool
}

const useContainer = "or run all of specvise in a container or a virtual machine, with the holdout kept outside it"

// New tries bubblewrap once, so that a process never fails for the sandbox's sake.
func New(ctx context.Context, rules Rules) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, fault.New("there is no sandbox on "+runtime.GOOS, "leave out --sandbox and sandbox.enabled, "+useContainer)
	}
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fault.New("the sandbox needs bubblewrap, and bwrap is not on the PATH", "install the package bubblewrap, "+useContainer)
	}
	rules.Hidden = append(slices.Clone(rules.Hidden), userdirs.State(), userdirs.Cache())
	s := &Sandbox{program: program, rules: rules}
	return s, s.try(ctx)
}

// Guard returns a sandbox that changes nothing but the paths in its rules, or nil if there can be none.
func Guard(ctx context.Context, rules Rules) *Sandbox {
	program, err := exec.LookPath("bwrap")
	if s := (&Sandbox{program, rules, true}); err == nil && s.try(ctx) == nil {
		return s
	}
	return nil
}

// IsFull is false of a guard, and of nil.
func (s *Sandbox) IsFull() bool { return s != nil && !s.isGuard }

func (s *Sandbox) try(ctx context.Context) error {
	said := &proc.Excerpt{Limit: 500}
	exit, err := proc.Run(ctx, proc.Command{Args: proc.Shell(":"), Dir: "/", Env: os.Environ(), Stderr: said, Confine: s.Cell(Rules{}, false)})
	if err == nil && exit.Code != 0 {
		err = fault.New("bubblewrap cannot make a sandbox here: "+strings.TrimSpace(said.String()), "allow it user namespaces (on Ubuntu, in AppArmor), "+useContainer)
	}
	return err
}

// Cell confines the commands of one workspace, with further rules.
// MayNest lets a command make a sandbox of its own.
func (s *Sandbox) Cell(own Rules, mayNest bool) func(proc.Command) proc.Command {
	return func(c proc.Command) proc.Command {
		if s.isGuard {
			return s.guard(c, slices.Concat(own.Writable, own.ReadOnly))
		}
		args := []string{s.program, "--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--die-with-parent"}
		if mayNest && os.Geteuid() == 0 { // bubblewrap takes user 0 to have every capability
			args = append(args, "--uid", "1000", "--gid", "1000")
		}
		args = append(args, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc")
		writable := slices.Concat(s.rules.Writable, own.Writable, c.Writable)
		named := slices.DeleteFunc(namedIn(c), func(path string) bool { return slices.Contains(writable, path) })
		rules := Rules{
			Writable: writable,
			ReadOnly: slices.Concat(s.rules.ReadOnly, own.ReadOnly, named),
			Hidden:   slices.Concat(s.rules.Hidden, own.Hidden, sharedFolders),
		}
		c.Args = slices.Concat(args, rules.mounts(), []string{"--chdir", c.Dir, "--"}, c.Args)
		c.Env = append(slices.Clone(c.Env), "TMPDIR=/tmp")
		return c
	}
}

// guard mounts a writable path only where it lies in a read-only one, since no hard link crosses a mount.
func (s *Sandbox) guard(c proc.Command, own []string) proc.Command {
	rules := s.rules
	rules.Writable = slices.DeleteFunc(slices.Concat(rules.Writable, own, c.Writable), func(path string) bool {
		return !slices.ContainsFunc(rules.ReadOnly, func(outer string) bool { return strings.HasPrefix(path, outer+"/") })
	})
	c.Args = slices.Concat([]string{s.program, "--dev-bind", "/", "/"}, rules.mounts(), []string{"--chdir", c.Dir, "--"}, c.Args)
	return c
}

// mounts puts outer paths first, and for one path the stricter rule last. Nothing inside a hidden folder shows unless it is named itself.
func (r Rules) mounts() (args []string) {
	type mount struct {
		path string
		rank int
	}
	var all []mount
	for rank, paths := range [][]string{r.Writable, r.ReadOnly, r.Hidden} {
		for _, path := range paths {
			if target, err := filepath.EvalSymlinks(path); err == nil && !slices.Contains(all, mount{target, rank}) {
				all = append(all, mount{target, rank})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b mount) int { return len(a.path) - len(b.path) })
	for _, m := range all {
		args = append(args, [][]string{{"--bind", m.path, m.path}, {"--ro-bind", m.path, m.path}, {"--tmpfs", m.path}}[m.rank]...)
	}
	return args
}
