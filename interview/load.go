package interview

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// load reads the feature as it is now, and gives it a spec in our dialect if it has none.
// Without a title, that is named after its folder.
func (s *Session) load(title string) error {
	f, err := spec.Load(s.path)
	specPath := filepath.Join(s.path, "spec.md")
	if strings.HasSuffix(s.path, ".md") {
		specPath = filepath.Clean(s.path)
	}
	switch {
	case err == nil && f.Spec != nil && strings.TrimSpace(f.Spec.Text) != "":
		s.saved = f
		return nil
	case err == nil && f.Spec != nil:
		specPath = f.Spec.Path
	case err == nil:
		specPath = f.Beside("spec.md")
	case exists(specPath), !errors.Is(err, fs.ErrNotExist) && hasMarkdown(s.path) && filepath.Clean(s.path) != ".":
		return err
	}
	unsaved := source.Unsaved(specPath, nil)
	loader := unsaved.Loader()
	layout, err := loader.Locate(specPath)
	if err != nil {
		return err
	}
	if title == "" {
		title = titleOfFolder(layout)
	}
	unsaved.Put(specPath, []byte("---\nspecvise: 1\n---\n# "+title+"\n"))
	s.saved, err = loader.Read(layout)
	return err
}

func hasMarkdown(path string) bool {
	entries, err := os.ReadDir(path)
	return err != nil || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ".md") })
}

func titleOfFolder(layout spec.Layout) string {
	return sentence.UpperFirst(strings.NewReplacer("-", " ", "_", " ").Replace(strings.TrimLeft(layout.Name(), "0123456789-")))
}
