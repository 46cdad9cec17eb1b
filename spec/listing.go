package spec

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type listing struct{ files, folders []string }

// list returns a folder's Markdown files and its subfolders, sorted. One that cannot be read is empty.
func (l *Loader) list(dir string) listing {
	dir = l.absolute(dir)
	l.mu.Lock()
	defer l.mu.Unlock()
	if listed, ok := l.listings[dir]; ok {
		return listed
	}
	files, folders := map[string]bool{}, map[string]bool{}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if e.IsDir() {
			folders[e.Name()] = true
		} else if isMarkdown(e.Name()) && e.Type()&^fs.ModeSymlink == 0 {
			files[e.Name()] = true
		}
	}
	for path, content := range l.Overlay {
		rest, ok := strings.CutPrefix(path, dir+string(filepath.Separator))
		switch name, _, nested := strings.Cut(rest, string(filepath.Separator)); {
		case !ok:
		case content == nil:
			delete(files, rest)
		case nested:
			folders[name] = true
		case isMarkdown(name):
			files[name] = true
		}
	}
	if l.listings == nil {
		l.listings = map[string]listing{}
	}
	l.listings[dir] = listing{slices.Sorted(maps.Keys(files)), slices.Sorted(maps.Keys(folders))}
	return l.listings[dir]
}
