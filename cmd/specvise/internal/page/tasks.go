package page

import (
	"fmt"
	"slices"

	"example.com/specvise/executor"
)

// badge shows how a task or a criterion came out. Its mark and its word say what its colour says.
type badge struct{ Tone, Mark, Word string }

var (
	independent = badge{"good", "●", "independent"}
	selfTested  = badge{"fair", "◐", "self-tested"}
	unproved    = badge{"weak", "○", "no evidence"}
	falsePass   = badge{"bad", "!", "false pass"}
	failed      = badge{"bad", "✕", "failed"}
	waiting     = badge{"wait", "?", "waiting"}
	stale       = badge{"wait", "↻", "stale"}
	running     = badge{"idle", "▸", "running"}
	blocked     = badge{"idle", "⊘", "blocked"}
	skipped     = badge{"idle", "»", "skipped"}
	todo        = badge{"idle", "·", "todo"}

	badges     = []badge{independent, selfTested, unproved, falsePass, failed, waiting, stale, running, blocked, skipped, todo}
	byEvidence = map[executor.Evidence]badge{executor.Independent: independent, executor.SelfTested: selfTested, executor.NoEvidence: unproved}
	byState    = map[executor.State]badge{
		executor.Failed: failed, executor.Waiting: waiting, executor.Stale: stale, executor.Running: running,
		executor.Blocked: blocked, executor.Skipped: skipped, executor.Todo: todo,
	}
)

// task is a task's report and its place on the page.
type task struct {
	executor.TaskReport
	Badge    badge
	Anchor   string // a number, since an id may hold anything
	Unfolded bool
}

// few is as many as a reader takes in at once. A longer list is folded, but for its troubled tasks.
const few = 12

func newTasks(r *executor.Report) (tasks []*task) {
	for i, report := range r.Tasks {
		t := &task{TaskReport: report, Badge: badgeOf(report), Anchor: fmt.Sprintf("task-%d", i+1)}
		t.Unfolded = !r.IsUnplanned && (len(r.Tasks) <= few || t.Badge.Tone == failed.Tone || t.Badge.Tone == waiting.Tone)
		tasks = append(tasks, t)
	}
	return tasks
}

// Done counts the tasks that are.
func (v view) Done() int {
	return len(slices.DeleteFunc(slices.Clone(v.Tasks), func(t *task) bool { return t.Status != executor.Done }))
}

// ByBadge groups the tasks, the best proved first.
func (v view) ByBadge() (groups [][]*task) {
	for _, b := range badges {
		if group := slices.DeleteFunc(slices.Clone(v.Tasks), func(t *task) bool { return t.Badge != b }); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// Waves groups the tasks by the length of the longest chain that they wait for.
func (v view) Waves() (waves [][]*task) {
	after := map[string]int{}
	for _, t := range v.Tasks {
		wave := 0
		for _, id := range t.Needs {
			wave = max(wave, after[id])
		}
		after[t.ID] = wave + 1
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], t)
	}
	return waves
}

func badgeOf(t executor.TaskReport) badge {
	switch {
	case t.Status != executor.Done:
		return byState[t.Status]
	case slices.ContainsFunc(t.Criteria, func(c executor.CriterionReport) bool { return c.FalsePass }):
		return falsePass
	}
	return byEvidence[t.Evidence]
}

// ProofOf is a criterion's own evidence once its task is done, and until then the task's state.
func (v view) ProofOf(t *task, c executor.CriterionReport) badge {
	switch {
	case t.Status != executor.Done && !v.IsUnplanned:
		return t.Badge
	case c.Verdict == "missing", c.Verdict == "partial":
		return badge{"bad", "✕", c.Verdict}
	case c.FalsePass:
		return falsePass
	}
	return byEvidence[c.Evidence]
}
