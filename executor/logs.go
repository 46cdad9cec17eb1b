package executor

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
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

// Attempt is the record of one try at a task.
type Attempt struct {
	Task     string    `json:"task"`
	Number   int       `json:"attempt"`
	Started  time.Time `json:"started"`
	Outcome  string    `json:"outcome"`
	Findings []string  `json:"findings"`
	// Logs are its briefs, its agents' output and its checks' output, in the order in which they were made.
	Logs []Log `json:"logs"`
}

// Log is one file of an attempt's record.
type Log struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// ReadAttempts returns the attempts at one task, or at all if task is "".
func ReadAttempts(ctx context.Context, path, task string) ([]Attempt, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	if task != "" {
		u, err := s.plan.Unit(task)
		if err != nil {
			return nil, err
		}
		task = u.ID
	}
	return s.attempts(task), nil
}

func (s *session) attempts(task string) []Attempt {
	attempts, open := []Attempt{}, map[string]int{}
	outcomes := map[journal.Type]string{
		journal.Rejected: "refused", journal.Interrupted: "interrupted", journal.Asked: "asked", journal.Paused: "paused", journal.Passed: "passed",
	}
	for _, e := range s.journal.Events() {
		i, known := open[e.Task]
		switch {
		case task != "" && e.Task != task:
		case e.Type == journal.Started:
			open[e.Task] = len(attempts)
			attempts = append(attempts, Attempt{e.Task, e.Attempt, e.At, "unfinished", []string{}, s.logsOf(e.Task, e.Attempt)})
		case known && outcomes[e.Type] != "":
			attempts[i].Outcome, attempts[i].Findings = outcomes[e.Type], append(attempts[i].Findings, e.Findings...)
		}
	}
	return attempts
}

func (s *session) logsOf(task string, attempt int) []Log {
	logs := []Log{}
	for _, name := range []agent.Role{agent.Oracle, agent.Implement, "checks", agent.SpecReview, agent.QualityReview, "group-review"} {
		for _, kind := range []string{".brief.md", ".log"} {
			if path := s.logPath(task, attempt, string(name)+kind); fileExists(path) {
				logs = append(logs, Log{string(name) + strings.NewReplacer(".brief.md", " brief", ".log", " output").Replace(kind), path})
			}
		}
	}
	return logs
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
