package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/specvise/internal/fault"
)

func copyGlobs(from, to string, globs []string) error {
	for _, glob := range globs {
		matches, _ := doublestar.Glob(os.DirFS(from), strings.Trim(strings.TrimPrefix(glob, "./"), "/"), doublestar.WithNoFollow())
		for _, match := range matches {
			if err := CopyTree(filepath.Join(from, match), filepath.Join(to, match)); err != nil {
				return fault.File(filepath.Join(from, match), err)
			}
		}
	}
	return nil
}

// CopyTree copies a file or a folder over what is there.
func CopyTree(from, to string) error {
	return filepath.WalkDir(from, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() && d.Name() == ".git" {
			return cmp.Or(err, filepath.SkipDir)
		}
		rel, _ := filepath.Rel(from, path)
		target := filepath.Join(to, rel)
		info, err := d.Info()
		if err != nil || d.IsDir() {
			return err
		}
		_ = os.Remove(target) // it may be a link to somewhere else
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if link, err := os.Readlink(path); err == nil {
			return os.Symlink(link, target)
		} else if !info.Mode().IsRegular() {
			return nil
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(target, content, info.Mode().Perm()|0o200)
	})
}
