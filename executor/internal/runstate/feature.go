// Package runstate is where a feature's run stands. It is the one place that reads the journal, the record and the branch's trailers together.
package runstate

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/workspace"
	"example.com/specvise/internal/text/secret"
	"example.com/specvise/spec"
)

// Feature is a feature, its approval and its progress, as one command sees them.
type Feature struct {
	Repo     *git.Repo
	Path     string // as the user named it
	Key      string // its path from the repository's root
	Revision string // where it is committed: HEAD, or the starting branch if the user has left that
	Source   *source.Bundle
	Plan     *work.Plan
	Guides   func() brief.Guides
	Secrets  func() secret.Set
	Implied  func() []string // the ids of the criteria that no task cites

	Dir     rundir.Dir
	Journal *journal.Journal
	Branch  *branch.Branch
	Pinned  string // see [branch.Setup]
}

// Open reads the feature that a path names, and all that is known of its run.
func Open(ctx context.Context, path string) (f *Feature, err error) {
	if f, err = locate(ctx, path); err != nil {
		return nil, err
	}
	if f.Journal, err = journal.Open(f.Dir.Journal()); err != nil {
		return nil, err
	}
	if f.Revision, err = f.currentRevision(ctx); err != nil {
		return nil, err
	}
	if f.Source, err = f.load(ctx, f.Revision); err != nil {
		return nil, err
	}
	if f.Plan, err = PlanOf(f.Source); err != nil {
		return nil, err
	}
	f.Guides = sync.OnceValue(func() brief.Guides { return brief.ReadGuides(ctx, f.Repo, f.Revision) })
	f.Secrets = sync.OnceValue(func() secret.Set {
		return workspace.FindSecrets(context.WithoutCancel(ctx), f.Repo, f.Source.Config.Copy)
	})
	f.Implied = sync.OnceValue(func() []string {
		implied, _ := f.Plan.Uncited()
		return work.IDs(implied)
	})
	return f, f.OpenBranch(ctx)
}

func locate(ctx context.Context, path string) (*Feature, error) {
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
	f := &Feature{Repo: repo, Path: path, Key: key, Dir: rundir.For(repo, layout.Name(), key)}
	if missing != nil && !rundir.Exists(string(f.Dir)) {
		return nil, missing
	}
	return f, nil
}

// currentRevision returns where the feature is to be read from.
func (f *Feature) currentRevision(ctx context.Context) (string, error) {
	run := f.Journal.Totals().Run
	current, err := f.Repo.Branch(ctx)
	if err != nil || run == nil || run.From == "" || run.From == current {
		return "HEAD", err
	}
	// Once either branch is gone, the run is over and the checkout counts again.
	for _, name := range []string{run.From, run.Branch} {
		if commit, err := f.Repo.Resolve(ctx, "refs/heads/"+name); err != nil || commit == "" {
			return "HEAD", err
		}
	}
	return "refs/heads/" + run.From, nil
}

func (f *Feature) load(ctx context.Context, revision string) (*source.Bundle, error) {
	if revision == "HEAD" {
		return source.FromDisk(f.Path)
	}
	return source.FromCommit(ctx, f.Repo, revision, f.Path, f.Key)
}

// PlanOf takes the approved units. Where there are none, or they no longer fit the task list,
// it forms those that an approval would, so that there is still a status to show.
func PlanOf(s *source.Bundle) (*work.Plan, error) {
	if err := work.CheckHasTasks(s.Feature); err != nil {
		return nil, err
	}
	if s.Lock != nil {
		if plan, err := s.Lock.Plan(s.Feature); err == nil {
			return plan, nil
		}
	}
	g := s.Config.Grouping(s.Feature.TaskList.Dialect != spec.Native)
	return work.NewPlan(s.Feature, work.Group(s.Feature, g, s.Config.LimitsOf(g), false), nil)
}

// OpenBranch reads what has landed.
func (f *Feature) OpenBranch(ctx context.Context) (err error) {
	setup := branch.Setup{Repo: f.Repo, Plan: f.Plan, Journal: f.Journal, Key: f.Key, Revision: f.Revision, Pinned: f.Pinned}
	setup.Subject = f.Source.Config.Commit.Subject
	path := approval.RecordPath(f.Source.Feature.Layout)
	if setup.Merged, err = record.Parse(path, f.Source.Record); err != nil {
		return err
	}
	if setup.RecordPath, err = f.Repo.Relative(path); err != nil {
		return err
	}
	for _, t := range f.Source.Feature.Tasks {
		if lock := f.Source.Lock; lock == nil && t.Done || lock != nil && slices.Contains(lock.Done, t.ID) {
			setup.Ticked = append(setup.Ticked, t.ID)
		}
	}
	f.Branch, err = branch.Open(ctx, setup)
	return err
}

// History returns a unit's. It is this machine's, with what the record adds of work that was done elsewhere.
func (f *Feature) History(u *work.Unit) journal.History {
	return f.Journal.History(u.ID, u.Hash).With(f.Branch.Landed(u), f.Branch.Notes(u).Open, u.Hash)
}

// Record appends an event about a unit to the journal.
func (f *Feature) Record(u *work.Unit, e journal.Event) error {
	return f.Journal.Append(e.For(u.ID, u.Hash))
}

// Statuses returns where each unit stands. They line up with the plan's units.
func (f *Feature) Statuses(running bool) []state.Task {
	// Deleting the branch starts the run over.
	isForgotten := f.Branch.Tip() == "" && f.Journal.Totals().Run != nil
	facts := make([]state.Facts, len(f.Plan.Units))
	for i, u := range f.Plan.Units {
		facts[i].Unit = u
		facts[i].OnBranch, facts[i].Evidence = f.Branch.Progress(u)
		if facts[i].OnBranch == state.Done {
			continue
		}
		if facts[i].IsTicked = f.Branch.IsTickedByHand(u); !isForgotten {
			facts[i].History = f.History(u)
		}
	}
	return state.Of(facts, running)
}

// StatusOf returns where one unit stands.
func (f *Feature) StatusOf(u *work.Unit) state.Task {
	return f.Statuses(f.IsRunning())[slices.Index(f.Plan.Units, u)]
}

// OpenTask is [Open], and finds the unit that holds a task.
func OpenTask(ctx context.Context, path, task string) (*Feature, *work.Unit, error) {
	f, err := Open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	u, err := f.Plan.Unit(task)
	return f, u, err
}

// IsRunning asks the operating system, which frees the lock however its process ends.
func (f *Feature) IsRunning() bool {
	if f.Journal.Totals().Process == nil {
		return false
	}
	probe := flock.New(f.Dir.Lock())
	free, err := probe.TryRLock()
	_ = probe.Unlock()
	return err == nil && !free
}

// Witnesses are those of all the tasks that are done.
func (f *Feature) Witnesses() (all []result.Witness) {
	for _, u := range f.Branch.Done() {
		if known := f.History(u).Result; known != nil {
			all = append(all, known.Witnesses...)
		}
	}
	return all
}
