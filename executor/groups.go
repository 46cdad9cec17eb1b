package executor

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// group is landed units that a reviewer is to look at together.
type group struct {
	id, subject string
	units       []*work.Unit
}

// nameOf changes with the group's work and with the constraints, so that either calls for a new review.
func (r *run) nameOf(g group) string {
	var parts []string
	for _, u := range g.units {
		parts = append(parts, r.commitsOf(u)[0])
	}
	for _, id := range slices.Sorted(maps.Keys(r.lock.Constraints)) {
		parts = append(parts, r.lock.Constraints[id])
	}
	return "review " + g.id + " " + work.Hash(parts...)
}

// groupToReview returns a finished group that has not been reviewed as a whole, and last the feature itself.
func (r *run) groupToReview() *group {
	if _, chosen := r.agents[agent.SpecReview]; !chosen || r.only != nil {
		return nil
	}
	var groups []group
	unfinished, whole := map[string]bool{}, group{id: "feature", subject: "the whole feature"}
	for _, u := range r.plan.Units {
		if state, _ := r.progress(u); state != Done && !r.history(u).Skipped && u.Kind != spec.ManualTask {
			unfinished[u.Group] = true
		} else if state == Done && len(r.commitsOf(u)) > 0 && u.Kind == spec.CodeTask {
			if n := len(groups); n == 0 || groups[n-1].id != u.Group {
				groups = append(groups, group{id: u.Group, subject: "the tasks of " + u.Group})
			}
			groups[len(groups)-1].units, whole.units = append(groups[len(groups)-1].units, u), append(whole.units, u)
		}
	}
	// A group of one has had its review, and a group of all gets the feature's.
	groups = slices.DeleteFunc(groups, func(g group) bool {
		return unfinished[g.id] || len(g.units) < 2 || len(unfinished) == 0 && len(g.units) == len(whole.units)
	})
	if len(unfinished) == 0 && len(whole.units) > 0 {
		groups = append(groups, whole)
	}
	examined := r.journal.Totals().Examined
	if i := slices.IndexFunc(groups, func(g group) bool { return !slices.Contains(examined, r.nameOf(g)) }); i >= 0 {
		return &groups[i]
	}
	return nil
}

func (r *run) reviewGroups(ctx context.Context, d *desk) error {
	for g := r.groupToReview(); g != nil; g = r.groupToReview() {
		if err := r.reviewGroup(ctx, d, *g); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) reviewGroup(ctx context.Context, d *desk, g group) error {
	r.reportf("", StepReview, "%s", g.subject)
	var criteria []work.Criterion
	owners, tip, from := map[string]*work.Unit{}, r.currentTip(), r.approved
	for _, u := range g.units {
		for _, c := range u.Judged() {
			criteria, owners[c.ID] = append(criteria, c), u
		}
	}
	if commits := r.commitsOf(g.units[0]); g.id != "feature" {
		from = commits[len(commits)-1] + "^"
	}
	diff, err := r.diffForReview(ctx, from, tip)
	if err != nil {
		return err
	}
	// SPECVISE_TASK names the last task, since a script that plays the reviewer expects a task's id.
	last := g.units[len(g.units)-1]
	v, err := r.askSpecReviewer(ctx, call{role: agent.SpecReview, task: last.ID, attempt: r.history(last).Attempts, room: d.agents, label: "group-review"},
		tip, tip, criteria, brief.Review{Subject: g.subject, Criteria: criteria, Diff: diff})
	if err != nil {
		return err
	}
	if v.void != "" {
		return fault.At(r.feature.Path, 0, "the review of "+g.subject+" gave no usable verdict: "+v.void, "run the command again").WithKind(fault.Failed)
	}
	gaps := map[*work.Unit][]string{}
	for _, c := range slices.Concat(v.criteria, v.constraints) {
		if c.Verdict != met {
			u := r.answerable(c, owners[c.ID], g.units)
			gaps[u] = append(gaps[u], "in the review of "+g.subject+", "+describeGap(c))
		}
	}
	if len(gaps) == 0 {
		return r.journal.Append(journal.Event{Type: journal.Examined, Text: r.nameOf(g)})
	}
	for _, u := range g.units {
		if len(gaps[u]) > 0 {
			if err := firstError(r.sendBack(u, "group-review", strings.Join(gaps[u], "\n")), r.reopen(ctx, u)); err != nil {
				return err
			}
		}
	}
	return nil
}

// answerable finds the unit to send back: a criterion's own, or for a constraint the last that changed a cited file.
func (r *run) answerable(c journal.Criterion, owner *work.Unit, units []*work.Unit) *work.Unit {
	if owner != nil {
		return owner
	}
	for _, u := range slices.Backward(units) {
		for _, at := range c.Where {
			if file, _ := splitCitation(at); r.history(u).Result != nil && slices.Contains(r.history(u).Result.Files, file) {
				return u
			}
		}
	}
	return units[len(units)-1]
}
