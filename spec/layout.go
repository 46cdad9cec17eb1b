package spec

import "path/filepath"

// Layout is where a feature's files are.
type Layout struct {
	// Path is the feature's folder, or its main file where features share a folder.
	Path    string
	OneFile bool
	Files   []string

	isFirstReading bool // see Feature.AsFirstRead
}

// Dir is the folder that holds the task list and the lock.
func (l Layout) Dir() string {
	if l.OneFile {
		return filepath.Dir(l.Path)
	}
	return l.Path
}

// Name is the feature's folder name, or its file name without the extension.
func (l Layout) Name() string {
	if l.OneFile {
		return stem(l.Path)
	}
	return filepath.Base(absolute(l.Path))
}

// Beside returns the path of one of the feature's own files, such as "tasks.md". Where features
// share a folder, the name is prefixed with this one's.
func (l Layout) Beside(name string) string {
	if l.OneFile {
		name = l.Name() + "." + name
	}
	return filepath.Join(l.Dir(), name)
}
