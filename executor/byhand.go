package executor

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/suggest"
)

// ReadBrief returns a task's brief, or that of the next ready task if task is "".
func ReadBrief(ctx context.Context, path, task string) (Brief, error) {
	s, err := open(ctx, path)
	if err != nil {
		return Brief{}, err
	}
	if err := s.checkApproval(ctx); err != nil {
		return Brief{}, err
	}
	if task == "" {
		statuses := s.taskStatuses(s.isRunning())
		i := slices.IndexFunc(statuses, func(t TaskStatus) bool { return t.Ready })
		if i < 0 {
			return Brief{}, fault.At(s.feature.Path, 0, "no task is ready", "`specvise status "+suggest.ShellWord(path)+"` says why").WithKind(fault.Waiting)
		}
		task = statuses[i].ID
	}
	u, err := s.plan.Unit(task)
	if err != nil {
		return Brief{}, err
	}
	return s.briefFor(ctx, u, cmp.Or(s.currentTip(), s.revision), false, s.windowOf(Options{}))
}

// Verify puts the user's working tree through the gate as an attempt at one task, and lands it on
// the run's branch if it passes. It is reviewed only if an agent is named in the options or the
// config. A refusal is an error with the findings, and costs no attempt.
func Verify(ctx context.Context, path, task string, opts Options) (*TaskReport, error) {
	opts.Task = task
	r, err := prepare(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	if !r.choiceFor(agent.SpecReview, opts).IsSet() && opts.Reviews == nil {
		r.opts.Reviews = nil
	}
	if err := r.chooseAgents(r.opts.roles()[1:], true); err != nil {
		return nil, err
	}
	if _, err := r.hold(ctx, r.verify); err != nil {
		return nil, err
	}
	report := r.taskReport(r.only, r.statusOf(r.only))
	return &report, nil
}

func (r *run) verify(ctx context.Context) error {
	if err := r.checkOnly(); err != nil || r.statusOf(r.only).Status == Done {
		return err
	}
	// The branch cannot move under a user who has it checked out, so the work waits for accept.
	out, err := r.repo.IsCheckedOut(ctx, r.journal.Run().Branch)
	if err != nil {
		return err
	}
	a := r.newAttempt(r.newDesk(1), r.only)
	r.opts.Pause, a.byHand = out, true
	if err := a.make(ctx, (*attempt).takeRed, (*attempt).consultOracle, (*attempt).takeWorkingTree, (*attempt).pass, (*attempt).review); err != nil || a.refusal == nil {
		return err
	}
	return fault.At(r.feature.Path, 0, "the working tree does not pass "+r.only.ID+":", "fix that, and verify again").With(strings.Join(a.refusal.Findings, "\n")).WithKind(fault.Failed)
}

// takeWorkingTree lays what the user has changed since the approval over the tip. Where a task
// that has landed changed the same lines, the user's file stands, since it grew out of that work.
func (a *attempt) takeWorkingTree(ctx context.Context) error {
	head, err := a.repo.Resolve(ctx, "HEAD")
	if err != nil {
		return err
	}
	theirs, err := a.repo.WorkingTree(ctx, head)
	if err != nil {
		return err
	}
	commit, err := a.repo.Commit(ctx, theirs, "The working tree\n", false, head)
	if err != nil {
		return err
	}
	tree, conflicts, err := a.repo.Merge(ctx, a.base, commit)
	if err != nil {
		return err
	}
	files := map[string]git.Entry{}
	if len(conflicts) > 0 {
		if files, err = a.repo.Files(ctx, theirs, conflicts...); err != nil {
			return err
		}
	}
	// The pin has shown that the feature differs by ticks at most.
	paths, _ := a.pinnedPaths()
	pinned, err := a.repo.Files(ctx, a.base, paths...)
	if err != nil {
		return err
	}
	maps.Copy(files, pinned)
	a.tree, err = a.repo.Edit(ctx, tree, files)
	return err
}
