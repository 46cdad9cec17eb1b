package executor

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// feature is a feature, its approval and its progress, as one command sees them.
type feature struct {
	repo     *git.Repo
	path     string // as the user named it
	key      string // its path from the repository's root
	revision string // where it is committed: HEAD, or the starting branch if the user has left that
	source   *source.Bundle
	plan     *work.Plan
	guides   func() brief.Guides
	implied  func() []string // the ids of the criteria that no task cites

	dir     rundir.Dir
	journal *journal.Journal
	branch  *branch.Branch
	pinned  string // see [branch.Setup]
}

func open(ctx context.Context, path string) (f *feature, err error) {
	if f, err = locate(ctx, path); err != nil {
		return nil, err
	}
	if f.journal, err = journal.Open(f.dir.Journal()); err != nil {
		return nil, err
	}
	if f.revision, err = f.currentRevision(ctx); err != nil {
		return nil, err
	}
	if f.source, err = f.load(ctx, f.revision); err != nil {
		return nil, err
	}
	if f.plan, err = planOf(f.source); err != nil {
		return nil, err
	}
	f.guides = sync.OnceValue(func() brief.Guides { return brief.ReadGuides(ctx, f.repo, f.revision) })
	f.implied = sync.OnceValue(func() []string {
		implied, _ := f.plan.Uncited()
		return work.IDs(implied)
	})
	return f, f.openBranch(ctx)
}

func locate(ctx context.Context, path string) (*feature, error) {
	var loader spec.Loader
	layout, missing := loader.Locate(path)
	if missing != nil { // it may exist only on the branch that its run started from
		layout.Path = filepath.Clean(path)
	}
	repo, err := git.Open(ctx, source.ExistingFolder(path))
	if err != nil {
		return nil, cmp.Or(missing, err)
	}
	key, err := repo.Relative(layout.Path)
	if err != nil {
		return nil, cmp.Or(missing, err)
	}
	f := &feature{repo: repo, path: path, key: key, dir: rundir.For(repo, layout.Name(), key)}
	if missing == nil {
		return f, nil
	}
	dir, found := rundir.Find(repo, key)
	if !found {
		return nil, missing
	}
	f.dir = dir
	return f, nil
}

// currentRevision returns where the feature is to be read from.
func (f *feature) currentRevision(ctx context.Context) (string, error) {
	run := f.journal.Totals().Run
	current, err := f.repo.Branch(ctx)
	if err != nil || run == nil || run.From == "" || run.From == current {
		return "HEAD", err
	}
	// Once either branch is gone, the run is over and the checkout counts again.
	for _, name := range []string{run.From, run.Branch} {
		if commit, err := f.repo.Resolve(ctx, "refs/heads/"+name); err != nil || commit == "" {
			return "HEAD", err
		}
	}
	return "refs/heads/" + run.From, nil
}

func (f *feature) load(ctx context.Context, revision string) (*source.Bundle, error) {
	if revision == "HEAD" {
		return source.FromDisk(f.path)
	}
	return source.FromCommit(ctx, f.repo, revision, f.path, f.key)
}

// planOf takes the approved units. Where there are none, or they no longer fit the task list,
// it forms those that an approval would, so that there is still a status to show.
func planOf(s *source.Bundle) (*work.Plan, error) {
	if err := work.CheckHasTasks(s.Feature); err != nil {
		return nil, err
	}
	if s.Lock != nil {
		if plan, err := s.Lock.Plan(s.Feature); err == nil {
			return plan, nil
		}
	}
	return work.NewPlan(s.Feature, work.Group(s.Feature, s.Config.LimitsOf(s.Config.Granularity), false), nil)
}

func (f *feature) openBranch(ctx context.Context) (err error) {
	setup := branch.Setup{Repo: f.repo, Plan: f.plan, Journal: f.journal, Key: f.key, Revision: f.revision, Pinned: f.pinned}
	path := approval.RecordPath(f.source.Feature.Layout)
	if setup.Merged, err = record.Parse(path, f.source.Record); err != nil {
		return err
	}
	if setup.RecordPath, err = f.repo.Relative(path); err != nil {
		return err
	}
	for _, t := range f.source.Feature.Tasks {
		if lock := f.source.Lock; lock == nil && t.Done || lock != nil && slices.Contains(lock.Done, t.ID) {
			setup.Ticked = append(setup.Ticked, t.ID)
		}
	}
	f.branch, err = branch.Open(ctx, setup)
	return err
}

// history is this machine's, with what the record adds of work that was done elsewhere.
func (f *feature) history(u *work.Unit) journal.History {
	return f.journal.History(u.ID, u.Hash).With(f.branch.Landed(u), f.branch.Notes(u).Open, u.Hash)
}

func (f *feature) record(u *work.Unit, e journal.Event) error {
	return f.journal.Append(e.For(u.ID, u.Hash))
}

// statuses line up with the plan's units.
func (f *feature) statuses(running bool) []TaskStatus {
	// Deleting the branch starts the run over.
	isForgotten := f.branch.Tip() == "" && f.journal.Totals().Run != nil
	facts := make([]state.Facts, len(f.plan.Units))
	for i, u := range f.plan.Units {
		facts[i].Unit = u
		facts[i].OnBranch, facts[i].Evidence = f.branch.Progress(u)
		if facts[i].OnBranch == state.Done {
			continue
		}
		if facts[i].IsTicked = f.branch.IsTickedByHand(u); !isForgotten {
			facts[i].History = f.history(u)
		}
	}
	statuses := make([]TaskStatus, len(facts))
	for i, t := range state.Of(facts, running) {
		statuses[i] = taskStatus(t)
	}
	return statuses
}

func (f *feature) statusOf(u *work.Unit) TaskStatus {
	return f.statuses(isRunning(f))[slices.Index(f.plan.Units, u)]
}

func (f *feature) status(ctx context.Context) *Status {
	s := &Status{Branch: f.branch.Name(), Approval: "approved", Running: isRunning(f), Holdout: f.reports().holdout(), Missing: f.reports().missingIDs()}
	s.Tasks = f.statuses(s.Running)
	if lock := f.source.Lock; lock == nil {
		s.Approval = "missing"
	} else if lock.Difference(ctx, f.source.Feature, f.source.Config) != "" {
		s.Approval = "changed"
	}
	s.Mergeable, s.Remote = f.branch.IsMergeable(ctx), f.branch.Remote()
	return s
}

func (f *feature) reports() reports { return reports{f.plan, f.history, f.journal, f.branch, f.dir} }
