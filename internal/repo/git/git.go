// Package git calls the git program, without ever writing to the user's working tree or index.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
)

// Repo is a repository, as seen from one working tree and index.
type Repo struct {
	Root      string
	GitDir    string
	CommonDir string // shared by linked worktrees

	Objects string // the folder that new objects go to

	env, settings []string
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, fault.New("git is not on the PATH", "install git 2.38 or later")
	}
	r := &Repo{Root: dir, env: append(Environ(), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1")}
	out, err := r.Run(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir")
	paths := strings.Split(out, "\n")
	switch {
	case err != nil && !strings.Contains(err.Error(), "not a git repository"):
		return nil, err
	case len(paths) != 3:
		return nil, fault.At(dir, 0, "not in a git repository", "run `git init`, commit the feature, and try again")
	}
	r.Root, r.GitDir, r.CommonDir = filepath.Clean(paths[0]), filepath.Clean(paths[1]), filepath.Clean(paths[2])
	r.Objects = filepath.Join(r.CommonDir, "objects")
	return r, nil
}

// Environ is this process's environment without some variables, and without those that tie git to one repository.
// A hook sets them, and a child that inherited them would work on the user's checkout.
func Environ(without ...string) []string {
	without = append(without, "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
		"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_CONFIG", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
		"GIT_IMPLICIT_WORK_TREE", "GIT_REPLACE_REF_BASE")
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(without, name)
	})
}

// With returns the repository with more environment variables for git.
func (r *Repo) With(env ...string) *Repo {
	changed := *r
	changed.env = slices.Concat(r.env, env)
	return &changed
}

// Apart returns the repository with a new folder for the objects that it makes, so that the user's stays as it is.
func (r *Repo) Apart(dir string) (*Repo, error) {
	changed := r.With("GIT_OBJECT_DIRECTORY=" + dir)
	changed.Objects = dir
	return changed, atomicfile.Save(filepath.Join(dir, "info", "alternates"), []byte(filepath.ToSlash(r.Objects)+"\n"))
}

// At returns the repository as seen from another folder and index file.
func (r *Repo) At(workTree, index string) *Repo {
	changed := r.With("GIT_DIR="+r.GitDir, "GIT_WORK_TREE="+workTree, "GIT_INDEX_FILE="+index)
	changed.Root = workTree
	// The user's settings describe their own folder, which may be on a file system without modes.
	changed.settings = []string{"-c", "core.fileMode=" + strconv.FormatBool(runtime.GOOS != "windows")}
	return changed
}

// plain turns off the settings that would run the user's hooks or cache state about their checkout.
var plain = []string{
	"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false",
	"-c", "core.untrackedCache=false", "-c", "core.sparseCheckout=false", "-c", "core.ignoreStat=false",
	"-c", "core.quotePath=false", "-c", "submodule.recurse=false", "-c", "log.showSignature=false", "-c", "gc.auto=0",
	"-c", "core.safecrlf=false",
}

// Run returns a git command's output without the last line end.
func (r *Repo) Run(ctx context.Context, args ...string) (string, error) {
	out, err := r.Pipe(ctx, nil, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// Pipe runs a git command on some input, and returns its output, even when it fails.
func (r *Repo) Pipe(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	var out bytes.Buffer
	err := r.stream(ctx, input, &out, args...)
	return out.Bytes(), err
}

func (r *Repo) stream(ctx context.Context, input []byte, out io.Writer, args ...string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Not bound to ctx: git is quick, and one that is killed leaves lock files behind.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), "git", slices.Concat(plain, r.settings, args)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.Root, r.env, out, &stderr
	if input != nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	err := cmd.Run()
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	failure := &fault.Error{Cause: "git " + args[0] + " failed: " + cmp.Or(strings.TrimSpace(stderr.String()), err.Error()), Err: err}
	if strings.Contains(failure.Cause, "No space left") || strings.Contains(failure.Cause, "Out of diskspace") {
		failure.Cause, failure.Hint = "the disk is full: "+failure.Cause, "free some space and run the command again"
	}
	return failure
}

// saidNo reports whether git ran and exited 1, which is an answer and not a failure.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// List runs a command that was given -z, and splits its output.
func (r *Repo) List(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Pipe(ctx, nil, args...)
	if err != nil || len(out) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), nil
}

// Ignores reports whether git ignores a path.
func (r *Repo) Ignores(ctx context.Context, path string) bool {
	_, err := r.With("GIT_LITERAL_PATHSPECS=0").Run(ctx, "check-ignore", "--quiet", "--", "./"+path)
	return err == nil
}

// Setting returns a value of the user's git config, or "".
func (r *Repo) Setting(ctx context.Context, args ...string) string {
	value, _ := r.Run(ctx, append([]string{"config"}, args...)...)
	return value
}

// Committer returns who git would say made a commit here, as "Name <address>".
func (r *Repo) Committer(ctx context.Context) (string, error) {
	ident, err := r.Run(ctx, "var", "GIT_COMMITTER_IDENT")
	return ident[:strings.LastIndexByte(ident, '>')+1], err
}

// Relative spells a path from the root, with slashes. The path need not exist.
func (r *Repo) Relative(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	// git reports its root with symlinks resolved.
	if dir, err := filepath.EvalSymlinks(filepath.Dir(abs)); err == nil {
		abs = filepath.Join(dir, filepath.Base(abs))
	}
	if target, err := filepath.EvalSymlinks(abs); err == nil {
		abs = target
	}
	rel, err := filepath.Rel(r.Root, abs)
	if err != nil || !filepath.IsLocal(rel) {
		return "", fault.At(path, 0, "lies outside the repository at "+r.Root, "move it into the repository")
	}
	return filepath.ToSlash(rel), nil
}
