package workspace

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
)

const gitlinkMode = "160000"

// clone is the tracked files of one repository in a workspace: the user's, or one of its submodules.
type clone struct {
	repo, view *git.Repo
	dir, index string
	base       string  // the branch that the work started from, if it is not the one checked out
	refs       *string // as packed-refs holds them, once they have been read

	commit, tree string
	isStaged     bool              // the index has left the tree
	modules      map[string]*clone // by path; nil for one whose commit is not on this machine

	hasFetchedModules bool // setup has put some into the private repository
}

func newClone(repo *git.Repo, dir, index string) *clone {
	return &clone{repo: repo, view: repo.At(dir, index), dir: dir, index: index, modules: map[string]*clone{}}
}

// fill writes the files of a tree that are missing or different, and those of its submodules.
func (c *clone) fill(ctx context.Context, tree string) error {
	c.isStaged = true
	if err := c.dropModules(ctx, tree); err != nil {
		return err
	}
	if _, err := c.view.Run(ctx, "read-tree", "--reset", "-u", tree); err != nil {
		return err
	}
	if exists(filepath.Join(c.dir, ".gitmodules")) {
		if err := c.fillModules(ctx, tree); err != nil {
			return err
		}
	}
	c.tree, c.isStaged = tree, false
	return nil
}

// dropModules removes the submodules that a tree does not have, which git would leave in place.
func (c *clone) dropModules(ctx context.Context, tree string) error {
	if len(c.modules) == 0 || tree == c.tree {
		return nil
	}
	files, err := c.repo.Files(ctx, tree, slices.Collect(maps.Keys(c.modules))...)
	if err != nil {
		return err
	}
	for name := range c.modules {
		if files[name].Mode == gitlinkMode {
			continue
		}
		if err := Remove(filepath.Join(c.dir, name)); err != nil {
			return err
		}
		delete(c.modules, name)
	}
	return nil
}

func (c *clone) fillModules(ctx context.Context, tree string) error {
	files, err := c.repo.Files(ctx, tree)
	if err != nil {
		return err
	}
	for name, link := range files {
		if link.Mode != gitlinkMode {
			continue
		}
		module, isKnown := c.modules[name]
		if !isKnown {
			module = c.openModule(ctx, name)
		}
		if module != nil && module.commit != link.Object && !module.has(ctx, link.Object) {
			if module.commit != "" {
				return fault.At(module.repo.Root, 0, "the submodule lacks commit "+link.Object, "run `git fetch` in it")
			}
			module = nil
		}
		if c.modules[name] = module; module == nil {
			continue
		}
		module.commit = link.Object
		if err := module.fill(ctx, link.Object); err != nil {
			return err
		}
	}
	return nil
}

// openModule finds a submodule in the user's checkout, or else in the main worktree. Nothing is fetched.
func (c *clone) openModule(ctx context.Context, name string) *clone {
	for _, root := range []string{c.repo.Root, filepath.Dir(c.repo.CommonDir)} {
		if !exists(filepath.Join(root, name, ".git")) {
			continue
		}
		if repo, err := git.Open(ctx, filepath.Join(root, name)); err == nil {
			dir := filepath.Join(c.dir, name)
			return newClone(repo, dir, filepath.Join(filepath.Dir(c.index), fmt.Sprintf(".index-%x", sha256.Sum256([]byte(dir)))))
		}
	}
	return nil
}

func (c *clone) has(ctx context.Context, commit string) bool {
	found, err := c.repo.Resolve(ctx, commit+"^{commit}")
	return err == nil && found != ""
}

// isRepository reports whether a folder is the top of this clone, or of a submodule that it has filled.
func (c *clone) isRepository(folder string) bool {
	for name, module := range c.modules {
		if rest, isInside := strings.CutPrefix(folder+"/", name+"/"); isInside && module != nil {
			return module.isRepository(path.Clean(rest))
		}
	}
	return folder == "."
}

// emptyModules lists the submodules that could not be filled, at any depth.
func (c *clone) emptyModules() (names []string) {
	for name, module := range c.modules {
		if module != nil {
			for _, inner := range module.emptyModules() {
				names = append(names, path.Join(name, inner))
			}
		} else if files, _ := os.ReadDir(filepath.Join(c.dir, name)); len(files) == 0 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}
