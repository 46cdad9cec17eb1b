package rundir

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// mostLog bounds one log file, so that a runaway process cannot fill the disk.
const mostLog = 16 << 20

// LogPath names one file of an attempt's record.
func (d Dir) LogPath(task string, attempt int, name string) string {
	return filepath.Join(string(d), "logs", git.SafeName(task)+"-"+work.Hash(task)[:4], fmt.Sprintf("%d-%s", attempt, name))
}

// logFile drops what is past its limit, and is made only if something is written to it.
type logFile struct {
	path    string
	file    *os.File
	written int
}

// OpenLog appends to one of an attempt's logs.
func (d Dir) OpenLog(task string, attempt int, name string) io.WriteCloser {
	return &logFile{path: d.LogPath(task, attempt, name+".log")}
}

func (l *logFile) Write(p []byte) (int, error) {
	if l.file == nil {
		_ = os.MkdirAll(filepath.Dir(l.path), 0o755)
		l.file, _ = os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	// A log that cannot be written must not stop the output from being read.
	if l.written < mostLog {
		_, _ = l.file.Write(p)
		l.written += len(p)
		if l.written >= mostLog {
			_, _ = l.file.WriteString("\n[the rest is left out]\n")
		}
	}
	return len(p), nil
}

func (l *logFile) Close() error { return l.file.Close() } // a nil file only says that it is invalid

// SaveBrief keeps what a role was told.
func (d Dir) SaveBrief(task string, attempt int, role, brief string) error {
	path := d.LogPath(task, attempt, role+".brief.md")
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // if this fails, so does the writing
	if err := os.WriteFile(path, []byte(brief), 0o600); err != nil {
		return fault.File(path, err)
	}
	return nil
}
