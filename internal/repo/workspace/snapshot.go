package workspace

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/secret"
	"example.com/specvise/internal/text/sentence"
)

// Work is what was done in a workspace since its checkout.
type Work struct {
	Tree string // empty if the problem is that there can be none
	// Problem says what was done that cannot land, and LeftOut what was written that is not in the tree.
	Problem string
	LeftOut []string
}

// Collect returns what is in the folder now, whatever was staged, committed or hidden inside it. Ignored files are left out, as
// they would be from any commit. Named are as for [Work.Tidy]. An error is not the fault of the work.
func (w *Workspace) Collect(ctx context.Context, named []string) (Work, error) {
	if info, err := os.Lstat(w.dir); err != nil || !info.IsDir() {
		return Work{Problem: "it removed its own workspace"}, nil //nolint:nilerr // That is the work's doing.
	}
	now, err := w.list(ctx)
	if err != nil {
		return Work{}, err
	}
	s := snapshot{w: w, now: now, before: w.clean, from: w.root.tree}
	if w.built != nil {
		s.before = w.built
	} else if w.clean == nil { // another process checked it out
		s.before = w.recallProducts(now)
		if s.from, err = w.root.view.Run(ctx, "write-tree"); err != nil {
			return Work{}, err
		}
	}
	s.done = now.since(s.before, w.dir)
	s.written = s.done.written()
	if err := s.stage(ctx); err != nil {
		if nested := s.nestedRepository(ctx); nested != "" {
			return Work{Problem: nested + " is a git repository of its own, so its files would not land"}, nil
		}
		return Work{}, err
	}
	work := Work{Problem: s.strayLink()}
	if work.Tree, err = s.writeTree(ctx); err != nil {
		return Work{}, err
	} else if w.clean != nil {
		work.LeftOut = s.leftOut()
	}
	work, err = work.Tidy(ctx, w.root.repo, s.from, named, w.Policy.Secrets)
	work.Problem = w.Policy.Secrets.Mask(work.Problem)
	for i, note := range work.LeftOut {
		work.LeftOut[i] = w.Policy.Secrets.Mask(note)
	}
	return work, err
}

// snapshot compares a workspace with its last checkout.
type snapshot struct {
	w           *Workspace
	from        string
	before, now listing
	done        difference
	written     []string
	staged      map[string]bool // what git found new or changed
}

func (s *snapshot) stage(ctx context.Context) error {
	s.w.root.isStaged = true
	out, err := s.w.root.view.Pipe(ctx, nil, "add", "--all", "--verbose")
	s.staged = map[string]bool{}
	for line := range strings.SplitSeq(string(out), "'\n") {
		if name, isAdded := strings.CutPrefix(line, "add '"); isAdded {
			s.staged[strings.TrimSuffix(name, "/")] = true
		}
	}
	return err
}

func (s *snapshot) isWritten(name string) bool {
	_, found := slices.BinarySearch(s.written, name)
	return found
}

// isForeign reports whether git staged a path that is no part of the work: a product of setup or build, a
// file that only its attributes make look changed, a file of the user's, or a submodule's commit
// that exists nowhere but here.
func (s *snapshot) isForeign(ctx context.Context, c git.Change) bool {
	if module := s.w.root.modules[c.Path]; module != nil && c.New.Mode == gitlinkMode {
		return !module.has(ctx, c.New.Object)
	}
	if !c.New.Exists() {
		return s.w.built != nil && s.w.built[c.Path].FileInfo == nil // the build removed it
	}
	_, isCopied := s.w.copied[c.Path]
	return s.staged[c.Path] && (isCopied && !c.Old.Exists() || !s.isWritten(c.Path))
}

func (s *snapshot) writeTree(ctx context.Context) (string, error) {
	view, isPlain := s.w.root.view, s.w.built == nil
	for name := range s.staged {
		_, isCopied := s.w.copied[name]
		isPlain = isPlain && s.isWritten(name) && !isCopied
	}
	tree, err := view.Run(ctx, "write-tree")
	if err != nil || isPlain {
		return tree, err
	}
	changes, err := view.Changes(ctx, s.from, tree)
	if err != nil {
		return "", err
	}
	restored := map[string]git.Entry{}
	for _, c := range changes {
		if s.isForeign(ctx, c) {
			restored[c.Path] = c.Old
			delete(s.staged, c.Path)
		}
	}
	return view.Stage(ctx, restored, len(tree))
}

// nestedRepository finds a repository that was made inside the work. Git refuses one that has no commit.
func (s *snapshot) nestedRepository(ctx context.Context) string {
	for _, name := range s.done.added {
		if path.Base(name) == ".git" && ctx.Err() == nil && !s.w.root.view.Ignores(ctx, path.Dir(name)) {
			return path.Dir(name)
		}
	}
	return ""
}

// strayLink objects to a new link that works only on this machine.
func (s *snapshot) strayLink() string {
	for _, name := range s.written {
		if !s.staged[name] || s.now[name].Mode().Type() != fs.ModeSymlink {
			continue
		}
		file := filepath.Join(s.w.dir, name)
		target, _ := os.Readlink(file)
		leadsOut := filepath.IsAbs(target) || !filepath.IsLocal(filepath.Join(filepath.Dir(name), target))
		if end, err := os.Stat(file); leadsOut && err == nil && (end.IsDir() || end.Mode().IsRegular()) {
			return name + " is a link to " + target + ", which a clone would not have; link by a relative path to something that is committed"
		}
	}
	return ""
}

func (s *snapshot) leftOut() (notes []string) {
	landing := map[string]bool{}
	for name := range s.staged {
		for ; name != "."; name = path.Dir(name) {
			landing[name] = true
		}
	}
	var modules, ignored []string
	for _, name := range slices.Concat(s.written, s.done.removed) {
		module := outermost(name, func(folder string) bool { _, is := s.w.root.modules[folder]; return is })
		switch e, exists := s.now[name]; {
		case exists && e.IsDir(), outermost(name, s.isCache) != "":
		case module != "":
			if s.now[module].FileInfo != nil && !s.staged[module] {
				modules = distinct.Append(modules, module)
			}
		case !exists, s.wasTracked(name), outermost(name, func(part string) bool { return s.staged[part] }) != "":
		default:
			// A folder stands for all that is in it, unless some of that is tracked.
			ignored = append(ignored, outermost(name, func(part string) bool { return !landing[part] && !s.wasTracked(part) }))
		}
	}
	if len(modules) > 0 {
		notes = append(notes, "what was changed inside a submodule belongs to another repository, and is left out: "+listed(modules))
	}
	if len(ignored) > 0 {
		notes = append(notes, "what git ignores or `copy` brought is left out: "+listed(slices.Compact(ignored)))
	}
	return notes
}

func (s *snapshot) wasTracked(name string) bool {
	checkedOut, product := s.w.clean[name], s.w.products[name]
	return checkedOut.FileInfo != nil && (product.FileInfo == nil || !os.SameFile(checkedOut.FileInfo, product.FileInfo))
}

// isCache reports whether a folder holds only what a tool wrote for itself.
func (s *snapshot) isCache(folder string) bool {
	_, isTagged := s.now[folder+"/CACHEDIR.TAG"]
	return isTagged || s.w.caches[folder+"/CACHEDIR.TAG"] || path.Base(folder) == "__pycache__"
}

func listed(names []string) string { return sentence.Shorten(strings.Join(names, ", "), 400) }

// Salvage snapshots a workspace whose process has died. Base is the commit that it stood at.
func Salvage(ctx context.Context, repo *git.Repo, home, base string, secrets secret.Set) (Work, error) {
	index := filepath.Join(home, indexFile)
	_ = os.Remove(index + ".lock")
	w := Manage(repo, home, Policy{Secrets: secrets})
	if work, err := w.Collect(ctx, nil); err == nil {
		return work, nil
	}
	// The index may name objects that git has collected since, and a new one has them written again.
	_ = os.Remove(index)
	if _, err := w.root.view.Run(ctx, "read-tree", base); err != nil {
		return Work{}, err
	}
	return w.Collect(ctx, nil)
}
