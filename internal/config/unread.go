package config

import (
	"os"
	"path/filepath"
)

// Unread lists the files, from a path up to its root, that look like a config and have no effect:
// one below the root, as in a package of a monorepo, or one that is spelled .yml.
func Unread(path string) (files []string) {
	root := FindRoot(path)
	dir, _ := filepath.Abs(path)
	for below := ""; dir != below && len(dir) >= len(root); dir, below = filepath.Dir(dir), dir {
		for _, name := range []string{FileName, ".specvise.yml"} {
			file := filepath.Join(dir, name)
			if _, err := os.Stat(file); err == nil && file != filepath.Join(root, FileName) {
				files = append(files, file)
			}
		}
	}
	return files
}
