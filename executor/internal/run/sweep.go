package run

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/suggest"
)

// isSweepDue spaces sweeps further and further apart, so that their cost per task stays level.
func (r *run) isSweepDue() bool {
	return int(r.queue.landed.Load()) >= max(10, len(r.feature.Branch.Done())/3)
}

// sweepLast tries the branch as someone who clones it would: the checks of every task, the build and the keep commands.
// With nothing to set up or cached, a new workspace would be like a used one, and a keep would only repeat what the tip has passed.
func (r *run) sweepLast(ctx context.Context, used *gate.Gate) (isClean bool, err error) {
	g, remove := r.freshGate()
	defer remove()
	if used != nil && !g.Builds && !used.Workspace.HasCaches() {
		g = *used
	}
	isKnown := func(keep string) bool { _, is := g.Seen.Last(r.feature.Branch.Tip(), keep); return is && !g.Builds }
	return r.sweep(ctx, g, "last sweep ", slices.DeleteFunc(slices.Clone(r.feature.Source.Config.Keep), isKnown))
}

// sweep runs the checks of every task that has landed, and some keeps, and sends back the task that broke any.
func (r *run) sweep(ctx context.Context, g gate.Gate, name string, keeps []string) (isClean bool, err error) {
	f, tip := r.feature, r.feature.Branch.Tip()
	r.queue.landed.Store(0)
	landed := slices.DeleteFunc(slices.Clone(f.Branch.Done()), func(u *work.Unit) bool { return f.Branch.Landed(u) == nil })
	c := r.recheck(g, r.approved, checksOf(landed), keeps)
	if len(landed) == 0 || slices.Contains(f.Journal.Totals().Examined, name+tip) {
		return true, nil
	}
	if len(c.checks) > 0 {
		c.report.Say("", progress.Green, "running the checks of every finished task")
	}
	broken, err := c.on(ctx, tip)
	switch {
	case err != nil:
		return false, err
	case broken == nil:
		return true, f.Journal.Append(journal.Examined(name + tip))
	case broken.check == "":
		c.checks = nil
		return false, r.sendBackKeep(ctx, c, broken.why)
	}
	c.checks, c.keeps = []string{broken.check}, nil
	slices.Reverse(landed)
	owner := landed[slices.IndexFunc(landed, func(u *work.Unit) bool { return slices.Contains(u.Checks(), broken.check) })]
	return false, r.sendBackCheck(ctx, c, owner, broken.why)
}

// sendBackKeep takes out the task that broke the build or a keep, or else stops the run.
func (r *run) sendBackKeep(ctx context.Context, c recheck, why string) error {
	commit, culprit, err := r.takeOut(ctx, c, r.approved)
	if err != nil {
		return err
	}
	if culprit != nil {
		return rejectLanded(r.feature, c.report, culprit, "sweep", "it was taken out again, since in a new workspace with a new setup "+why)
	}
	since := "but not because of any commit"
	if commit != "" {
		since = "from commit " + commit + " on"
	}
	return r.feature.Fault("the branch fails in a new workspace, "+since+", and no task can be taken out for that:",
		"put it right, then run COMMAND again", "run").With(why).WithKind(fault.Waiting)
}

// sendBackCheck takes out the task that broke another's check. If its work cannot be taken out, the check's own task is reopened.
func (r *run) sendBackCheck(ctx context.Context, c recheck, owner *work.Unit, why string) error {
	f := r.feature
	if len(f.Branch.Commits(owner)) == 0 { // it was squashed, so there is no history to search
		return f.Fault(owner.ID+" is done, but its check no longer passes: "+why,
			"mend that, or have it built again with COMMAND "+suggest.ShellWord(owner.ID), "retry").WithKind(fault.Failed)
	}
	commit, culprit, err := r.takeOut(ctx, c, f.Branch.Commits(owner)[0])
	switch {
	case err != nil:
		return err
	case commit == "":
		return f.Fault("the check of "+owner.ID+" fails, but not because of any commit, so the cause lies in the environment: "+why,
			"put right what the check needs, such as a service or a tool, then run COMMAND again", "run").WithKind(fault.Waiting)
	case culprit != nil:
		return rejectLanded(f, c.report, culprit, "sweep", "it broke "+owner.ID+", and was taken out again: "+why, c.checks...)
	}
	if err := f.Branch.Reopen(ctx, owner); err != nil {
		return err
	}
	return rejectLanded(f, c.report, owner, "sweep", "its check has stopped passing since it landed: "+why)
}

// takeOut finds the commit since another that is to blame, if any is, and reverts its unit if it has one and that can be done.
func (r *run) takeOut(ctx context.Context, c recheck, since string) (commit string, reverted *work.Unit, _ error) {
	b := r.feature.Branch
	list, err := r.feature.Repo.Run(ctx, "rev-list", "--reverse", "--first-parent", since+".."+b.Tip())
	if err != nil {
		return "", nil, err
	}
	commit, err = c.blame(ctx, append([]string{since}, strings.Fields(list)...))
	i := slices.IndexFunc(b.Done(), func(u *work.Unit) bool { return slices.Contains(b.Commits(u), commit) })
	if err != nil || i < 0 {
		return commit, nil, err
	}
	u := b.Done()[i]
	if _, err = b.Revert(ctx, u, r.files); errors.Is(err, branch.ErrEntangled) {
		return commit, nil, nil
	}
	return commit, u, err
}

// rejectLanded costs a unit that had landed an attempt.
func rejectLanded(f *runstate.Feature, say progress.Func, u *work.Unit, stage, finding string, commands ...string) error {
	say.Say(u.ID, progress.Refused, finding)
	return f.Record(u, journal.Rejected(journal.Refusal{Stage: stage, Findings: []string{finding}, Commands: commands}))
}
