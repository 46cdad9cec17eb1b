package workspace

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/internal/proc"
)

// Scratch is a folder for one process's workspaces. Owner tags what that process starts.
type Scratch struct {
	Dir, Owner string
	inUse      *flock.Flock
}

// ScratchOf returns the folder of an owner. Only its owner, or whoever recovers its work, clears it.
func ScratchOf(owner string) Scratch {
	return Scratch{Dir: filepath.Join(userdirs.Cache(), "work", owner[:min(len(owner), 10)]), Owner: owner}
}

// NewScratch returns a folder that holds nothing worth keeping. It first clears those of such processes that were killed.
func NewScratch() Scratch {
	s := ScratchOf(rand.Text())
	locks, _ := filepath.Glob(filepath.Join(filepath.Dir(s.Dir), "*.lock"))
	for _, path := range locks {
		dead := ScratchOf(strings.TrimSuffix(filepath.Base(path), ".lock"))
		dead.inUse = flock.New(path)
		if isFree, _ := dead.inUse.TryLock(); isFree {
			dead.Remove()
		}
	}
	_ = os.MkdirAll(filepath.Dir(s.Dir), 0o755) // if this fails, so does the first checkout, which says why
	s.inUse = flock.New(filepath.Join(filepath.Dir(s.Dir), s.Owner+".lock"))
	_ = s.inUse.Lock()
	return s
}

// Remove ends what its owner left running, and deletes a folder from [NewScratch]. If that fails, the next one tries again.
func (s Scratch) Remove() {
	proc.EndSurvivors(s.Owner, nil)
	if Remove(s.Dir) == nil {
		_ = os.Remove(s.inUse.Path())
	}
	_ = s.inUse.Unlock()
}
