package planner

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/inventory"
	"example.com/specvise/internal/mention"
)

// resolver finds the one file of a repository that a name can mean. It lists the repository only when it must.
type resolver struct {
	config *config.Config
	byStem func() map[string][]string
}

func newResolver(c *config.Config) *resolver {
	return &resolver{config: c, byStem: sync.OnceValue(func() map[string][]string {
		files := map[string][]string{}
		for _, file := range inventory.New(c.Root).Files() {
			stem := mention.Squash(mention.Stem(file))
			files[stem] = append(files[stem], file)
		}
		return files
	})}
}

// path returns the file that a path or a bare name means, or "". Tests are never meant: the gate would take them for code.
func (r *resolver) path(name string) string {
	if isTest(name) || !filepath.IsLocal(name) {
		return ""
	}
	if info, err := os.Stat(r.config.Resolve(name)); err == nil {
		if info.IsDir() {
			return ""
		}
		return name
	}
	matches := r.named(mention.Stem(name), func(file string) bool { return strings.HasSuffix(file, "/"+name) })
	switch {
	case len(matches) == 1:
		return matches[0]
	case len(matches) == 0 && isCode(name) && r.isFromRoot(name):
		return name // a new file
	}
	return ""
}

// isFromRoot reports whether a path that does not exist starts at the repository's root, and not at some folder in it.
func (r *resolver) isFromRoot(name string) bool {
	top, _, hasFolder := strings.Cut(name, "/")
	if !hasFolder {
		return false
	}
	if _, err := os.Stat(r.config.Resolve(top)); err == nil {
		return true
	}
	for _, files := range r.byStem() {
		if slices.ContainsFunc(files, func(file string) bool { return strings.Contains(file, "/"+top+"/") }) {
			return false
		}
	}
	return !strings.HasPrefix(top, ".")
}

// identifier returns the source file that is named after an identifier of several words, or "".
func (r *resolver) identifier(name string) string {
	name, _, _ = strings.Cut(strings.TrimSuffix(name, "()"), ".")
	if len(mention.Words(name)) < 2 || strings.ContainsAny(name, " /-") {
		return ""
	}
	if matches := r.named(name, isCode); len(matches) == 1 {
		return matches[0]
	}
	return ""
}

func (r *resolver) named(stem string, wanted func(file string) bool) []string {
	return slices.DeleteFunc(slices.Clone(r.byStem()[mention.Squash(stem)]), func(file string) bool { return isTest(file) || !wanted(file) })
}

// isCode is false for folders, and for the kinds of file that a product reads and writes as it runs.
func isCode(file string) bool {
	return !strings.HasPrefix(path.Base(file), ".") && !slices.Contains([]string{"", ".json", ".jsonc", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".xml", ".csv", ".txt", ".md", ".log", ".lock", ".db", ".html", ".svg", ".png"}, path.Ext(file))
}

func isTest(file string) bool {
	words := strings.FieldsFunc(strings.Join(mention.Words(file), "/"), func(r rune) bool { return r == '/' || r == '.' || r == '-' })
	return slices.ContainsFunc(words, func(word string) bool {
		return word == "test" || word == "tests" || word == "testdata"
	}) || strings.Contains(file, ".spec.") || strings.Contains(file, "_spec.")
}
