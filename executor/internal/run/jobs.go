package executor

import (
	"cmp"
	"context"
	"slices"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// job gathers what the next attempt at a unit needs to know of the run so far.
func (r *run) job(u *work.Unit) attempt.Job {
	f := r.feature
	h := f.history(u)
	job := attempt.Job{
		Task: u.ID, Number: h.Attempts + 1, Base: f.branch.Tip(), BuildOn: h.BuildOn, Approved: r.approvedTests, ApprovedFiles: r.files,
		Keeps: keepsFor(f, u), Baseline: h.Baseline, RedEarlier: map[string]gate.Outcome{}, Briefing: briefingFor(f, u, r.opts),
		Oracle: r.opts.Oracle, SpecReview: r.opts.has(agent.SpecReview), QualityReview: r.opts.has(agent.QualityReview),
	}
	job.Discarded, job.IsTicked = h.Discarded, f.branch.IsTickedByHand(u) && h.Failures == 0
	job.Witnesses = slices.DeleteFunc(f.reports().witnesses(), func(w result.Witness) bool {
		return !slices.ContainsFunc(u.Due, func(c work.Criterion) bool { return slices.Contains(w.Covers, c.ID) })
	})
	job.Reopened = len(f.branch.Commits(u)) > 0
	if job.Reopened { // its tests pass on the old code by now
		job.Witnesses = append(job.Witnesses, h.Landed...)
	}
	for _, c := range u.Due {
		for _, command := range c.Checks {
			if earlier := gate.Outcome(f.history(c.Opener).Baseline.Red[command]); earlier.IsRed() {
				job.RedEarlier[command] = earlier
			}
		}
	}
	for _, other := range f.plan.Units {
		if oracle := f.history(other).Baseline.Oracle; oracle != nil {
			job.Frozen = append(job.Frozen, oracle.Files...)
		}
	}
	return job
}

// approvedTests says which tests still stand as they are in a tree.
func approvedTests(f *feature, tree string) gate.Approved {
	a := gate.Approved{Commit: tree}
	for _, u := range f.plan.Units {
		a.Free = append(a.Free, u.Unlock...)
		if oracle := f.history(u).Baseline.Oracle; oracle != nil {
			a.Free = append(a.Free, oracle.Files...)
		}
	}
	return a
}

func ownKeeps(f *feature, u *work.Unit) []string {
	return slices.Concat(f.source.Config.Keep, u.Keeps, f.history(u).Commands)
}

// keepsFor adds the checks of the done tasks that a unit needs, and of those whose files it may touch.
func keepsFor(f *feature, u *work.Unit) gate.Keeps {
	keeps := gate.Keeps{Always: ownKeeps(f, u)}
	for _, done := range slices.Backward(f.branch.Done()) {
		if slices.Contains(u.Needs, done) {
			keeps.Always = append(keeps.Always, done.Checks()...)
		} else if known := f.history(done).Result; known != nil {
			keeps.Neighbours = append(keeps.Neighbours, gate.Neighbour{Files: known.Files, Checks: done.Checks()})
		}
	}
	return keeps
}

func briefingFor(f *feature, u *work.Unit, opts Options) brief.Briefing {
	const mostWarnings = 5
	h, warnings := f.history(u), f.journal.Totals().Warnings
	b := brief.Briefing{
		Path: f.path, Window: opts.window(f.source.Config), Keeps: slices.Concat(f.source.Config.Build, ownKeeps(f, u)), Guide: f.guides().Project, Architecture: f.guides().Architecture,
		Warnings: warnings[max(len(warnings)-mostWarnings, 0):], Guidance: h.Guidance, Findings: h.Findings, Left: h.Left,
	}
	if h.Baseline.Oracle != nil {
		b.Frozen = h.Baseline.Oracle.Files
	}
	for _, done := range f.branch.Done() {
		note := brief.Note{ID: done.ID, Title: done.Title, Needed: slices.Contains(u.Needs, done)}
		if known := f.history(done).Result; known != nil {
			note.Summary, note.Decisions, note.Files = known.Summary, known.Decisions, known.Files
		}
		b.Notes = append(b.Notes, note)
	}
	for _, other := range f.plan.Units[slices.Index(f.plan.Units, u)+1:] {
		if !f.branch.IsDone(other) {
			for _, t := range other.Tasks {
				b.Later = append(b.Later, t.ID+" "+t.Title)
			}
		}
	}
	b.Suites = distinct.Append(slices.Clone(f.source.Config.Keep), u.Keeps...)
	b.Implied = f.implied()
	for _, doc := range f.source.Feature.Docs {
		if doc.Part == spec.CompanionPart {
			b.Companions = append(b.Companions, f.source.Config.Relative(doc.Path))
		}
	}
	return b
}

// previewBrief is the brief that a unit would get if it were started now.
func previewBrief(ctx context.Context, f *feature, u *work.Unit, opts Options) (Brief, error) {
	b, err := brief.Fit(ctx, f.repo, f.source.Feature, u, briefingFor(f, u, opts), cmp.Or(f.branch.Tip(), f.revision), false)
	return Brief{u.ID, b.Text, b.Tokens, b.Budget, b.Trimmed, b.TooLarge}, err
}
