package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

// Repository is what the rules may know of the repository around a feature. Paths have slashes and
// start at its root. Its methods are called only when a rule needs them, and maybe concurrently.
type Repository interface {
	// Files lists its files. Without any, the rules that compare a plan with it stay quiet.
	Files() []string
	// Relative spells the path of one of a feature's files from the root.
	Relative(path string) string
	// Unlisted returns those of the paths that Files would leave out: ignored ones, and those in submodules.
	Unlisted(paths []string) []string
	// Targets lists what "npm", "make" or "just" can run there, and reports false if there may be more.
	Targets(runner string) (names []string, complete bool)
}

// fileIndex finds a repository's files by the partial paths that plans give.
type fileIndex struct {
	Repository
	byName map[string][]string
	kinds  map[string]bool // the extensions of the project's own files, which leaves out those of its tools
	// hasCode is false of a repository that holds only plans so far. There, set-up tasks make files that they do not name.
	hasCode bool
	// folders has each folder under every path that it may be given by: "a/b/c", "b/c" and "c".
	folders func() map[string]bool
}

var notCode = []string{"", ".md", ".mdc", ".txt", ".json", ".yaml", ".yml", ".toml", ".png", ".jpg", ".svg", ".pdf"}

// newFileIndex returns nil if there is nothing to compare a plan with.
func newFileIndex(r Repository) *fileIndex {
	if r == nil || len(r.Files()) == 0 {
		return nil
	}
	x := &fileIndex{Repository: r, byName: map[string][]string{}, kinds: map[string]bool{}}
	for _, file := range r.Files() {
		name := strings.ToLower(path.Base(file))
		x.byName[name] = append(x.byName[name], file)
		if ext := path.Ext(name); file[0] != '.' {
			x.kinds[ext] = true
			x.hasCode = x.hasCode || !slices.Contains(notCode, ext)
		}
	}
	x.folders = sync.OnceValue(x.listFolders)
	return x
}

func (x *fileIndex) listFolders() map[string]bool {
	folders, seen := map[string]bool{}, map[string]bool{}
	for _, file := range x.Files() {
		for dir := path.Dir(file); dir != "." && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			for rest := dir; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
				folders[rest] = true
			}
		}
	}
	return folders
}

func (x *fileIndex) hasFolder(dir string) bool { return x.folders()[dir] }

func (x *fileIndex) named(file string) []string { return x.byName[strings.ToLower(path.Base(file))] }

// has is lenient: the path may start in any subfolder, or with the name of the checkout.
func (x *fileIndex) has(file string) bool {
	file = strings.ToLower(file)
	_, inner, _ := strings.Cut(file, "/")
	return slices.ContainsFunc(x.named(file), func(have string) bool {
		have = strings.ToLower(have)
		return have == inner || len(have) >= len(file) && footprint.SamePath(have, file)
	})
}

// hasMoved reports whether one file somewhere has the name, and the name is too long for chance.
func (x *fileIndex) hasMoved(file string) bool {
	const shortest = 12
	return len(x.named(file)) == 1 && len(mention.Stem(file)) >= shortest
}

// readings gives the paths that a plan may mean: from the root, and from each folder above the plan.
func (x *fileIndex) readings(file string, doc *spec.Document) []string {
	paths := []string{file}
	for dir := path.Dir(x.Relative(doc.Path)); dir != "." && dir != "/" && !strings.HasPrefix(dir, ".."); dir = path.Dir(dir) {
		paths = append(paths, path.Join(dir, file))
	}
	return paths
}

// hasExactly is strict: a src/index.ts in some other package does not count.
func (x *fileIndex) hasExactly(file string, doc *spec.Document) bool {
	named := x.named(file)
	return len(named) > 0 && slices.ContainsFunc(x.readings(file, doc), func(p string) bool { return slices.Contains(named, p) })
}

// absent keeps the touches of files that would be listed if they were there, and are not.
func (x *fileIndex) absent(touches []footprint.Touch) []footprint.Touch {
	touches = slices.DeleteFunc(touches, func(t footprint.Touch) bool { return x.has(t.Text) || isGenerated(t.Text) })
	if len(touches) == 0 {
		return nil
	}
	var asked []string
	for _, t := range touches {
		asked = append(asked, x.readings(t.Text, t.Place.Doc)...)
	}
	unlisted := map[string]bool{}
	for _, p := range x.Unlisted(asked) {
		unlisted[p] = true
	}
	return slices.DeleteFunc(touches, func(t footprint.Touch) bool {
		return slices.ContainsFunc(x.readings(t.Text, t.Place.Doc), func(p string) bool { return unlisted[p] })
	})
}

// isGenerated knows the usual output folders, for which a package's own .gitignore may not be found.
func isGenerated(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains([]string{"node_modules", "dist", "build", "out", "target", "vendor", "generated", "tmp"}, folder)
	})
}
