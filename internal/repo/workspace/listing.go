package workspace

import (
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// listing is what a folder held at one moment, by slashed path. Two of them tell what a command
// did, ignored files included, without starting git.
type listing map[string]entry

type entry struct {
	fs.FileInfo
	sum string // of a file so new that a further write might not move its time
}

// list leaves out the paths for which skip is true. It gives the owner back any access that a
// command took away, without which a file could be neither read nor removed.
func list(root string, skip func(name string) bool) (listing, error) {
	l := listing{}
	err := filepath.WalkDir(root, func(file string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := filepath.ToSlash(file[min(len(root)+1, len(file)):])
		if skip(name) {
			if d.IsDir() {
				return filepath.SkipDir
			}
			return nil
		}
		info, err := accessible(file)
		if name != "" {
			l[name] = entry{FileInfo: info}
		}
		return err
	})
	return l, err
}

func accessible(file string) (fs.FileInfo, error) {
	info, err := os.Lstat(file)
	if err != nil {
		return nil, err
	}
	needed := fs.FileMode(0o400)
	if info.IsDir() {
		needed = 0o700
	}
	if info.Mode()&needed == needed {
		return info, nil
	}
	_ = os.Chmod(file, info.Mode()|needed) // it may belong to someone else, and be readable all the same
	return os.Lstat(file)
}

// seal prepares a listing to be compared with later ones.
func (l listing) seal(root string) listing {
	now := time.Now()
	for name, e := range l {
		tick := 30 * time.Millisecond
		if e.ModTime().Nanosecond() == 0 {
			tick = 2 * time.Second // the file system counts in seconds
		}
		if e.Mode().IsRegular() && now.Sub(e.ModTime()) < tick {
			l[name] = entry{e.FileInfo, sumOf(filepath.Join(root, name))}
		}
	}
	return l
}

func sumOf(file string) string {
	h := sha256.New()
	if f, err := os.Open(file); err == nil {
		_, _ = io.Copy(h, f) // a file that cannot be read counts as changed
		_ = f.Close()
	}
	return string(h.Sum(nil))
}

// difference is what has happened to a folder. Each list is sorted.
type difference struct{ added, changed, removed []string }

// since compares a listing of root with a sealed one.
func (l listing) since(before listing, root string) (d difference) {
	for name, now := range l {
		if old, existed := before[name]; !existed {
			d.added = append(d.added, name)
		} else if !old.matches(now, root, name) {
			d.changed = append(d.changed, name)
		}
	}
	for name := range before {
		if _, exists := l[name]; !exists {
			d.removed = append(d.removed, name)
		}
	}
	slices.Sort(d.added)
	slices.Sort(d.changed)
	slices.Sort(d.removed)
	return d
}

func (e entry) matches(now entry, root, name string) bool {
	if e.IsDir() || now.IsDir() {
		return e.IsDir() == now.IsDir()
	}
	if e.Mode() != now.Mode() || e.Size() != now.Size() || !e.ModTime().Equal(now.ModTime()) || !os.SameFile(e.FileInfo, now.FileInfo) {
		return false
	}
	return e.sum == "" || e.sum == sumOf(filepath.Join(root, name))
}

func (d difference) onlyAdds() bool { return len(d.changed)+len(d.removed) == 0 }

// written lists what is new or changed, each folder before what it holds.
func (d difference) written() []string {
	return slices.Sorted(slices.Values(slices.Concat(d.added, d.changed)))
}

// removeAll deletes paths that are sorted. A folder stays if it holds something that is not among them.
func (l listing) removeAll(root string, names []string) error {
	for _, name := range slices.Backward(names) {
		err := os.Remove(filepath.Join(root, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && (!l[name].IsDir() || !errors.Is(err, fs.ErrExist)) {
			return err
		}
	}
	return nil
}

// outermost returns the outermost of a path and its folders for which a condition holds, or "".
func outermost(name string, holds func(string) bool) (found string) {
	for ; name != "."; name = path.Dir(name) {
		if holds(name) {
			found = name
		}
	}
	return found
}
