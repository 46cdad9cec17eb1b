// Package atomicfile saves a file so that a crash leaves either the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/specvise/internal/fault"
)

// Save writes data to path. An existing file keeps its permissions, and a symlink stays a symlink.
func Save(path string, data []byte) error { return SaveMode(path, data, 0o644) }

// SaveMode is Save with the permissions that a new file gets.
func SaveMode(path string, data []byte, mode fs.FileMode) error {
	target := follow(path)
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	if err := replace(target, data, mode); err != nil {
		return fault.File(path, err)
	}
	return nil
}

// follow returns the file that a path leads to, also through a symlink to one that does not exist yet.
func follow(path string) string {
	const mostLinks = 40 // ends a loop of them
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(next) {
			next = filepath.Join(dir, next)
		}
		path = next
	}
	return path
}

func replace(path string, data []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".specvise.*.tmp")
	if err != nil {
		return err
	}
	_, err = tmp.Write(data)
	if err = errors.Join(err, tmp.Chmod(mode), tmp.Sync(), tmp.Close()); err == nil {
		err = os.Rename(tmp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(tmp.Name())
		return err
	}
	// Not every system can sync a folder, and the rename has happened either way.
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
	return nil
}
