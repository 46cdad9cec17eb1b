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
	"path"
	"path/filepath"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/secret"
)

// Workspace is one checkout. It is not safe for concurrent use.
type Workspace struct {
	dir  string
	home string // holds dir, the index and the stand-in for the global git config
	root *clone

	clean    listing // as the last checkout left it, with the products of setup
	built    listing // the same after a build, or nil
	isBuilt  bool    // that build succeeded
	products listing // untracked files that setup made, which outlive a checkout
	copied   listing // those of them that came from the user's checkout
	caches   map[string]bool

	secrets secret.Set
}

// The files in a workspace's home.
const indexFile, globalConfig, productList = ".index", ".gitconfig", ".products"

// At returns the workspace that lives, or will live, in a folder of its own.
func At(repo *git.Repo, home string) *Workspace {
	dir := filepath.Join(home, filepath.Base(repo.Root))
	return &Workspace{dir: dir, home: home, root: newClone(repo, dir, filepath.Join(home, indexFile)), caches: map[string]bool{}}
}

// Dir holds the files.
func (w *Workspace) Dir() string { return w.dir }

// Home is the folder that At was given.
func (w *Workspace) Home() string { return w.home }

// Checkout makes the folder hold exactly a tree, and its repository stand at a commit. Where the
// two differ, the difference shows as uncommitted work. If the tree is the same as last time, and
// files have only been added since, it starts no process.
func (w *Workspace) Checkout(ctx context.Context, commit, tree string) error {
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return fault.File(w.dir, err)
	}
	now, err := w.list(ctx)
	if err != nil {
		return err
	}
	isSame := tree == w.root.tree && !w.root.isStaged
	d := now.since(w.built, w.dir)
	if !w.isBuilt || !isSame || commit != w.root.commit || !d.onlyAdds() {
		w.built, w.isBuilt, d = nil, false, now.since(w.clean, w.dir)
	}
	if err := now.removeAll(w.dir, d.written()); err != nil {
		return fault.File(w.dir, err)
	}
	if !isSame || !d.onlyAdds() {
		if err := w.fill(ctx, tree); err != nil {
			return err
		}
	}
	w.root.commit = commit
	if err := w.root.resetRepository(ctx); err != nil {
		return err
	}
	return writeFiles(w.home, map[string]string{globalConfig: includeGlobalConfig()})
}

func (w *Workspace) fill(ctx context.Context, tree string) (err error) {
	if err := w.expireCaches(ctx, tree); err != nil {
		return err
	}
	if err := w.root.fill(ctx, tree); err != nil {
		return err
	}
	w.clean, err = w.record(ctx)
	return err
}

// list leaves out the private repositories and the build caches.
func (w *Workspace) list(ctx context.Context) (listing, error) {
	l, err := list(w.dir, func(name string) bool {
		return w.caches[name] || path.Base(name) == ".git" && w.root.isRepository(path.Dir(name))
	})
	if err != nil {
		return nil, fault.File(w.dir, err)
	}
	if w.findCaches(ctx, l) {
		return w.list(ctx)
	}
	return l, nil
}

// record is a listing to compare later ones with.
func (w *Workspace) record(ctx context.Context) (listing, error) {
	l, err := w.list(ctx)
	return l.seal(w.dir), err
}

// Touched lists the files of the checkout that commands have written to since it was built.
func (w *Workspace) Touched(ctx context.Context) ([]string, error) {
	now, err := w.list(ctx)
	if w.isBuilt {
		return now.since(w.built, w.dir).changed, err
	}
	return now.since(w.clean, w.dir).changed, err
}

// Remove deletes a folder of workspaces, even where a tool has made parts of it read-only.
func Remove(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, _ error) error {
		if d != nil && d.IsDir() {
			_ = os.Chmod(path, 0o755)
		}
		return nil
	})
	if err := os.RemoveAll(dir); err != nil {
		return fault.File(dir, err)
	}
	return nil
}
