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
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
)

// sweeper runs the checks of every task that has landed, and sends back the one that broke any.
type sweeper struct {
	feature  *feature
	files    approval.Files
	approved string // the tree whose tests a person approved
	gate     gate.Gate
	report   progress.Func
	landed   *atomic.Int32 // tasks, since the last sweep

	keyPrefix string // keeps an earlier sweep of the same tip from standing in for the last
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
			if f.branch.Landed(u) != nil {
				owners[command] = u
			}
		}
	}
	tip := f.branch.Tip()
	key := s.keyPrefix + "sweep " + tip
	if len(owners) == 0 || slices.Contains(f.journal.Totals().Examined, key) {
		return true, nil
	}
	s.report.Say("", progress.Green, "running the checks of every finished task")
	checks, err := s.gate.RunApproved(ctx, approvedTests(f, s.approved), tip, tip, slices.Sorted(maps.Keys(owners))...)
	if err != nil {
		return false, err
	}
	for _, c := range slices.DeleteFunc(checks, func(c gate.Check) bool { return c.Outcome == gate.Pass }) {
		if again, err := s.runOn(ctx, tip, c.Command); err != nil {
			return false, err
		} else if again.Outcome != gate.Pass {
			return false, s.blame(ctx, owners[c.Command], again)
		}
		s.report.Say(owners[c.Command].ID, progress.Warning, "`"+c.Command+"` is flaky: it failed, and then passed on the same files")
	}
	return true, f.journal.Append(journal.Examined(key))
}

func (s *sweeper) runOn(ctx context.Context, commit, command string) (gate.Check, error) {
	checks, err := s.gate.RunApproved(ctx, approvedTests(s.feature, s.approved), commit, commit, command)
	if err != nil {
		return gate.Check{}, err
	}
	return checks[0], nil
}

// blame takes out the work of the task that broke a check. If no task did, or its work cannot be taken out, the check's own task is reopened.
func (s *sweeper) blame(ctx context.Context, owner *work.Unit, broken gate.Check) error {
	f := s.feature
	if len(f.branch.Commits(owner)) == 0 { // it was squashed, so there is no history to search
		return f.fault(owner.ID+" is done, but its check no longer passes: "+broken.Explain(), "mend that, or have it built again with COMMAND "+suggest.ShellWord(owner.ID), "retry").WithKind(fault.Failed)
	}
	culprit, err := s.bisect(ctx, owner, broken)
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
// The commit before it must pass now. If that does not, the fault is the machine's and no task's.
func (s *sweeper) bisect(ctx context.Context, owner *work.Unit, broken gate.Check) (*work.Unit, error) {
	b := s.feature.branch
	own := b.Commits(owner)[0]
	list, err := s.feature.repo.Run(ctx, "rev-list", "--reverse", "--first-parent", own+".."+b.Tip())
	commits := append([]string{own}, strings.Fields(list)...)
	fails := func(i int) bool {
		check, runErr := s.runOn(ctx, commits[i], broken.Command)
		err = cmp.Or(err, runErr)
		return check.Outcome != gate.Pass
	}
	first := sort.Search(len(commits), fails)
	if first == 0 || first == len(commits) || fails(first-1) || !fails(first) {
		cause := "the check of " + owner.ID + " fails, but not because of any commit, so the cause lies in the environment: " + broken.Explain()
		return nil, cmp.Or[error](err, s.feature.fault(cause, "put right what the check needs, such as a service or a tool, then run COMMAND again", "run").WithKind(fault.Waiting))
	}
	for _, u := range b.Done() {
		if slices.Contains(b.Commits(u), commits[first]) {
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
