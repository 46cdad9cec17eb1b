package executor

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/internal/approval"
	"example.com/specvise/internal/work"
)

// sweeper runs the checks of every task that has landed, and sends back the one that broke any.
type sweeper struct {
	feature *feature
	files   approval.Files
	gate    gate.Gate
	report  progress.Func
	landed  *atomic.Int32 // tasks, since the last sweep
}

// isDue spaces sweeps further and further apart, so that their cost per task stays level.
func (s *sweeper) isDue() bool {
	return int(s.landed.Load()) >= max(10, len(s.feature.branch.Done())/3)
}

func (s *sweeper) sweepIf(ctx context.Context, wanted bool) (isClean bool, err error) {
	if !wanted {
		return true, nil
	}
	s.landed.Store(0)
	f, owners := s.feature, map[string]*work.Unit{}
	for _, u := range f.branch.Done() {
		for _, command := range u.Checks() {
			if len(f.branch.Commits(u)) > 0 {
				owners[command] = u
			}
		}
	}
	tip := f.branch.Tip()
	key := "sweep " + tip
	if len(owners) == 0 || slices.Contains(f.journal.Totals().Examined, key) {
		return true, nil
	}
	s.report.Say("", progress.Green, "running the checks of every finished task")
	checks, err := s.gate.Run(ctx, tip, tip, slices.Sorted(maps.Keys(owners))...)
	if err != nil {
		return false, err
	}
	for _, c := range slices.DeleteFunc(checks, func(c gate.Check) bool { return c.Outcome == gate.Pass }) {
		if again, err := s.gate.RunOne(ctx, tip, tip, c.Command); err != nil {
			return false, err
		} else if again.Outcome != gate.Pass {
			return false, s.blame(ctx, owners[c.Command], again)
		}
		s.report.Say(owners[c.Command].ID, progress.Warning, "`"+c.Command+"` is flaky: it failed, and then passed on the same files")
	}
	return true, f.journal.Append(journal.Examined(key))
}

// blame takes out the work of the task that broke a check. If no task did, or its work cannot be taken out, the check's own task is reopened.
func (s *sweeper) blame(ctx context.Context, owner *work.Unit, broken gate.Check) error {
	f := s.feature
	culprit, err := s.bisect(ctx, owner, broken.Command)
	if err != nil {
		return err
	}
	if culprit != nil {
		_, err := f.branch.Revert(ctx, culprit, s.files)
		if err == nil {
			return rejectLanded(f, s.report, culprit, "sweep", "it broke "+owner.ID+", and was taken out again: "+broken.Explain(), broken.Command)
		} else if !errors.Is(err, branch.ErrEntangled) {
			return err
		}
	}
	if err := f.branch.Reopen(ctx, owner); err != nil {
		return err
	}
	return rejectLanded(f, s.report, owner, "sweep", "its check has stopped passing since it landed: "+broken.Explain())
}

// bisect finds the task whose commit is the first, after the check's own, on which the check fails.
func (s *sweeper) bisect(ctx context.Context, owner *work.Unit, command string) (*work.Unit, error) {
	b := s.feature.branch
	list, err := s.feature.repo.Run(ctx, "rev-list", "--reverse", "--first-parent", b.Commits(owner)[0]+".."+b.Tip())
	commits := strings.Fields(list)
	first := sort.Search(len(commits), func(i int) bool {
		check, runErr := s.gate.RunOne(ctx, commits[i], commits[i], command)
		err = cmp.Or(err, runErr)
		return check.Outcome != gate.Pass
	})
	for _, u := range b.Done() {
		if first < len(commits) && slices.Contains(b.Commits(u), commits[first]) {
			return u, err
		}
	}
	return nil, err
}

// rejectLanded costs a unit that had landed an attempt.
func rejectLanded(f *feature, report progress.Func, u *work.Unit, stage, finding string, commands ...string) error {
	report.Say(u.ID, progress.Refused, finding)
	return f.record(u, journal.Rejected(journal.Refusal{Stage: stage, Findings: []string{finding}, Commands: commands}))
}
