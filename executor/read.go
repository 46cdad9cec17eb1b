package executor

import (
	"context"
	"slices"

	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/run"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/lint"
)

// ReadStatus reports on a feature without changing anything. The path is its folder or any of its files.
func ReadStatus(ctx context.Context, path string) (*Status, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return report.Of(f).Status(ctx), nil
}

// ReadReport reports on a feature without changing or running anything.
func ReadReport(ctx context.Context, path string) (*Report, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	_, score, err := lint.Feature(f.Source.Feature)
	if err != nil {
		return nil, err
	}
	return report.Of(f).Whole(f.Statuses(f.IsRunning()), score.Q), nil
}

// ReadAttempts returns the attempts at one task, or at all if task is "".
func ReadAttempts(ctx context.Context, path, task string) ([]Attempt, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	if task != "" {
		u, err := f.Plan.Unit(task)
		if err != nil {
			return nil, err
		}
		task = u.ID
	}
	return report.Of(f).Attempts(task), nil
}

// ReadOutput returns the last lines of what a feature's latest run and its agents have said,
// whichever process runs it. They are for people to read, and have no fixed form.
func ReadOutput(ctx context.Context, path string) ([]string, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return f.Dir.Feed().Tail()
}

// Detail is all that is known of one task.
type Detail struct {
	Report   TaskReport
	Attempts []Attempt
	// Diff is its latest work, landed or not, with huge and generated files only named.
	Diff string
}

// ReadDetail reports on one task without changing anything.
func ReadDetail(ctx context.Context, path, task string) (*Detail, error) {
	f, u, err := runstate.OpenTask(ctx, path, task)
	if err != nil {
		return nil, err
	}
	d := &Detail{Report: report.Of(f).Task(u, f.StatusOf(u)), Attempts: report.Of(f).Attempts(u.ID)}
	if d.Report.Commit == "" {
		return d, nil
	}
	commit, err := f.Repo.Resolve(ctx, d.Report.Commit)
	if err != nil || commit == "" {
		return d, err
	}
	own, _ := approval.FilesOf(f.Repo, f.Source.Feature, f.Key)
	d.Diff, err = brief.Diff(ctx, f.Repo, commit+"^", commit, own.Paths)
	return d, err
}

// ReadBrief returns a task's brief, or that of the next ready task if task is "".
func ReadBrief(ctx context.Context, path, task string) (Brief, error) {
	f, err := runstate.Open(ctx, path)
	if err == nil {
		err = f.CheckApproved(ctx)
	}
	if err != nil {
		return Brief{}, err
	}
	if task == "" {
		statuses := f.Statuses(f.IsRunning())
		i := slices.IndexFunc(statuses, func(t TaskStatus) bool { return t.Ready })
		if i < 0 {
			return Brief{}, f.Fault("no task is ready", "COMMAND says why", "status").WithKind(fault.Waiting)
		}
		task = statuses[i].ID
	}
	u, err := f.Plan.Unit(task)
	if err != nil {
		return Brief{}, err
	}
	return run.PreviewBrief(ctx, f, u, Options{})
}
