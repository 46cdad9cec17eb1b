package spec

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
)

// Load reads the feature that a folder or any of its files belongs to.
func Load(path string) (*Feature, error) {
	var l Loader
	layout, err := l.Locate(path)
	if err != nil {
		return nil, err
	}
	f, err := l.Read(layout)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Read reads a feature's files. If some cannot be read, it returns the rest along with their errors, joined.
func (l *Loader) Read(layout Layout) (*Feature, error) {
	var failures []error
	sources := make(map[string][]byte, len(layout.Files))
	for _, path := range layout.Files {
		if data, err := l.read(path); err != nil {
			failures = append(failures, err)
		} else {
			sources[path] = data
		}
	}
	f, refused := assemble(layout, sources)
	return f, errors.Join(append(failures, refused...)...)
}

// Loader finds and reads features. It remembers folder listings, so use a new one after files
// were added or removed, or the working directory has changed. It is safe for concurrent use.
type Loader struct {
	// Overlay replaces the content of files, by absolute path. A nil content hides the file.
	Overlay map[string][]byte

	mu       sync.Mutex
	listings map[string]listing
	findHere sync.Once
	here     string
}

// absolute asks for the working directory once, since that takes two system calls.
func (l *Loader) absolute(path string) string {
	if runtime.GOOS == "windows" || filepath.IsAbs(path) { // there a path may be relative to a drive
		return absolute(path)
	}
	l.findHere.Do(func() { l.here = absolute(".") })
	return filepath.Join(l.here, path)
}

func (l *Loader) read(path string) ([]byte, error) {
	if len(l.Overlay) > 0 {
		if content := l.Overlay[absolute(path)]; content != nil {
			return content, nil
		}
	}
	if _, err := os.Readlink(path); err == nil && leavesRepository(l.absolute(path)) {
		return nil, fault.At(path, 0, "is a link to a file outside the repository", "put the file itself here")
	}
	return textfile.ReadBytes(path)
}

// leavesRepository keeps a link that came with a clone from having some private file quoted.
func leavesRepository(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	for dir, _ := filepath.EvalSymlinks(filepath.Dir(link)); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			rel, _ := filepath.Rel(dir, target)
			return !filepath.IsLocal(rel) || strings.HasPrefix(filepath.ToSlash(rel), ".git/")
		}
	}
	return false
}
