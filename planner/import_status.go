package planner

import (
	"fmt"
	"strings"
)

// setStatus gives a task the nearest state that our lists have. It returns what the user must be told, if anything.
func (t *task) setStatus(status string) (note string) {
	switch strings.ReplaceAll(strings.ToLower(strings.TrimSpace(status)), "_", "-") {
	case "", "pending", "todo", "queued", "in-progress":
	case "done", "completed":
		t.mark = "x"
	case "cancelled", "canceled", "skipped":
		t.mark = "~"
	case "deferred":
		t.title += " (optional)"
		return t.id + " was deferred, so it is optional: it is built only after `approve --optional`."
	case "blocked", "review", "failed", "waiting-user":
		return fmt.Sprintf("%s had the status %q, which a task list cannot hold, so it is open.", t.id, status)
	default:
		return fmt.Sprintf("%s has the unknown status %q, so it is open. Tick it if it is done.", t.id, status)
	}
	return ""
}
