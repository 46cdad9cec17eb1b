package run

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/work"
)

const lastReviewStage = "last-review"

// reviewRest has the spec reviewer rule on every criterion that no task answered for.
func (r groupReviewer) reviewRest(ctx context.Context) error {
	f := r.feature
	whole, isFinished := r.whole()
	if !r.isOn || !isFinished {
		return nil
	}
	judged := map[string]bool{}
	for _, u := range whole.units {
		for _, c := range u.Judged() {
			judged[c.ID] = true
		}
	}
	rest := slices.DeleteFunc(f.Plan.SpecCriteria(), func(c work.Criterion) bool {
		_, isAsked := f.Branch.Rulings()[c.Key()]
		return judged[c.ID] || isAsked
	})
	if len(rest) == 0 {
		return nil
	}
	r.runner.Report.Say("", progress.Review, "the criteria that no task answered for")
	diff, err := brief.Diff(ctx, f.Repo, r.approved, f.Branch.Tip(), r.files.Paths)
	if err != nil {
		return err
	}
	last := whole.units[len(whole.units)-1]
	call := attempt.Call{Role: agent.SpecReview, Task: last.ID, Attempt: f.History(last).Attempts, Label: lastReviewStage}
	for _, review := range brief.Batches(brief.Review{Feature: f.Source.Feature, Subject: "the finished feature", Criteria: rest, Diff: diff, Ran: f.Source.Config.Keep}, r.window) {
		given, err := r.runner.AskForRulings(ctx, call, f.Branch.Tip(), review, f.Witnesses())
		if err != nil {
			return err
		}
		rulings := map[string]result.Criterion{}
		for _, c := range review.Criteria {
			rulings[c.Key()] = result.Find(given, c.ID)
		}
		f.Branch.Rule(rulings)
		if err := f.Branch.Save(ctx, "Record the last review of "+f.Source.Feature.Name()); err != nil {
			return err
		}
	}
	return r.sendBackMissing(ctx, whole.units)
}

// sendBackMissing gives a task one more attempt to build what is missing. No task was approved for
// that work, so none fails for it: what is still missing afterwards is reported.
func (r groupReviewer) sendBackMissing(ctx context.Context, units []*work.Unit) error {
	f := r.feature
	for _, u := range f.Plan.Units {
		h := f.History(u)
		if h.Skipped || slices.ContainsFunc(h.Refusals, func(r journal.Refusal) bool { return r.Stage == lastReviewStage }) {
			return nil
		}
	}
	var gaps []string
	var owner *work.Unit
	for _, c := range report.Of(f).Missing() {
		gaps, owner = append(gaps, attempt.DescribeGap(c)), cmp.Or(owner, r.answerable(c, nil, units))
	}
	if owner == nil || f.History(owner).Failures+1 >= r.attempts {
		return nil
	}
	finding := "its own work has landed, but the finished feature lacks the following, which no other task will build. Build it now:\n" + strings.Join(gaps, "\n")
	return cmp.Or(rejectLanded(f, r.runner.Report, owner, lastReviewStage, finding), f.Branch.Reopen(ctx, owner))
}
