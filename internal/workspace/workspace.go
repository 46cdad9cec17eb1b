// Package workspace is a throwaway checkout in which an agent or a check runs.
//
// It has two faces. What runs inside sees a private repository that borrows the user's objects,
// so that its stash, config, hooks and refs are its own. specvise never reads that repository: it
// fills and snapshots the folder through the user's, with an index that lies outside the folder.
package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
)

// Workspace is one checkout. It is not safe for concurrent use.
type Workspace struct {
	Dir string

	home     string // holds Dir, the index and the stand-in for the global git config
	repo     *git.Repo
	view     *git.Repo
	products []string // untracked paths that setup made, which outlive a checkout and are never committed
}

// At returns the workspace that lives, or will live, in a folder of its own.
func At(repo *git.Repo, home string) *Workspace {
	w := &Workspace{Dir: filepath.Join(home, filepath.Base(repo.Root)), home: home, repo: repo}
	w.view = repo.At(w.Dir, w.index())
	return w
}

// Home is the folder that At was given.
func (w *Workspace) Home() string { return w.home }

func (w *Workspace) index() string { return filepath.Join(w.home, ".index") }

// Checkout makes the folder hold exactly a tree, and its repository stand at a commit. Where the
// two differ, the difference shows as uncommitted work.
func (w *Workspace) Checkout(ctx context.Context, commit, tree string) error {
	if err := os.MkdirAll(w.Dir, 0o755); err != nil {
		return fault.File(w.Dir, err)
	}
	clean := []string{"clean", "-ffdxq"}
	for _, path := range w.products {
		clean = append(clean, "-e", "/"+escapePattern(path))
	}
	if _, err := w.view.Run(ctx, "read-tree", "--reset", "-u", tree); err != nil {
		return err
	}
	if _, err := w.view.Run(ctx, clean...); err != nil {
		makeWritable(w.Dir)
		if ctx.Err() == nil {
			_, err = w.view.Run(ctx, clean...)
		}
		if err != nil {
			return err
		}
	}
	if err := w.resetRepository(commit); err != nil {
		return fault.File(w.Dir, err)
	}
	return nil
}

func escapePattern(path string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(path)
}

// Environ is the environment for what runs in the workspace.
func (w *Workspace) Environ() []string {
	return append(git.Environ(), "PWD="+w.Dir, "OLDPWD="+w.Dir, "GIT_CONFIG_GLOBAL="+w.globalConfig(), "GIT_CEILING_DIRECTORIES="+w.home)
}

// Snapshot returns the tree of what is in the folder now, whatever was staged, committed or
// hidden inside it. Ignored files are left out, as they would be from any commit.
func (w *Workspace) Snapshot(ctx context.Context) (string, error) {
	if _, err := w.view.Run(ctx, "add", "--all"); err != nil {
		return "", err
	}
	if len(w.products) > 0 {
		list := []byte(strings.Join(w.products, "\x00"))
		if _, err := w.view.Pipe(ctx, list, "rm", "-rfq", "--cached", "--ignore-unmatch", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
			return "", err
		}
	}
	return w.view.Run(ctx, "write-tree")
}

// KeepProducts marks all that is untracked now as made by setup.
func (w *Workspace) KeepProducts(ctx context.Context) (err error) {
	w.products, err = w.view.List(ctx, "ls-files", "-z", "--others", "--directory", "--no-empty-directory")
	return err
}

// Remove deletes a folder of workspaces, even where a tool has made parts of it read-only.
func Remove(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	makeWritable(dir)
	return os.RemoveAll(dir)
}

func makeWritable(dir string) {
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, _ error) error {
		if d != nil && d.IsDir() {
			_ = os.Chmod(path, 0o755)
		}
		return nil
	})
}
