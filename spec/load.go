package spec

import (
	"errors"
	"path/filepath"
	"runtime"
	"sync"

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
	return textfile.ReadBytes(path)
}
