package approval

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// Files are those that belong to the person who approved a feature. Paths start at the repository's root.
type Files struct {
	Feature string   `json:"feature"`
	Paths   []string `json:"paths"` // its Markdown files, its record and last its lock
}

// FilesOf lists them.
func FilesOf(repo *git.Repo, f *spec.Feature, key string) (Files, error) {
	files := Files{Feature: key}
	for _, file := range append(slices.Clone(f.Files), RecordPath(f.Layout), Path(f.Layout)) {
		path, err := repo.Relative(file)
		if err != nil {
			return Files{}, err
		}
		files.Paths = append(files.Paths, path)
	}
	return files, nil
}

// LockedFeatures lists the features of a repository that have a lock, committed or not, by paths from the current folder.
func LockedFeatures(ctx context.Context, repo *git.Repo) (paths []string, _ error) {
	files, err := repo.List(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
	here, _ := filepath.Abs(".")
	here, _ = filepath.EvalSymlinks(here)
	for _, file := range files {
		stem, isLock := strings.CutSuffix(filepath.Join(repo.Root, file), lockName)
		if !isLock {
			continue
		}
		feature, _ := filepath.Rel(here, stem)
		if strings.HasSuffix(stem, ".") {
			feature += "md"
		}
		if _, err := os.Stat(stem + lockName); err == nil {
			paths = append(paths, feature)
		}
	}
	return paths, err
}

// Has also covers the config, any other feature's lock or record, and files that would join the feature in the checkout at root.
func (f Files) Has(root, path string) bool {
	if path == config.FileName || strings.HasSuffix(path, lockName) || strings.HasSuffix(path, recordName) || slices.ContainsFunc(f.Paths, func(p string) bool { return strings.EqualFold(p, path) }) {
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
