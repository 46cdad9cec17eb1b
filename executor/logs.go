package executor

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
)

// mostLog bounds one log file, so that a runaway process cannot fill the disk.
const mostLog = 16 << 20

func (s *session) logPath(task string, attempt int, name string) string {
	return filepath.Join(s.dir, "logs", git.SafeName(task)+"-"+work.Hash(task)[:4], fmt.Sprintf("%d-%s", attempt, name))
}

// logFile drops what is past its limit, and is made only if something is written to it.
type logFile struct {
	path    string
	file    *os.File
	written int
}

func (s *session) openLog(task string, attempt int, name string) (io.WriteCloser, error) {
	path := s.logPath(task, attempt, name+".log")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, fault.File(path, err)
	}
	return &logFile{path: path}, nil
}

func (l *logFile) Write(p []byte) (int, error) {
	if l.file == nil {
		l.file, _ = os.OpenFile(l.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	// A log that cannot be written must not stop the output from being read.
	if l.written < mostLog {
		_, _ = l.file.Write(p)
		if l.written += len(p); l.written >= mostLog {
			_, _ = l.file.WriteString("\n[the rest is left out]\n")
		}
	}
	return len(p), nil
}

func (l *logFile) Close() error {
	if l.file == nil {
		return nil
	}
	return l.file.Close()
}

func (s *session) saveBrief(task string, attempt int, role, brief string) error {
	path := s.logPath(task, attempt, role+".brief.md")
	if err := os.WriteFile(path, []byte(brief), 0o600); err != nil {
		return fault.File(path, err)
	}
	return nil
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
