package atomicfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/userdirs"
)

const patience = 30 * time.Second

// lock takes the folder that holds a file, since saving replaces the file itself. That leaves
// nothing behind, and the system frees it however its holder ends.
func lock(path string) (unlock func(), err error) {
	dir := filepath.Dir(follow(path))
	held := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		dir = userdirs.Cache()
		held = flock.New(filepath.Join(dir, "save.lock"))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fault.File(path, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// Any other error is a file system without locks, where comparing before saving is all that can be done.
	if _, err := held.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, fault.At(path, 0, "not saved: another program has kept its folder locked for "+patience.String(),
			"let that one finish, and run the command again").WithKind(fault.Waiting)
	}
	return func() { _ = held.Unlock() }, nil
}
