package executor

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"example.com/specvise/executor/internal/parcel"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// NextTasks lists the ready tasks that may be built side by side, on any machines.
func NextTasks(ctx context.Context, path string) ([]string, error) {
	const mostJobs = 256 // in a matrix of GitHub's
	f, err := open(ctx, path)
	if err == nil {
		err = checkApproved(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	ids, taken, s := []string{}, map[*work.Unit]bool{}, scheduler{feature: f}
	for u := s.next(taken); u != nil && len(ids) < mostJobs; u = s.next(taken) {
		ids, taken[u] = append(ids, u.ID), true
	}
	return ids, nil
}

// BuildTask builds, gates and reviews one ready task, and writes what came of that to a result file for [LandResults].
// It moves no branch. The file is written even if the task fails or the build is stopped, and an error then says so.
func BuildTask(ctx context.Context, path, task, file string, opts Options) error {
	f, u, err := openTask(ctx, path, task)
	if err != nil {
		return err
	}
	if err := checkApproved(ctx, f); err != nil {
		return err
	}
	if t := f.statusOf(u); !t.Ready {
		return f.fault(u.ID+" is not ready: it is "+string(t.Status), "COMMAND lists those that are", "dispatch next").WithKind(fault.Waiting)
	}
	if err := f.setApart(ctx, u); err != nil {
		return err
	}
	opts.Task, opts.Pause, opts.Decide = u.ID, true, nil
	r, err := newRun(ctx, f, opts)
	if err == nil {
		err = r.prepareToExecute(ctx)
	}
	if err == nil {
		err = r.agents.choose(r.opts.roles(), true)
	}
	if err != nil {
		return err
	}
	_, err = r.locked(ctx, func(ctx context.Context) error {
		stop := buildAlone(ctx, r, u)
		p, err := parcelOf(context.WithoutCancel(ctx), f, u)
		if err == nil {
			err = p.Save(file)
		}
		if err != nil || stop != nil || p.Ending == parcel.Passed {
			return cmp.Or(err, stop)
		}
		return fault.At(file, 0, u.ID+" did not pass, and the file says why", "land the file all the same, so that the branch knows").WithKind(kindOf(p.Ending))
	})
	return err
}

func kindOf(e parcel.Ending) fault.Kind {
	if e == parcel.Failed {
		return fault.Failed
	}
	return fault.Waiting
}

// setApart gives the building of a unit a journal and a lock of its own, and a branch that exists only in memory.
// The same job finds the same journal again, and so resumes.
func (f *feature) setApart(ctx context.Context, u *work.Unit) (err error) {
	if f.pinned, err = f.repo.Resolve(ctx, cmp.Or(f.branch.Tip(), f.revision)); err != nil {
		return err
	}
	h := f.history(u)
	job := work.Hash(slices.Concat([]string{f.key, u.Hash, string(f.source.Lock.Bytes())}, f.branch.Notes(u).Received, h.Guidance)...)
	f.dir = rundir.Dir(filepath.Join(string(f.dir), "dispatch", git.SafeName(u.ID)+"-"+job[:12]))
	f.journal, err = journal.Open(f.dir.Journal())
	return err
}

func buildAlone(ctx context.Context, r *run, u *work.Unit) (err error) {
	w := r.worker(1)
	if r.feature.statusOf(u).Ready {
		err = preflight(ctx, r.feature, w.runner)
	}
	for err == nil && r.feature.statusOf(u).Ready {
		err = w.step(ctx, u)
	}
	return err
}

func parcelOf(ctx context.Context, f *feature, u *work.Unit) (parcel.Parcel, error) {
	h := f.history(u)
	id, spent := f.journal.Spent()
	p := parcel.Parcel{
		Feature: f.key, Approval: f.approvalHash(), Task: u.ID, Run: id, Spent: spent[u.ID],
		Ending: parcel.Stopped, Evidence: result.NoEvidence, Findings: h.Findings, Base: f.branch.Tip(), Commit: h.BuildOn,
	}
	if h.Finished != nil {
		p.Commit, p.Said = h.Finished.Commit, h.Finished.Reached
	}
	switch paused := h.Paused(); {
	case paused != nil:
		p.Ending, p.Evidence, p.Findings, p.Base, p.Commit = parcel.Passed, paused.Result.Evidence, nil, paused.Base, paused.Commit
		p.IsConfined = paused.Result.IsConfined
		p.NeededNoAgent = len(paused.Result.Files) == 0 && p.Said.SpecReview == nil
		if oracle := h.Baseline.Oracle; oracle != nil {
			p.Said.Claims = slices.Concat(oracle.Claims, p.Said.Claims)
		}
	case h.Failed:
		p.Ending = parcel.Failed
	case h.Wait != nil && h.Wait.Obstacle != "":
		p.Ending, p.Findings = parcel.Waiting, []string{h.Wait.Obstacle}
	case h.Wait != nil:
		p.Ending, p.Questions = parcel.Waiting, h.Wait.Questions
	}
	if p.Commit != "" {
		p.Commit, _ = f.repo.Resolve(ctx, p.Commit+"^{commit}") // an earlier job's work may not have come here
	}
	if p.Commit == "" {
		return p, nil
	}
	ref := f.dir.Refs() + "/result"
	err := p.Pack(ctx, f.repo, ref, f.pinned, f.revision)
	return p, cmp.Or(err, f.repo.DeleteRefs(ctx, []string{ref, f.dir.WorkRef(u.ID)})) // the file holds the work now
}

func (f *feature) approvalHash() string { return work.Hash(string(f.source.Lock.Bytes())) }
