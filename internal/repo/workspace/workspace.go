// Package workspace is a throwaway checkout in which an agent or a check runs.
//
// It has two faces. What runs inside sees a private repository that borrows the user's objects,
// so that its stash, config, hooks and refs are its own. specvise never reads that repository: it
// fills and snapshots the folder through the user's, with an index that lies outside the folder.
package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
)

// Workspace is one checkout, which keeps itself set up and built. It is not safe for concurrent use.
type Workspace struct {
	Policy Policy
	dir    string
	home   string // holds dir, the index and the stand-in for the global git config
	root   *clone

	clean    listing // as the last checkout left it, with the products of setup
	built    listing // the same after a build, or nil
	isBuilt  bool    // that build succeeded
	products listing // untracked files that setup made, which outlive a checkout
	copied   listing // those of them that came from the user's checkout
	caches   map[string]bool

	setUpOn    revision
	setupError *BuildError
	// fragile holds the folders in which something has changed a product of setup. They get spares,
	// so that setup need not run again each time.
	fragile      map[string]bool
	stopServices func()
}

// The files in a workspace's home.
const indexFile, globalConfig, productList = ".index", ".gitconfig", ".products"

// Manage returns the workspace that lives, or will live, in a folder of its own. Without a config, nothing is set up or built.
func Manage(repo *git.Repo, home string, p Policy) *Workspace {
	dir := filepath.Join(home, filepath.Base(repo.Root))
	root := newClone(repo, dir, filepath.Join(home, indexFile))
	root.base, p.Config = p.Branch, cmp.Or(p.Config, config.Default())
	return &Workspace{Policy: p, dir: dir, home: home, root: root, caches: map[string]bool{}, fragile: map[string]bool{}, stopServices: func() {}}
}

// Dir holds the files.
func (w *Workspace) Dir() string { return w.dir }

// Home is the folder that Manage was given.
func (w *Workspace) Home() string { return w.home }

// checkout is Checkout without setup. If the tree is the same as last time, and files have only been added since, it starts no process.
func (w *Workspace) checkout(ctx context.Context, r revision) error {
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return fault.File(w.dir, err)
	}
	now, err := w.list(ctx)
	if err != nil {
		return err
	}
	isSame := r.tree == w.root.tree && !w.root.isStaged
	d := now.since(w.built, w.dir)
	if !w.isBuilt || !isSame || r.commit != w.root.commit || !d.onlyAdds() {
		w.built, w.isBuilt, d = nil, false, now.since(w.clean, w.dir)
	}
	if err := now.removeAll(w.dir, d.written()); err != nil {
		return fault.File(w.dir, err)
	}
	if !isSame || !d.onlyAdds() {
		if err := w.fill(ctx, r.tree); err != nil {
			return err
		}
	}
	w.root.commit = r.commit
	if err := w.root.resetRepository(ctx); err != nil {
		return err
	}
	for _, name := range siblings(w.root.repo.Root) {
		if !w.Policy.IsAlone {
			_ = os.Symlink(filepath.Join(filepath.Dir(w.root.repo.Root), name), filepath.Join(w.home, name)) // CheckNeeds tells of one that is missing
		}
	}
	return cmp.Or(writeFiles(w.home, map[string]string{globalConfig: includeGlobalConfig()}), w.hookPython())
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
	removeParts(dir)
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

// removeParts deletes what lies some levels down side by side, since deleting mostly waits for the disk. No link leads it out of the folder.
func removeParts(dir string) {
	const atOnce = 16
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	var group errgroup.Group
	group.SetLimit(atOnce)
	parts, _ := fs.Glob(root.FS(), "*/*/*/*")
	for _, part := range parts {
		group.Go(func() error { return root.RemoveAll(part) })
	}
	_ = group.Wait() // the caller deletes the rest, and says what it cannot
}
