package executor

import (
	"context"
	"slices"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// ReadStatus reports on a feature without changing anything. The path is its folder or any of its files.
func ReadStatus(ctx context.Context, path string) (*Status, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	return f.status(ctx), nil
}

// ReadReport reports on a feature without changing or running anything.
func ReadReport(ctx context.Context, path string) (*Report, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	_, score, err := lint.Feature(f.source.Feature)
	if err != nil {
		return nil, err
	}
	return f.reports().whole(f.statuses(isRunning(f)), score.Q), nil
}

// ReadAttempts returns the attempts at one task, or at all if task is "".
func ReadAttempts(ctx context.Context, path, task string) ([]Attempt, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	if task != "" {
		u, err := f.plan.Unit(task)
		if err != nil {
			return nil, err
		}
		task = u.ID
	}
	return f.reports().attempts(task), nil
}

// ReadOutput returns the last lines of what a feature's latest run and its agents have said,
// whichever process runs it. They are for people to read, and have no fixed form.
func ReadOutput(ctx context.Context, path string) ([]string, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	return f.dir.Feed().Tail()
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
	f, u, err := openTask(ctx, path, task)
	if err != nil {
		return nil, err
	}
	d := &Detail{Report: f.reports().task(u, f.statusOf(u)), Attempts: f.reports().attempts(u.ID)}
	if d.Report.Commit == "" {
		return d, nil
	}
	commit, err := f.repo.Resolve(ctx, d.Report.Commit)
	if err != nil || commit == "" {
		return d, err
	}
	own, _ := approval.FilesOf(f.repo, f.source.Feature, f.key)
	d.Diff, err = brief.Diff(ctx, f.repo, commit+"^", commit, own.Paths)
	return d, err
}

func openTask(ctx context.Context, path, task string) (*feature, *work.Unit, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	u, err := f.plan.Unit(task)
	return f, u, err
}

// Brief is what an implementer is told, and how much of its context that takes.
type Brief struct {
	Task string `json:"task"`
	Text string `json:"text"`
	// Tokens estimates the brief, the files that it names and the agent's own overhead.
	Tokens int `json:"tokens"`
	Budget int `json:"budget"`
	// Trimmed says what was left out to meet the budget.
	Trimmed []string `json:"trimmed"`
	// TooLarge is set, and proposes a split, if the task is not to be dispatched.
	TooLarge string `json:"too_large,omitempty"`
}

// ReadBrief returns a task's brief, or that of the next ready task if task is "".
func ReadBrief(ctx context.Context, path, task string) (Brief, error) {
	f, err := open(ctx, path)
	if err == nil {
		err = checkApproved(ctx, f)
	}
	if err != nil {
		return Brief{}, err
	}
	if task == "" {
		statuses := f.statuses(isRunning(f))
		i := slices.IndexFunc(statuses, func(t TaskStatus) bool { return t.Ready })
		if i < 0 {
			return Brief{}, f.fault("no task is ready", "COMMAND says why", "status").WithKind(fault.Waiting)
		}
		task = statuses[i].ID
	}
	u, err := f.plan.Unit(task)
	if err != nil {
		return Brief{}, err
	}
	return previewBrief(ctx, f, u, Options{})
}

// Estimate is what a run would do.
type Estimate struct {
	Briefs []Brief `json:"briefs"`
	// Calls and Tokens hold if every task passes first time.
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// DryRun writes the brief of every open task. It starts no agent, runs no command and changes nothing.
func DryRun(ctx context.Context, path string, opts Options) (*Estimate, error) {
	f, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, f, opts)
	if err != nil {
		return nil, err
	}
	e, calls := &Estimate{Briefs: []Brief{}}, len(r.opts.roles())
	for i, t := range f.statuses(false) {
		if u := f.plan.Units[i]; !t.isSettled() && u.Kind == spec.CodeTask && (r.only == nil || u == r.only) {
			b, err := previewBrief(ctx, f, u, opts)
			if err != nil {
				return nil, err
			}
			e.Briefs, e.Calls, e.Tokens = append(e.Briefs, b), e.Calls+calls, e.Tokens+calls*b.Tokens
		}
	}
	return e, nil
}
