// Package inventory tells what a git repository holds: its files, and the scripts and targets that they define.
// It asks git only when it is asked, and once. Outside a repository it holds nothing.
package inventory

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/repo/git"
)

// Inventory is safe for concurrent use.
type Inventory struct {
	root    string
	list    func() listing
	targets map[string]func() ([]string, bool)
}

type listing struct {
	repo       *git.Repo
	files      []string
	submodules []string // each with a slash at its end
}

// New does no work yet.
func New(root string) *Inventory {
	inv := &Inventory{root: root, targets: map[string]func() ([]string, bool){}}
	inv.list = sync.OnceValue(inv.read)
	for runner, m := range manifests {
		inv.targets[runner] = sync.OnceValues(func() ([]string, bool) { return inv.readTargets(m) })
	}
	return inv
}

// read takes a repository that git cannot list for none: rules that need it then stay quiet.
func (inv *Inventory) read() listing {
	if _, err := os.Lstat(filepath.Join(inv.root, ".git")); err != nil {
		return listing{}
	}
	ctx := context.Background()
	repo, err := git.Open(ctx, inv.root)
	if err != nil {
		return listing{}
	}
	entries, err := repo.List(ctx, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	if err != nil {
		return listing{}
	}
	l := listing{repo: repo}
	for _, entry := range entries {
		tag, name, _ := strings.Cut(entry, " ")
		mode := ""
		if tag != "?" {
			mode, name, _ = strings.Cut(name, "\t")
		}
		// What lies behind a link, or in a repository within this one, is as unknown as a submodule.
		if strings.HasPrefix(mode, "160000") || strings.HasPrefix(mode, "120000") || strings.HasSuffix(name, "/") {
			l.submodules = append(l.submodules, strings.TrimSuffix(name, "/")+"/")
		}
		l.files = append(l.files, name)
	}
	return l
}

// Files lists what is tracked, or untracked and not ignored, from the root.
func (inv *Inventory) Files() []string { return inv.list().files }

// Relative spells a path from the root.
func (inv *Inventory) Relative(path string) string {
	abs, _ := filepath.Abs(path)
	rel, _ := filepath.Rel(inv.root, abs)
	return filepath.ToSlash(rel)
}

// Unlisted returns those of the paths that Files would not have even if they were there: ignored ones, and those in submodules.
func (inv *Inventory) Unlisted(paths []string) []string {
	l := inv.list()
	var unlisted []string
	var asked strings.Builder
	for _, p := range paths {
		if slices.ContainsFunc(l.submodules, func(dir string) bool { return strings.HasPrefix(p, dir) }) {
			unlisted = append(unlisted, p)
		} else if filepath.IsLocal(p) {
			asked.WriteString(p + "\x00")
		}
	}
	if l.repo == nil || asked.Len() == 0 {
		return unlisted
	}
	// It exits 1 when it finds none.
	out, _ := l.repo.With("GIT_LITERAL_PATHSPECS=0").Pipe(context.Background(), []byte(asked.String()), "check-ignore", "-z", "--stdin", "--no-index")
	return slices.AppendSeq(unlisted, strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }))
}
