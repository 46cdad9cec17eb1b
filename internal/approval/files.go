package approval

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/git"
	"example.com/specvise/spec"
)

// Files are those that belong to the person who approved a feature. Paths start at the repository's root.
type Files struct {
	Feature string   `json:"feature"`
	Paths   []string `json:"paths"` // its Markdown files and its lock
}

// FilesOf lists them.
func FilesOf(repo *git.Repo, f *spec.Feature, key string) (Files, error) {
	files := Files{Feature: key}
	for _, file := range append(slices.Clone(f.Files), Path(f.Layout)) {
		path, err := repo.Relative(file)
		if err != nil {
			return Files{}, err
		}
		files.Paths = append(files.Paths, path)
	}
	return files, nil
}

// Has also covers the config, any other feature's lock, and files that would join the feature in the checkout at root.
func (f Files) Has(root, path string) bool {
	if path == config.FileName || strings.HasSuffix(path, lockName) || slices.ContainsFunc(f.Paths, func(p string) bool { return strings.EqualFold(p, path) }) {
		return true
	}
	if !strings.HasSuffix(path, ".md") || f.Feature != "." && !strings.HasPrefix(path, filepath.ToSlash(filepath.Dir(f.Feature))+"/") {
		return false
	}
	file := filepath.Join(root, path)
	loader := spec.Loader{Overlay: map[string][]byte{file: {}}}
	layout, _ := loader.Locate(file)
	return layout.Path == filepath.Join(root, f.Feature)
}
