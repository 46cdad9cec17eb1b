package run

import (
	"context"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/check"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
)

// Verify is that of package executor.
func Verify(ctx context.Context, path, task string, opts Options) (*report.TaskReport, error) {
	opts.Task = task
	r, err := openTrusted(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	f := r.feature
	if !opts.agentFor(f.Source.Config, agent.SpecReview).IsSet() && opts.Reviews == nil {
		r.opts.Reviews = nil
	}
	if err := r.agents.choose(r.opts.taskReviews(), true); err != nil {
		return nil, err
	}
	if _, err := r.locked(ctx, func(ctx context.Context) error { return verify(ctx, r) }); err != nil {
		return nil, err
	}
	return new(report.Of(f).Task(r.only, f.StatusOf(r.only))), nil
}

func verify(ctx context.Context, r *run) (err error) {
	f, u := r.feature, r.only
	if err := checkCanStart(f, u); err != nil {
		return err
	}
	w, job := r.worker(1), r.job(u)
	job.MayMend = false
	// The branch cannot move under a user who has it checked out, so the work waits for accept.
	if w.opts.Pause, err = f.Repo.IsCheckedOut(ctx, f.Branch.Name()); err != nil {
		return err
	}
	if job.Tree, err = workingTreeOn(ctx, f.Repo, job.Base, r.files); err != nil {
		return err
	}
	tidy, err := workspace.Work{Tree: job.Tree}.Tidy(ctx, f.Repo, job.Base, u.Files, f.Secrets())
	if job.Tree = tidy.Tree; err != nil {
		return err
	} else if tidy.Problem != "" {
		return fault.New(tidy.Problem, "take it out, and verify again").WithKind(fault.Failed)
	}
	if f.Branch.IsDone(u) {
		why, err := check.StillHolds(ctx, f, w.runner.Gate, u, job.Tree)
		if why != "" {
			return fault.At(f.Source.Feature.Path, 0, u.ID+" is done, but the working tree no longer passes it:", "fix that, and verify again").With(why).WithKind(fault.Failed)
		}
		return err
	}
	w.runner.Reached = func(string, result.Checkpoint) error { return nil } // the work is safe in the working tree, and no run is to land it
	return w.attempt(ctx, u, fresh(f, u, job), func(o attempt.Outcome) error {
		if err := f.Record(u, journal.NotVerified(o.Findings)); err != nil {
			return err
		}
		return fault.At(f.Source.Feature.Path, 0, "the working tree does not pass "+u.ID+":", "fix that, and verify again").With(strings.Join(o.Findings, "\n")).WithKind(fault.Failed)
	})
}

// workingTreeOn lays what the user has changed since the approval over the tip. Where a task
// that has landed changed the same lines, the user's file stands, since it grew out of that work.
func workingTreeOn(ctx context.Context, repo *git.Repo, tip string, approved approval.Files) (string, error) {
	head, theirs, err := repo.WorkingTree(ctx)
	if err != nil {
		return "", err
	}
	commit, err := repo.Commit(ctx, theirs, "The working tree\n", false, head)
	if err != nil {
		return "", err
	}
	tree, _, err := carry(ctx, repo, commit, tip)
	if err != nil {
		return "", err
	}
	return repo.TakeFiles(ctx, tree, tip, approved.Paths) // the feature is still approved, so it differs by ticks at most
}
