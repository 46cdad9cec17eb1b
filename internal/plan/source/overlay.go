package source

import (
	"path/filepath"

	"example.com/specvise/spec"
)

// Overlay is how one version of the files differs from the disk: an editor's, the index's or a
// commit's. A nil Overlay is the disk itself.
type Overlay map[string][]byte

// Unsaved is the disk with other content for one file, which need not exist.
func Unsaved(file string, content []byte) Overlay {
	o := Overlay{}
	o.Put(file, content)
	return o
}

// Put replaces a file's content, or adds the file.
func (o Overlay) Put(file string, content []byte) {
	if content == nil {
		content = []byte{} // to a loader, nil is a hidden file and not an empty one
	}
	o[absolute(file)] = content
}

// Hide leaves out a file that the disk has.
func (o Overlay) Hide(file string) { o[absolute(file)] = nil }

// Loader finds and reads features in this version of the files.
func (o Overlay) Loader() *spec.Loader { return &spec.Loader{Overlay: o} }

func absolute(path string) string {
	abs, _ := filepath.Abs(path)
	return abs
}
