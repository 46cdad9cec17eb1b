package run

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/resultfile"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// NextTasks is that of package executor.
func NextTasks(ctx context.Context, path string) ([]string, error) {
	const mostJobs = 256 // in a matrix of GitHub's
	f, err := runstate.Open(ctx, path)
	if err == nil {
		err = f.CheckApproved(ctx)
	}
	if err != nil {
		return nil, err
	}
	taken, s := []*work.Unit{}, scheduler{feature: f}
	for u := s.next(taken); u != nil && len(taken) < mostJobs; u = s.next(taken) {
		taken = append(taken, u)
	}
	return work.UnitIDs(taken), nil
}

// BuildTask is that of package executor.
func BuildTask(ctx context.Context, path, task, file string, opts Options) error {
	f, u, err := runstate.OpenTask(ctx, path, task)
	if err != nil {
		return err
	}
	if err := f.CheckApproved(ctx); err != nil {
		return err
	}
	if t := f.StatusOf(u); !t.Ready {
		return f.Fault(u.ID+" is not ready: it is "+string(t.Status), "COMMAND lists those that are", "dispatch next").WithKind(fault.Waiting)
	}
	if err := setApart(ctx, f, u); err != nil {
		return err
	}
	opts.Task, opts.Pause, opts.Decide = u.ID, true, nil
	r, err := newTrustedRun(ctx, f, opts)
	if err == nil {
		err = r.agents.choose(r.opts.roles(), true)
	}
	if err != nil {
		return err
	}
	_, err = r.locked(ctx, func(ctx context.Context) error {
		stop := buildAlone(ctx, r, u)
		p, err := resultOf(context.WithoutCancel(ctx), f, u)
		if err == nil {
			err = p.Save(file)
		}
		if err == nil { // the file holds the work now
			err = f.Repo.DeleteRefs(context.WithoutCancel(ctx), []string{resultRef(f), f.Dir.WorkRef(u.ID)})
		}
		if err != nil || stop != nil || p.Ending == resultfile.Passed {
			return cmp.Or(err, stop)
		}
		refusal := fault.At(file, 0, u.ID+" did not pass, and the file says why", "land the file all the same, so that the branch knows")
		if p.Ending == resultfile.Failed {
			return refusal.WithKind(fault.Failed)
		}
		return refusal.WithKind(fault.Waiting)
	})
	return err
}

// setApart gives the building of a unit a journal and a lock of its own, and a branch that exists only in memory.
// The same job finds the same journal again, and so resumes.
func setApart(ctx context.Context, f *runstate.Feature, u *work.Unit) (err error) {
	if f.Pinned, err = f.Repo.Resolve(ctx, cmp.Or(f.Branch.Tip(), f.Revision)); err != nil {
		return err
	}
	h := f.History(u)
	job := work.Hash(slices.Concat([]string{f.Key, u.Hash, string(f.Source.Lock.Bytes())}, f.Branch.Notes(u).Received, h.Guidance)...)
	f.Dir = rundir.Dir(filepath.Join(string(f.Dir), "dispatch", git.SafeName(u.ID)+"-"+job[:12]))
	f.Journal, err = journal.Open(f.Dir.Journal())
	return err
}

func buildAlone(ctx context.Context, r *run, u *work.Unit) (err error) {
	w := r.worker(1)
	if r.feature.StatusOf(u).Ready {
		err = preflight(ctx, r.feature, w.runner)
	}
	for err == nil && r.feature.StatusOf(u).Ready {
		err = w.step(ctx, u)
	}
	return err
}

func resultOf(ctx context.Context, f *runstate.Feature, u *work.Unit) (resultfile.File, error) {
	h := f.History(u)
	id, spent := f.Journal.Spent()
	p := resultfile.File{
		Feature: f.Key, Approval: approvalHash(f), Task: u.ID, Run: id, Spent: spent[u.ID],
		Ending: resultfile.Stopped, Evidence: result.NoEvidence, Findings: h.Findings, Base: f.Branch.Tip(), Commit: h.BuildOn,
	}
	if h.Finished != nil {
		p.Commit, p.Said = h.Finished.Commit, h.Finished.Reached
	}
	switch paused := h.Paused(); {
	case paused != nil:
		p.Ending, p.Evidence, p.Findings, p.Base, p.Commit = resultfile.Passed, paused.Result.Evidence, nil, paused.Base, paused.Commit
		p.IsConfined = paused.Result.IsConfined
		p.NeededNoAgent = len(paused.Result.Files) == 0 && p.Said.SpecReview == nil
		if oracle := h.Baseline.Oracle; oracle != nil {
			p.Said.Claims = slices.Concat(oracle.Claims, p.Said.Claims)
		}
	case h.Failed:
		p.Ending = resultfile.Failed
	case h.Wait != nil && h.Wait.Obstacle != "":
		p.Ending, p.Findings = resultfile.Waiting, []string{h.Wait.Obstacle}
	case h.Wait != nil:
		p.Ending, p.Questions = resultfile.Waiting, h.Wait.Questions
	}
	if p.Commit != "" {
		p.Commit, _ = f.Repo.Resolve(ctx, p.Commit+"^{commit}") // an earlier job's work may not have come here
	}
	if p.Commit == "" {
		return p, nil
	}
	err := p.Pack(ctx, f.Repo, resultRef(f), f.Pinned, f.Revision)
	return p, err
}

func approvalHash(f *runstate.Feature) string { return work.Hash(string(f.Source.Lock.Bytes())) }

func resultRef(f *runstate.Feature) string { return f.Dir.Refs() + "/result" }
