package report

import (
	"strings"

	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/agent"
)

// Attempt is the record of one try at a task.
type Attempt struct {
	journal.Attempt
	// Logs are its briefs, its agents' output and its checks' output, in the order in which they were made.
	Logs []Log `json:"logs"`
}

// Log is one file of an attempt's record.
type Log struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// Attempts lists those at one task, or at all if task is "".
func (r Reports) Attempts(task string) []Attempt {
	attempts := []Attempt{}
	for _, a := range r.Journal.Attempts() {
		if task == "" || a.Task == task {
			attempts = append(attempts, Attempt{a, r.logsOf(a.Task, a.Number)})
		}
	}
	return attempts
}

func (r Reports) logsOf(task string, attempt int) []Log {
	logs := []Log{}
	for _, name := range []agent.Role{agent.Oracle, agent.Implement, "checks", agent.SpecReview, agent.QualityReview, "mend", "group-review", "last-review", "final-review"} {
		for _, kind := range []string{".brief.md", ".log"} {
			if path := r.Dir.LogPath(task, attempt, string(name)+kind); rundir.Exists(path) {
				logs = append(logs, Log{string(name) + strings.NewReplacer(".brief.md", " brief", ".log", " output").Replace(kind), path})
			}
		}
	}
	return logs
}
