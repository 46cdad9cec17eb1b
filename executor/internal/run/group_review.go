package run

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// groupReviewer has the spec reviewer look at each finished group of tasks as a whole, and last at the feature.
type groupReviewer struct {
	feature  *runstate.Feature
	files    approval.Files
	approved string
	runner   attempt.Runner
	window   budget.Window
	attempts int
	isOn     bool
}

// group is landed units that a reviewer is to look at together.
type group struct {
	id, subject string
	units       []*work.Unit
}

// keyOf changes with the group's work and with the constraints, so that either calls for a new review.
func (r groupReviewer) keyOf(g group) string {
	var parts []string
	for _, u := range g.units {
		parts = append(parts, r.feature.Branch.Commits(u)[0])
	}
	for _, id := range slices.Sorted(maps.Keys(r.feature.Source.Lock.Constraints)) {
		parts = append(parts, r.feature.Source.Lock.Constraints[id])
	}
	return "review " + g.id + " " + work.Hash(parts...)
}

// whole is every code task that has landed, and whether no other is to come.
func (r groupReviewer) whole() (whole group, isFinished bool) {
	whole, isFinished = group{id: "feature", subject: "the whole feature"}, true
	for _, u := range r.feature.Plan.Units {
		if r.isOpen(u) {
			isFinished = false
		} else if r.feature.Branch.IsDone(u) && len(r.feature.Branch.Commits(u)) > 0 && u.Kind == spec.CodeTask {
			whole.units = append(whole.units, u)
		}
	}
	return whole, isFinished && len(whole.units) > 0
}

func (r groupReviewer) isOpen(u *work.Unit) bool {
	return !r.feature.Branch.IsDone(u) && !r.feature.History(u).Skipped && u.Kind != spec.ManualTask
}

// next returns a group that is due, or nil.
func (r groupReviewer) next() *group {
	if !r.isOn {
		return nil
	}
	whole, isFinished := r.whole()
	unfinished := map[string]bool{}
	for _, u := range r.feature.Plan.Units {
		unfinished[u.Group] = unfinished[u.Group] || r.isOpen(u)
	}
	var groups []group
	for _, u := range whole.units {
		if n := len(groups); n == 0 || groups[n-1].id != u.Group {
			groups = append(groups, group{id: u.Group, subject: "the tasks of " + u.Group})
		}
		groups[len(groups)-1].units = append(groups[len(groups)-1].units, u)
	}
	// A group of one has had its review, and a group of all gets the feature's.
	groups = slices.DeleteFunc(groups, func(g group) bool {
		return unfinished[g.id] || len(g.units) < 2 || isFinished && len(g.units) == len(whole.units)
	})
	if isFinished {
		groups = append(groups, whole)
	}
	examined := r.feature.Journal.Totals().Examined
	if i := slices.IndexFunc(groups, func(g group) bool { return !slices.Contains(examined, r.keyOf(g)) }); i >= 0 {
		return &groups[i]
	}
	return nil
}

func (r groupReviewer) reviewAll(ctx context.Context) error {
	for g := r.next(); g != nil; g = r.next() {
		if err := r.review(ctx, *g); err != nil {
			return err
		}
	}
	return r.reviewRest(ctx)
}

func (r groupReviewer) review(ctx context.Context, g group) error {
	r.runner.Report.Say("", progress.Review, g.subject)
	var criteria []work.Criterion
	owners, tip, from := map[string]*work.Unit{}, r.feature.Branch.Tip(), r.approved
	for _, u := range g.units {
		if h := r.feature.History(u); h.Result != nil && h.Result.IsChore {
			continue
		}
		for _, c := range u.Judged() {
			criteria, owners[c.ID] = append(criteria, c), u
		}
	}
	if commits := r.feature.Branch.Commits(g.units[0]); g.id != "feature" {
		from = commits[len(commits)-1] + "^"
	}
	diff, err := brief.Diff(ctx, r.feature.Repo, from, tip, r.files.Paths)
	if err != nil {
		return err
	}
	// SPECVISE_TASK names the last task, since a script that plays the reviewer expects a task's id.
	last := g.units[len(g.units)-1]
	call := attempt.Call{Role: agent.SpecReview, Task: last.ID, Attempt: r.feature.History(last).Attempts, Label: "group-review"}
	gaps := map[*work.Unit][]string{}
	for _, review := range brief.Batches(brief.Review{Feature: r.feature.Source.Feature, Subject: g.subject, Criteria: criteria, Diff: diff, Ran: r.feature.Source.Config.Keep}, r.window) {
		v, err := r.runner.AskSpecReviewer(ctx, call, tip, tip, review.Criteria, review)
		if err != nil {
			return err
		}
		if v.Void != "" {
			return fault.At(r.feature.Source.Feature.Path, 0, "the review of "+g.subject+" gave no usable verdict: "+v.Void, "run the command again").WithKind(fault.Failed)
		}
		for _, c := range v.Gaps() {
			u := r.answerable(c, owners[c.ID], g.units)
			gaps[u] = append(gaps[u], "in the review of "+g.subject+", "+attempt.DescribeGap(c))
		}
	}
	if len(gaps) == 0 {
		return r.feature.Journal.Append(journal.Examined(r.keyOf(g)))
	}
	for _, u := range g.units {
		if len(gaps[u]) > 0 {
			if err := cmp.Or(rejectLanded(r.feature, r.runner.Report, u, "group-review", strings.Join(gaps[u], "\n")), r.feature.Branch.Reopen(ctx, u)); err != nil {
				return err
			}
		}
	}
	return nil
}

// answerable finds the unit to send back: a criterion's own, or for a constraint the last that changed a cited file.
func (r groupReviewer) answerable(c result.Criterion, owner *work.Unit, units []*work.Unit) *work.Unit {
	if owner != nil {
		return owner
	}
	for _, u := range slices.Backward(units) {
		if known := r.feature.History(u).Result; known != nil && c.Cites(func(file string) bool { return slices.Contains(known.Files, file) }) {
			return u
		}
	}
	return units[len(units)-1]
}
