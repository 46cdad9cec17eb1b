package workspace

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/text/secret"
)

// FindSecrets looks in the environment, and in the files that `copy` names or that lie directly in a folder which it names.
// A value that the repository holds already is none.
func FindSecrets(ctx context.Context, repo *git.Repo, copied []string) secret.Set {
	const largest = 256 << 10
	found, checkout := secret.Set{}, os.DirFS(repo.Root)
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		found.Consider(name, value)
	}
	for _, glob := range copied {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		names, _ := doublestar.Glob(checkout, "{"+glob+","+glob+"/*}", doublestar.WithFilesOnly()) // the config's globs are valid
		for _, name := range names {
			isInstalled := outermost(path.Dir(name), toolchain.IsLitter) != "" || toolchain.IsGenerated(name) || name != glob && toolchain.IsSource(name)
			if info, err := fs.Stat(checkout, name); err == nil && !isInstalled && info.Mode().IsRegular() && info.Size() <= largest {
				text, _ := fs.ReadFile(checkout, name)
				found.Read(git.SafeName(path.Base(name)), string(text))
			}
		}
	}
	for _, committed := range grep(ctx, repo, found, "-h", "-o", "HEAD") {
		delete(found, committed)
	}
	return found.Encoded()
}

func grep(ctx context.Context, repo *git.Repo, secrets secret.Set, args ...string) []string {
	if len(secrets) == 0 {
		return nil
	}
	out, _ := repo.Pipe(ctx, []byte(strings.Join(secrets.Values(), "\n")+"\n"), // it exits 1 if it finds nothing
		append([]string{"grep", "-z", "--text", "--no-color", "--no-line-number", "--no-column", "-F", "-f", "-"}, args...)...)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 || r == '\n' })
}

// Tidy makes work fit to be committed. New litter is left out, unless it is named. A secret is masked, and is the work's problem.
func (w Work) Tidy(ctx context.Context, repo *git.Repo, from string, named []string, secrets secret.Set) (Work, error) {
	const mostPaths = 500 // on a command line
	changes, err := repo.Changes(ctx, from, w.Tree)
	if err != nil {
		return w, err
	}
	edits, litter := map[string]git.Entry{}, litterAmong(ctx, repo, from, changes)
	var kept, leftOut []string
	for _, c := range changes {
		if top := litter(c); top != "" && !glob.Any(named, c.Path) {
			edits[c.Path], leftOut = c.Old, distinct.Append(leftOut, top)
		} else if name := secrets.In(c.Path); name != "" {
			edits[c.Path], w.Problem = c.Old, "a file is named after the value of "+name
		} else {
			kept = append(kept, c.Path)
		}
	}
	for paths := range slices.Chunk(kept, mostPaths) {
		for _, found := range grep(ctx, repo, secrets, append([]string{"-l", w.Tree, "--"}, paths...)...) {
			at := slices.IndexFunc(changes, func(c git.Change) bool { return w.Tree+":"+c.Path == found })
			if at < 0 {
				continue
			}
			c := changes[at]
			text, err := repo.Read(ctx, c.New.Object)
			if err == nil {
				c.New.Object, err = repo.Write(ctx, c.Path, []byte(secrets.Mask(string(text))))
			}
			if err != nil {
				return w, err
			}
			edits[c.Path], w.Problem = c.New, c.Path+" holds the value of "+secrets.In(string(text))+", which is a secret; read it from the environment, or use a made-up one"
		}
	}
	if len(leftOut) > 0 {
		w.LeftOut = append(w.LeftOut, "what tools generate is left out, unless the task names it: "+listed(leftOut))
	}
	w.Tree, err = repo.Edit(ctx, w.Tree, edits)
	return w, err
}

// litterAmong returns a function that gives the generated file or folder which a change adds to, or "". One that is tracked is none.
func litterAmong(ctx context.Context, repo *git.Repo, from string, changes []git.Change) func(git.Change) string {
	isLitter := map[string]bool{}
	for _, c := range changes {
		if toolchain.MarksLitter(c.Path) && path.Dir(c.Path) != "." {
			isLitter[path.Dir(c.Path)] = true
		}
	}
	tracked := sync.OnceValue(func() []string {
		names, _ := repo.List(ctx, "ls-tree", "-r", "-t", "-z", "--name-only", "--full-tree", from) // the caller has just read that tree
		return slices.Sorted(slices.Values(names))
	})
	return func(c git.Change) string {
		return outermost(c.Path, func(name string) bool {
			if !isLitter[name] && !toolchain.IsLitter(name) {
				return false
			}
			_, isTracked := slices.BinarySearch(tracked(), name)
			return !isTracked
		})
	}
}
