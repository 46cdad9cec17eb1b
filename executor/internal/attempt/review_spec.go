package attempt

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

func (r Runner) reviewSpec(ctx context.Context, t task, o Outcome, v gate.Verdict) (Outcome, error) {
	ruling, err := r.specRuling(ctx, t, o)
	if err != nil {
		return o, err
	}
	earlier := o.Reached.SpecReview
	o.Reached.SpecReview = &ruling.SpecReview
	o = o.weighed(t, v)
	if findings := ruling.findings(); len(findings) > 0 {
		return o.refused(string(agent.SpecReview), findings...), nil
	}
	if earlier != nil || len(lostTests(o.Result.Changes)) > 0 {
		return o, nil
	}
	return o, r.Reached(o.Tree, o.Reached)
}

func (r Runner) specRuling(ctx context.Context, t task, o Outcome) (Ruling, error) {
	if earlier := o.Reached.SpecReview; earlier != nil {
		return Ruling{SpecReview: *earlier}, nil
	}
	r.Report.Say(t.unit.ID, progress.Review, "against the spec")
	review := brief.Review{
		Subject: t.unit.Subject(), Criteria: t.unit.Judged(), Tasks: t.unit.Tasks, Warnings: o.Result.Warnings, Told: t.job.Briefing,
		Witnesses: WitnessesByCriterion(o.Result.Witnesses), Ran: slices.Concat(t.job.Briefing.Suites, t.unit.Checks()),
		Claim: strings.Join(append([]string{o.Result.Summary}, o.Result.Decisions...), "\n"),
	}
	review.MayPassOver = len(t.unit.Tasks) == 0 // a whole spec has criteria that no code shows
	review.Changes = each.Of(o.Result.Changes, func(c result.Change) brief.Change { return brief.Change{Test: c.Test, IsLost: c.IsLost} })
	standing := r.standing(ctx, t.job.Ruled, o.Tree)
	stands := func(c work.Criterion) bool { return result.Find(standing, c.ID).Verdict != "" }
	if open := slices.DeleteFunc(slices.Clone(review.Criteria), stands); len(open) > 0 {
		review.Criteria, review.Settled = open, slices.DeleteFunc(slices.Clone(review.Criteria), func(c work.Criterion) bool { return !stands(c) })
	}
	ruling, err := r.AskSpecReviewer(ctx, t.call(agent.SpecReview, ""), t.subject(o), review, t.job.Window)
	for _, c := range review.Settled {
		if !result.Find(ruling.Criteria, c.ID).IsGap() {
			ruling.Criteria = append(slices.DeleteFunc(ruling.Criteria, func(said result.Criterion) bool { return said.ID == c.ID }), result.Find(standing, c.ID))
		}
	}
	return ruling, err
}

// standing picks the earlier verdicts in favour whose code is still there, as their breaks show. Asking about those again
// costs calls, and each fresh reviewer finds some new corner to refuse the work over.
func (r Runner) standing(ctx context.Context, ruled []result.Criterion, tree string) []result.Criterion {
	return slices.DeleteFunc(slices.Clone(ruled), func(c result.Criterion) bool {
		if c.Verdict != result.Met {
			return c.Verdict != result.Context
		}
		return !r.Gate.CanBreak(ctx, tree, c.Edit)
	})
}

// AskSpecReviewer has every criterion of a review ruled on, in as many calls as it takes to attend to them.
func (r Runner) AskSpecReviewer(ctx context.Context, c Call, s Subject, review brief.Review, window budget.Window) (all Ruling, err error) {
	if review.Diff, err = brief.Diff(ctx, r.Repo, s.Since, s.Tree, s.Own); err != nil {
		return all, err
	}
	review.Feature, review.Constraints = r.Plan.Feature, r.Plan.Feature.Constraints
	for _, batch := range brief.Batches(review, window) {
		ruling, err := r.askOnce(ctx, c, s, batch)
		if err != nil {
			return all, err
		}
		all.Criteria, all.Constraints = append(all.Criteria, ruling.Criteria...), append(all.Constraints, ruling.Constraints...)
		all.Extra, all.Changes = distinct.Append(all.Extra, ruling.Extra...), append(all.Changes, ruling.Changes...)
	}
	return all, nil
}

// askOnce asks again if the reviewer fails, leaves out a verdict or cites a line that is not there. Where it may pass over
// criteria, its sound verdicts stand in the end.
func (r Runner) askOnce(ctx context.Context, c Call, s Subject, review brief.Review) (ruling Ruling, _ error) {
	c.Brief, c.Criteria = brief.SpecReview(review), work.IDs(slices.Concat(review.Criteria, review.Settled))
	c.Criteria = append(c.Criteria, each.Of(review.Constraints, func(s *spec.Statement) string { return s.ID })...)
	for range mostAsks {
		reply, failure, err := askReviewer[specReply](ctx, r, c, s)
		if err != nil {
			return Ruling{}, err
		}
		if failure != "" {
			ruling.Void = failure
			continue
		}
		if ruling = reply.checked(review, lineCounter(ctx, r.Repo, s.Tree)); ruling.Void == "" {
			return ruling, nil
		}
		c.Brief += "\n## Your last reply was refused\n\n" + ruling.Void + "\n"
	}
	if review.MayPassOver && (len(ruling.Criteria) > 0 || c.Label != "") {
		return ruling, ctx.Err()
	}
	return ruling, cmp.Or(ctx.Err(), noVerdict(c, ruling.Void))
}

// WitnessesByCriterion lists the names of the tests that are said to prove each criterion.
func WitnessesByCriterion(witnesses []result.Witness) map[string][]string {
	names := map[string][]string{}
	for _, w := range witnesses {
		for _, id := range w.Covers {
			names[id] = distinct.Append(names[id], w.Name)
		}
	}
	return names
}
