package run

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/spec"
)

// job gathers what the next attempt at a unit needs to know of the run so far.
func (r *run) job(u *work.Unit) attempt.Job {
	f := r.feature
	h, done := f.History(u), f.Branch.Done() // others may land meanwhile, whose checks do not hold on its base
	job := attempt.Job{
		Unit: u, Number: h.Attempts + 1, Base: f.Branch.Tip(), BuildOn: h.BuildOn, Approved: approvedTests(f, r.approvedTests), ApprovedFiles: r.files,
		Baseline: h.Baseline, Said: h.Said, RedEarlier: map[string]gate.Outcome{}, Briefing: briefingFor(f, u, r.opts),
		Oracle: r.opts.Oracle, Frozen: frozenFiles(f), Reviews: r.opts.taskReviews(), MayMend: true, Window: r.opts.windowOf(f.Source.Config, agent.SpecReview),
	}
	job.Keeps = func(changed []string) []string { return keepsFor(f, u, done, changed) }
	if h.Failures == 0 && len(h.Guidance) == 0 {
		job.Stale = f.Branch.Stale(u)
	}
	if n := len(h.Refusals); n > 0 && len(h.Guidance) == 0 {
		if last := h.Refusals[n-1]; last.BuildOn != "" && last.Result != nil {
			job.Ruled = last.Result.Criteria
		}
	}
	job.Discarded, job.IsTicked = h.Discarded, f.Branch.IsTickedByHand(u) && h.Failures == 0
	job.Witnesses = slices.DeleteFunc(f.Witnesses(), func(w result.Witness) bool {
		return !slices.ContainsFunc(u.Due, func(c work.Criterion) bool { return slices.Contains(w.Covers, c.ID) })
	})
	job.Reopened = len(f.Branch.Commits(u)) > 0
	if job.Reopened { // its tests pass on the old code by now
		job.Witnesses = append(job.Witnesses, h.Landed...)
	}
	if stale := f.Branch.Stale(u); stale != nil {
		job.Witnesses = append(job.Witnesses, stale.Witnesses...)
	}
	for _, c := range u.Due {
		for _, command := range c.Checks {
			if earlier := gate.Outcome(f.History(c.Opener).Baseline.Red[command]); earlier.IsRed() {
				job.RedEarlier[command] = earlier
			}
		}
	}
	return job
}

// approvedTests says which tests still stand as they are in a tree.
func approvedTests(f *runstate.Feature, tree string) gate.Approved {
	a := gate.Approved{Commit: tree, Free: frozenFiles(f)}
	for _, u := range f.Plan.Units {
		a.Free = append(a.Free, u.Unlock...)
	}
	return a
}

// frozenFiles are those that oracles wrote for any task.
func frozenFiles(f *runstate.Feature) (files []string) {
	for _, u := range f.Plan.Units {
		if oracle := f.History(u).Baseline.Oracle; oracle != nil {
			files = append(files, oracle.Files...)
		}
	}
	return files
}

func ownKeeps(f *runstate.Feature, u *work.Unit) []string {
	return slices.Concat(f.Source.Config.Keep, u.Keeps, f.History(u).Commands)
}

// keepsFor adds the checks of the done tasks that a unit needs, and of the latest few whose files it has changed.
// Those of further tasks wait for the next sweep.
func keepsFor(f *runstate.Feature, u *work.Unit, done []*work.Unit, changed []string) []string {
	const mostNeighbours = 5
	keeps, neighbours := ownKeeps(f, u), 0
	isChanged := func(file string) bool { return slices.Contains(changed, file) }
	for _, other := range slices.Backward(done) {
		if slices.Contains(u.Needs, other) {
			keeps = append(keeps, other.Checks()...)
		} else if known := f.History(other).Result; known != nil && neighbours < mostNeighbours && slices.ContainsFunc(known.Files, isChanged) {
			keeps, neighbours = append(keeps, other.Checks()...), neighbours+1
		}
	}
	return keeps
}

func briefingFor(f *runstate.Feature, u *work.Unit, opts Options) brief.Briefing {
	const mostWarnings = 5
	h, warnings := f.History(u), f.Journal.Totals().Warnings
	b := brief.Briefing{
		Path: f.Path, Window: opts.windowOf(f.Source.Config, agent.Implement), Keeps: slices.Concat(f.Source.Config.Build, ownKeeps(f, u)), Guide: f.Guides().Project, Architecture: f.Guides().Architecture,
		Warnings: warnings[max(len(warnings)-mostWarnings, 0):], Guidance: h.Guidance, Findings: h.Findings, Left: h.Left,
	}
	if h.Baseline.Oracle != nil {
		b.Frozen = h.Baseline.Oracle.Files
	}
	for _, done := range f.Branch.Done() {
		note := brief.Note{ID: done.ID, Title: done.Title, Needed: slices.Contains(u.Needs, done)}
		if known := f.History(done).Result; known != nil {
			note.Summary, note.Decisions, note.Files = known.Summary, known.Decisions, known.Files
		}
		b.Notes = append(b.Notes, note)
	}
	for _, other := range f.Plan.Units[slices.Index(f.Plan.Units, u)+1:] {
		if !f.Branch.IsDone(other) {
			for _, t := range other.Tasks {
				b.Later = append(b.Later, t.ID+" "+t.Title)
			}
		}
	}
	b.Suites = suitesAmong(distinct.Append(slices.Clone(f.Source.Config.Keep), u.Keeps...))
	b.Implied, b.Documents = f.Implied(), documentsOf(f.Source)
	if commits := f.Branch.Commits(u); len(commits) > 0 && f.Branch.Stale(u) != nil {
		b.LandedAs = commits[0]
	}
	for _, refusal := range h.Refusals {
		b.Refusals = distinct.Append(b.Refusals, slices.DeleteFunc(slices.Clone(refusal.Findings), func(string) bool { return !strings.HasSuffix(refusal.Stage, "-review") })...)
	}
	return b
}

// suitesAmong leaves out the commands that run no test.
func suitesAmong(keeps []string) []string {
	return slices.DeleteFunc(slices.Clone(keeps), toolchain.OnlyChecks)
}

func documentsOf(s *source.Bundle) (paths []string) {
	for _, doc := range s.Feature.Docs {
		if doc.Part != spec.TasksPart && rundir.Exists(doc.Path) {
			paths = append(paths, s.Config.Relative(doc.Path))
		}
	}
	return paths
}
