package workspace

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/specvise/internal/fault"
)

// copier copies files from one folder to the same places in another, and leaves no link that leads back.
type copier struct {
	from, to string
	links    []link
	made     string // the folder that was last made
}

// link is a symlink to copy, and the linked folders through which it was reached.
type link struct {
	from, to string
	through  []string
}

// Copy copies files and folders, by their paths in one folder, over what is in another.
func Copy(from, to string, names []string) error {
	c := &copier{from: resolved(from), to: to}
	for _, name := range names {
		if err := c.copyFiles(filepath.Join(c.from, name), filepath.Join(to, name), nil); err != nil {
			return fault.File(filepath.Join(from, name), err)
		}
	}
	for len(c.links) > 0 { // a linked folder adds its own links
		link := c.links[0]
		c.links = c.links[1:]
		if err := c.copyLink(link); err != nil {
			return fault.File(from, err)
		}
	}
	return nil
}

// matching lists what the globs of the config's `copy` name in a folder.
func matching(root string, globs []string) (names []string) {
	for _, glob := range globs {
		matches, _ := doublestar.Glob(os.DirFS(root), strings.Trim(strings.TrimPrefix(glob, "./"), "/"), doublestar.WithNoFollow()) // they are valid
		names = append(names, matches...)
	}
	return names
}

// copyFiles leaves links for later, when it is known whether what they lead to has been copied too.
func (c *copier) copyFiles(from, to string, through []string) error {
	return filepath.WalkDir(from, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() && d.Name() == ".git" {
			return cmp.Or(err, filepath.SkipDir)
		}
		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch {
		case d.Type() == fs.ModeSymlink:
			c.links = append(c.links, link{path, target, through})
		case d.Type().IsRegular() && d.Name() != ".git":
			return cmp.Or(c.makeRoom(target), copyFile(path, target))
		}
		return nil
	})
}

// makeRoom clears the way for a file.
func (c *copier) makeRoom(target string) error {
	if dir := filepath.Dir(target); dir != c.made {
		if err := c.makeFolder(dir); err != nil {
			return err
		}
		c.made = dir
	}
	_ = os.Remove(target)
	return nil
}

// makeFolder replaces each link on its way that leads out of the copy.
func (c *copier) makeFolder(folder string) error {
	for dir := folder; len(dir) > len(c.to); dir = filepath.Dir(dir) {
		if _, err := os.Readlink(dir); err == nil && !isInside(resolved(c.to), resolved(dir)) {
			_ = os.Remove(dir)
		}
	}
	return os.MkdirAll(folder, 0o755)
}

// copyLink keeps a link if the copy holds what it leads to, or if that is an installed program,
// which finds its libraries by where it lies. Otherwise it copies what the link leads to.
func (c *copier) copyLink(l link) error {
	end, err := filepath.EvalSymlinks(l.from)
	if err != nil || slices.Contains(l.through, end) {
		return nil //nolint:nilerr // It leads nowhere, or in a circle.
	}
	var target string
	switch twin := filepath.Join(c.to, strings.TrimPrefix(end, c.from)); {
	case isInside(c.from, end) && exists(twin) && twin != l.to:
		target, _ = filepath.Rel(filepath.Dir(l.to), twin)
	case !isInside(c.from, end) && isProgram(end):
		target = end
	default:
		return c.copyFiles(end, l.to, append(slices.Clone(l.through), end))
	}
	return cmp.Or(c.makeRoom(l.to), os.Symlink(target, l.to))
}

// isProgram reports whether a file is executable and not text.
func isProgram(file string) bool {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 64))
	return slices.Contains(start, 0)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o200)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// duplicate copies a file or a link as it is. It keeps the time, by which tools like make tell what is out of date.
func duplicate(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	} else if !info.Mode().IsRegular() {
		return nil
	}
	if err := copyFile(from, to); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// resolved follows the links in a path, if it exists.
func resolved(file string) string {
	end, _ := filepath.EvalSymlinks(file)
	return cmp.Or(end, file)
}

// isInside reports whether a path is a folder, or lies under it.
func isInside(dir, file string) bool {
	rel, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(rel)
}
