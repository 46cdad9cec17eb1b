package executor

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
)

// run is one process's work on a feature's branch.
type run struct {
	*tenure
	opts     Options
	agents   map[agent.Role]chosenAgent
	holdout  *holdout
	only     *work.Unit
	pinned   func(path string) bool
	protect  []string
	approved string // the user's commit that the branch builds on
	sign     bool

	sinceSweep atomic.Int32 // tasks landed
	stopping   atomic.Bool
	reporting  sync.Mutex
	landing    sync.Mutex
	deciding   sync.Mutex
}

// Run builds a feature's open tasks, or resumes doing so, and returns where they then stand.
// Tasks that fail or wait for a person are in the status. An error means that the run itself had
// to stop; the status is then there too, unless the run never began.
func Run(ctx context.Context, path string, opts Options) (*Status, error) {
	r, err := prepare(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	if r.holdout, err = r.readHoldout(); err != nil {
		return nil, err
	}
	needsAgent := slices.ContainsFunc(r.taskStatuses(false), func(t TaskStatus) bool { return t.Status != Done && t.Status != Skipped })
	if err := r.chooseAgents(r.opts.roles(), needsAgent); err != nil {
		return nil, err
	}
	return r.hold(ctx, r.schedule)
}

// prepare opens a feature for work that runs its commands: approved, committed and trusted.
func prepare(ctx context.Context, path string, opts Options) (*run, error) {
	r, err := openRun(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return r, r.trusted(opts.Trust)
}

func openRun(ctx context.Context, path string, opts Options) (*run, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	return s.forRun(ctx, opts)
}

// forRun makes sure that the feature is approved and committed.
func (s *session) forRun(ctx context.Context, opts Options) (r *run, err error) {
	r = &run{tenure: &tenure{session: s}, protect: s.feature.Protected()}
	if r.opts, err = opts.withDefaults(s.config.Run); err != nil {
		return nil, err
	}
	if err := s.checkApproval(ctx); err != nil {
		return nil, err
	}
	if opts.Task != "" {
		if r.only, err = s.plan.Unit(opts.Task); err != nil {
			return nil, err
		}
	}
	if err := s.committed(ctx); err != nil {
		return nil, err
	}
	paths, err := s.pinnedPaths()
	if err != nil {
		return nil, err
	}
	r.pinned, r.sign = s.isPinned(paths), s.repo.Setting(ctx, "--bool", "commit.gpgSign") == "true"
	return r, nil
}

// hold takes the run lock, brings the branch up to the approval, and does some work on it.
func (r *run) hold(ctx context.Context, work func(context.Context) error) (*Status, error) {
	if err := r.take(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := r.untilStopped(ctx)
	defer cancel()
	err := r.ensureBranch(ctx)
	if err == nil {
		err = r.followApproval(ctx)
	}
	if err == nil {
		err = work(ctx)
	}
	if err != nil && ctx.Err() == nil && r.holdout == nil { // an error could name the holdout
		r.feed.add(Event{Step: StepFailed, Text: "stopped: " + err.Error()})
	}
	r.release()
	status, statusErr := r.status(context.WithoutCancel(ctx))
	// A signal reaches git too, whose failure may then be seen first.
	return status, firstError(ctx.Err(), firstError(err, statusErr))
}

// preflight tries all that a task will need, before any agent is paid for.
func (r *run) preflight(ctx context.Context, d *desk) error {
	tip := r.currentTip()
	r.reportf("", StepPrepare, "building on %s", r.journal.Run().Branch)
	if asOf, stale := budget.IsStale(time.Now()); stale && len(r.config.Windows) == 0 {
		r.reportf("", StepWarning, "the built-in context sizes date from %s; set `windows` in the config, or upgrade", asOf.Format(time.DateOnly))
	}
	if out, err := r.repo.IsCheckedOut(ctx, r.journal.Run().Branch); err != nil || out {
		return firstError(err, r.checkedOut(r.journal.Run().Branch))
	}
	if _, err := r.repo.Commit(ctx, tip+"^{tree}", "Try the committer's identity and signing\n", r.sign, tip); err != nil {
		return fault.New("commits cannot be made here: "+err.Error(), "check user.name, user.email and your signing setup with `git commit`")
	}
	if err := d.agents.checkout(ctx, tip, tip); err != nil {
		return err
	}
	checks, err := d.gate.Run(ctx, tip, tip, r.config.Keep...)
	for _, c := range checks {
		const notFound = 127
		if c.Status == notFound {
			return fault.At(r.config.Path(), 0, "a keep command cannot be run: "+c.Explain(), "install what it needs, or add a setup command")
		}
		if c.Status != 0 {
			r.reportf("", StepWarning, "`%s` is red before the run; a task is blamed only for what it breaks", c.Command)
		}
	}
	return err
}

// CheckReady returns the error with which [Run] would refuse to begin, short of choosing an agent.
func CheckReady(ctx context.Context, path string) error {
	_, err := prepare(ctx, path, Options{})
	return err
}
