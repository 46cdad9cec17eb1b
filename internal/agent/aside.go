package agent

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/specvise/internal/fault"
)

// setAside renames those of a workspace's files that exist, so that a program does not load them. The
// notice tells the model where they are, since they may be what it has to review.
func setAside(dir string, names ...string) (notice string, restore func(), err error) {
	suffix := ".aside-" + rand.Text()[:6] // which no file of the repository can have been given
	var moved []string
	restore = func() {
		for _, path := range moved {
			_ = os.Rename(path+suffix, path) // a reader's changes are discarded anyway
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		switch err := os.Rename(path, path+suffix); {
		case err == nil:
			moved = append(moved, path)
			notice += "For now, " + name + " is at " + name + suffix + ". Cite it by its own name.\n\n"
		case !errors.Is(err, fs.ErrNotExist):
			restore()
			return "", nil, fault.File(path, err)
		}
	}
	return notice, restore, nil
}
