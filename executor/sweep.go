package executor

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sort"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
)

// isExaminationDue is asked after every task. Sweeps grow further apart, so that their cost per task stays level.
func (r *run) isExaminationDue() bool {
	return r.isSweepDue() || r.groupToReview() != nil
}

func (r *run) isSweepDue() bool { return int(r.sinceSweep.Load()) >= max(10, len(r.doneUnits())/3) }

// examine looks at more than one task, while no agent is at work.
func (r *run) examine(ctx context.Context, d *desk, atEnd bool) error {
	d.gate.Log = io.Discard
	if atEnd || r.isSweepDue() {
		if clean, err := r.sweep(ctx, d); err != nil || !clean {
			return err
		}
	}
	return r.reviewGroups(ctx, d)
}

// sweep runs the checks of every task that has landed, and sends back the one that broke any.
func (r *run) sweep(ctx context.Context, d *desk) (clean bool, err error) {
	tip, owners := r.currentTip(), map[string]*work.Unit{}
	for _, u := range r.doneUnits() {
		for _, command := range u.Checks() {
			if len(r.commitsOf(u)) > 0 {
				owners[command] = u
			}
		}
	}
	name := "sweep " + tip
	if r.sinceSweep.Store(0); len(owners) == 0 || slices.Contains(r.journal.Totals().Examined, name) {
		return true, nil
	}
	r.reportf("", StepGreen, "running the checks of every finished task")
	checks, err := d.gate.Run(ctx, tip, tip, slices.Sorted(maps.Keys(owners))...)
	if err != nil {
		return false, err
	}
	for _, c := range checks {
		if c.Outcome != gate.Pass {
			if again, err := d.gate.Run(ctx, tip, tip, c.Command); err != nil {
				return false, err
			} else if again[0].Outcome != gate.Pass {
				return false, r.blame(ctx, d, owners[c.Command], again[0])
			}
			r.reportf(owners[c.Command].ID, StepWarning, "`%s` is flaky: it failed, and then passed on the same files", c.Command)
		}
	}
	return true, r.journal.Append(journal.Event{Type: journal.Examined, Text: name})
}

// blame bisects the branch for the task that broke a check, and takes its work out again. If no
// task did, or its work cannot be taken out, the check's own task is reopened.
func (r *run) blame(ctx context.Context, d *desk, owner *work.Unit, broken gate.Check) error {
	list, err := r.repo.Run(ctx, "rev-list", "--reverse", "--first-parent", r.commitsOf(owner)[0]+".."+r.currentTip())
	commits := strings.Fields(list)
	first := sort.Search(len(commits), func(i int) bool {
		checks, runErr := d.gate.Run(ctx, commits[i], commits[i], broken.Command)
		err = firstError(err, runErr)
		return runErr != nil || checks[0].Outcome != gate.Pass
	})
	if err != nil {
		return err
	}
	done := r.doneUnits()
	if i := slices.IndexFunc(done, func(u *work.Unit) bool {
		return first < len(commits) && slices.Contains(r.commitsOf(u), commits[first])
	}); i >= 0 {
		err := r.revert(ctx, r.withDependants(done[i]))
		if err == nil {
			return r.sendBack(done[i], "sweep", "it broke "+owner.ID+", and was taken out again: "+broken.Explain(), broken.Command)
		}
		if conflict, ok := errors.AsType[*fault.Error](err); !ok || conflict.Kind != fault.Failed {
			return err
		}
	}
	if err := r.reopen(ctx, owner); err != nil {
		return err
	}
	return r.sendBack(owner, "sweep", "its check has stopped passing since it landed: "+broken.Explain())
}

// sendBack costs a unit that had landed an attempt.
func (r *run) sendBack(u *work.Unit, stage, finding string, commands ...string) error {
	r.reportf(u.ID, StepRefused, "%s", finding)
	return r.record(u, journal.Event{Type: journal.Rejected, Stage: stage, Findings: []string{finding}, Commands: commands})
}
