package run

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/spec"
)

// job gathers what the next attempt at a unit needs to know of the run so far.
func (r *run) job(u *work.Unit) attempt.Job {
	f := r.feature
	h := f.History(u)
	job := attempt.Job{
		Task: u.ID, Number: h.Attempts + 1, Base: f.Branch.Tip(), BuildOn: h.BuildOn, Approved: approvedTests(f, r.approvedTests), ApprovedFiles: r.files,
		Keeps: keepsFor(f, u), Baseline: h.Baseline, RedEarlier: map[string]gate.Outcome{}, Briefing: briefingFor(f, u, r.opts),
		Oracle: r.opts.Oracle, Reviews: r.opts.taskReviews(), MayMend: true, Window: r.opts.windowOf(f.Source.Config, agent.SpecReview),
	}
	if h.Failures == 0 && len(h.Guidance) == 0 {
		job.Stale = f.Branch.Stale(u)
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
	for _, other := range f.Plan.Units {
		if oracle := f.History(other).Baseline.Oracle; oracle != nil {
			job.Frozen = append(job.Frozen, oracle.Files...)
		}
	}
	return job
}

// approvedTests says which tests still stand as they are in a tree.
func approvedTests(f *runstate.Feature, tree string) gate.Approved {
	a := gate.Approved{Commit: tree}
	for _, u := range f.Plan.Units {
		a.Free = append(a.Free, u.Unlock...)
		if oracle := f.History(u).Baseline.Oracle; oracle != nil {
			a.Free = append(a.Free, oracle.Files...)
		}
	}
	return a
}

func ownKeeps(f *runstate.Feature, u *work.Unit) []string {
	return slices.Concat(f.Source.Config.Keep, u.Keeps, f.History(u).Commands)
}

// keepsFor adds the checks of the done tasks that a unit needs, and of those whose files it may touch.
func keepsFor(f *runstate.Feature, u *work.Unit) gate.Keeps {
	keeps := gate.Keeps{Always: ownKeeps(f, u)}
	for _, done := range slices.Backward(f.Branch.Done()) {
		if slices.Contains(u.Needs, done) {
			keeps.Always = append(keeps.Always, done.Checks()...)
		} else if known := f.History(done).Result; known != nil {
			keeps.Neighbours = append(keeps.Neighbours, gate.Neighbour{Files: known.Files, Checks: done.Checks()})
		}
	}
	return keeps
}

func briefingFor(f *runstate.Feature, u *work.Unit, opts Options) brief.Briefing {
	const mostWarnings = 5
	h, warnings := f.History(u), f.Journal.Totals().Warnings
	b := brief.Briefing{
		Path: f.Path, Window: opts.window(f.Source.Config), Keeps: slices.Concat(f.Source.Config.Build, ownKeeps(f, u)), Guide: f.Guides().Project, Architecture: f.Guides().Architecture,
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
	b.Suites = slices.DeleteFunc(distinct.Append(slices.Clone(f.Source.Config.Keep), u.Keeps...), toolchain.OnlyChecks)
	b.Implied, b.Documents, b.IsAmended = f.Implied(), documentsOf(f), f.Branch.Stale(u) != nil
	for _, refusal := range h.Refusals {
		b.Refusals = distinct.Append(b.Refusals, slices.DeleteFunc(slices.Clone(refusal.Findings), func(string) bool { return !strings.HasSuffix(refusal.Stage, "-review") })...)
	}
	for _, doc := range f.Source.Feature.Docs {
		if doc.Part == spec.CompanionPart {
			b.Companions = append(b.Companions, f.Source.Config.Relative(doc.Path))
		}
	}
	return b
}

func documentsOf(f *runstate.Feature) (paths []string) {
	for _, doc := range f.Source.Feature.Docs {
		if doc.Part != spec.TasksPart {
			paths = append(paths, f.Source.Config.Relative(doc.Path))
		}
	}
	return paths
}

// PreviewBrief is the brief that a unit would get if it were started now.
func PreviewBrief(ctx context.Context, f *runstate.Feature, u *work.Unit, opts Options) (Brief, error) {
	b, err := brief.Fit(ctx, f.Repo, f.Source.Feature, u, briefingFor(f, u, opts), cmp.Or(f.Branch.Tip(), f.Revision), false)
	return Brief{u.ID, f.Secrets().Mask(b.Text), b.Tokens, b.Budget, b.Trimmed, b.TooLarge}, err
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

// Estimate is what a run would do.
type Estimate struct {
	Briefs []Brief `json:"briefs"`
	// Calls and Tokens hold if every task passes first time.
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// DryRun is that of package executor.
func DryRun(ctx context.Context, path string, opts Options) (*Estimate, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, f, opts)
	if err != nil {
		return nil, err
	}
	e, calls := &Estimate{Briefs: []Brief{}}, len(r.opts.roles())
	for i, t := range f.Statuses(false) {
		if u := f.Plan.Units[i]; !t.Status.IsSettled() && u.Kind == spec.CodeTask && (r.only == nil || u == r.only) {
			b, err := PreviewBrief(ctx, f, u, opts)
			if err != nil {
				return nil, err
			}
			e.Briefs, e.Calls, e.Tokens = append(e.Briefs, b), e.Calls+calls, e.Tokens+calls*b.Tokens
		}
	}
	return e, nil
}
