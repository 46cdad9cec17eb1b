package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/internal/file/textfile"
)

// Feed is a file of a run's latest updates, for another process to follow.
type Feed struct {
	path string
	mu   sync.Mutex
	file logFile
}

// Feed returns the folder's. The file is begun anew with the first update.
func (d Dir) Feed() *Feed { return &Feed{path: filepath.Join(string(d), "live.log")} }

// Add appends an update.
func (f *Feed) Add(u progress.Update) {
	f.mu.Lock()
	defer f.mu.Unlock()
	const most = 1 << 20
	if f.file.written == 0 || f.file.written > most {
		f.Close()
		_ = os.Remove(f.path)
		f.file = logFile{path: f.path}
	}
	label, isSpecial := map[progress.Step]string{progress.Output: "|", progress.Landed: "", progress.Failed: ""}[u.Step]
	if !isSpecial {
		label = string(u.Step) + ":"
	}
	fmt.Fprintln(&f.file, strings.TrimSpace(u.Task+" "+label), u.Text)
}

// Close ends the writing.
func (f *Feed) Close() { _ = f.file.Close() }

// Tail reads the last lines.
func (f *Feed) Tail() ([]string, error) {
	text, err := textfile.ReadBytes(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if len(text) == 0 {
		return nil, err
	}
	const most = 500
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	return lines[max(len(lines)-most, 0):], nil
}
