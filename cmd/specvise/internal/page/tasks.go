package page

import (
	"fmt"
	"slices"

	"example.com/specvise/executor"
)

// standing is how a task or a criterion came out. Its mark and its word say what its colour says.
type standing struct{ Tone, Mark, Word string }

var (
	independent = standing{"good", "●", "independent"}
	selfTested  = standing{"fair", "◐", "self-tested"}
	unproved    = standing{"weak", "○", "no evidence"}
	falsePass   = standing{"bad", "!", "false pass"}
	failed      = standing{"bad", "✕", "failed"}
	waiting     = standing{"wait", "?", "waiting"}
	stale       = standing{"wait", "↻", "stale"}
	running     = standing{"idle", "▸", "running"}
	blocked     = standing{"idle", "⊘", "blocked"}
	skipped     = standing{"idle", "»", "skipped"}
	todo        = standing{"idle", "·", "todo"}

	standings  = []standing{independent, selfTested, unproved, falsePass, failed, waiting, stale, running, blocked, skipped, todo}
	byEvidence = map[executor.Evidence]standing{executor.Independent: independent, executor.SelfTested: selfTested, executor.NoEvidence: unproved}
	byState    = map[executor.State]standing{
		executor.Failed: failed, executor.Waiting: waiting, executor.Stale: stale, executor.Running: running,
		executor.Blocked: blocked, executor.Skipped: skipped, executor.Todo: todo,
	}
)

// task is a task's report and its place on the page.
type task struct {
	executor.TaskReport
	Standing standing
	Anchor   string // a number, since an id may hold anything
	Unfolded bool
}

type taskList struct {
	all  []*task
	byID map[string]*task
}

// few is as many as a reader takes in at once. A longer list is folded, but for its troubled tasks.
const few = 12

func newTasks(r *executor.Report) taskList {
	tasks := taskList{byID: map[string]*task{}}
	for i, report := range r.Tasks {
		t := &task{TaskReport: report, Standing: standingOf(report), Anchor: fmt.Sprintf("task-%d", i+1)}
		t.Unfolded = len(r.Tasks) <= few || t.Standing.Tone == failed.Tone || t.Standing.Tone == waiting.Tone
		tasks.all, tasks.byID[t.ID] = append(tasks.all, t), t
	}
	return tasks
}

func standingOf(t executor.TaskReport) standing {
	switch {
	case t.Status != executor.Done:
		return byState[t.Status]
	case slices.ContainsFunc(t.Criteria, func(c executor.CriterionReport) bool { return c.FalsePass }):
		return falsePass
	}
	return byEvidence[t.Evidence]
}

// proofOf is a criterion's own evidence once its task is done, and until then the task's state.
func proofOf(t *task, c executor.CriterionReport) standing {
	switch {
	case t.Status != executor.Done:
		return t.Standing
	case c.FalsePass:
		return falsePass
	}
	return byEvidence[c.Evidence]
}
