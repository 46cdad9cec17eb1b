package executor

import (
	"context"
	"strings"
	"time"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
)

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
