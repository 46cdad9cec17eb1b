package attempt

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/work"
)

// review has the two reviewers look at work that is green. Each starts from a clean checkout, so their edits are lost.
func (r Runner) review(ctx context.Context, t task, o Outcome, v gate.Verdict) (Outcome, error) {
	if !t.job.SpecReview && !t.job.QualityReview {
		return o, nil
	}
	diff, err := brief.Diff(ctx, r.Repo, t.job.Base, o.Tree, t.job.ApprovedFiles.Paths)
	if err == nil && t.job.SpecReview {
		o, err = r.reviewSpec(ctx, t, o, v, diff)
	}
	if err == nil && !o.isOver() && t.job.QualityReview && diff != "" {
		o, err = r.reviewQuality(ctx, t, o, diff)
	}
	o.BuildOn = o.isOver()
	return o, err
}

// mostAsks is how often a reviewer is asked for one verdict.
const mostAsks = 3

// noVerdict is the reviewer's fault and not the work's, so it stops the attempt at no cost.
func noVerdict(t task, review, why string) error {
	return fault.New("the "+review+" review of "+t.unit.ID+" gave no usable verdict: "+why,
		"the work is kept: run the command again to ask once more, or name another reviewer").WithKind(fault.Waiting)
}

func (r Runner) reviewSpec(ctx context.Context, t task, o Outcome, v gate.Verdict, diff string) (Outcome, error) {
	ruling, err := r.specRuling(ctx, t, o, diff)
	if err != nil {
		return o, err
	}
	if ruling.Void != "" {
		return o, noVerdict(t, "spec", ruling.Void)
	}
	o.Result.Constraints, o.Result.Extra = ruling.Constraints, ruling.Extra
	o.Result.Criteria, o.Result.Evidence = v.Evidence(t.unit.Judged(), ruling.Criteria)
	if findings := ruling.findings(); len(findings) > 0 {
		return o.refused(string(agent.SpecReview), findings...), nil
	}
	o.Reached.SpecReview = &ruling.SpecReview
	return o, r.Reached(o.Tree, o.Reached)
}

func (r Runner) specRuling(ctx context.Context, t task, o Outcome, diff string) (Ruling, error) {
	if earlier := o.Reached.SpecReview; earlier != nil {
		return Ruling{SpecReview: *earlier}, nil
	}
	r.Report.Say(t.unit.ID, progress.Review, "against the spec")
	shown := slices.DeleteFunc(slices.Clone(t.unit.Due), func(c work.Criterion) bool { return c.Umbrella })
	return r.AskSpecReviewer(ctx, t.call(agent.SpecReview, ""), t.job.Base, o.Tree, t.unit.Judged(), brief.Review{
		Subject: "task " + strings.Join(t.unit.TaskIDs(), ", "), Criteria: shown, Diff: diff, Warnings: o.Result.Warnings, Witnesses: witnessesByCriterion(o.Result.Witnesses),
		WithSpec: len(t.unit.Requirements) == 0, Companions: t.job.Briefing.Companions, Ran: slices.Concat(t.job.Briefing.Suites, t.unit.Checks()),
		Claim: strings.Join(append([]string{o.Result.Summary}, o.Result.Decisions...), "\n"),
	})
}

// AskSpecReviewer asks again if the reviewer fails, leaves out a verdict or cites a line that is not there.
func (r Runner) AskSpecReviewer(ctx context.Context, c Call, base, tree string, required []work.Criterion, review brief.Review) (ruling Ruling, _ error) {
	review.Feature, review.Constraints = r.Plan.Feature, r.Plan.Feature.Constraints
	c.Brief, c.Criteria = brief.SpecReview(review), work.IDs(required)
	for _, constraint := range review.Constraints {
		c.Criteria = append(c.Criteria, constraint.ID)
	}
	for range mostAsks {
		reply, failure, err := ask[specReply](ctx, r, c, base, tree)
		if err != nil {
			return Ruling{}, err
		}
		if failure != "" {
			ruling = Ruling{Void: failure}
			continue
		}
		ruling = reply.checked(review, required, lineCounter(ctx, r.Repo, tree))
		if ruling.Void == "" {
			break
		}
		c.Brief += "\n## Your last reply was refused\n\n" + ruling.Void + "\n"
	}
	return ruling, ctx.Err()
}

// AskForRulings puts criteria that no task answers for to the spec reviewer. It may pass over any of
// them. Only those with an unsound verdict are asked about again.
func (r Runner) AskForRulings(ctx context.Context, c Call, commit string, review brief.Review, witnesses []result.Witness) (rulings []result.Criterion, _ error) {
	review.Feature, review.Witnesses, review.MayPassOver = r.Plan.Feature, witnessesByCriterion(witnesses), true
	for range mostAsks {
		c.Brief, c.Criteria = brief.SpecReview(review), work.IDs(review.Criteria)
		reply, _, err := ask[specReply](ctx, r, c, commit, commit)
		if err != nil {
			return rulings, err
		}
		given := reply.checked(review, nil, lineCounter(ctx, r.Repo, commit)).Criteria
		rulings = append(rulings, given...)
		review.Criteria = slices.DeleteFunc(slices.Clone(review.Criteria), func(c work.Criterion) bool {
			return result.Find(given, c.ID).Verdict != "" || !reply.mentions(c.ID)
		})
		if len(review.Criteria) == 0 {
			break
		}
		review.Warnings = []string{"An earlier reply called these met without citing a line that exists. Cite as path:line, from the repository's root."}
	}
	return rulings, nil
}

func witnessesByCriterion(witnesses []result.Witness) map[string][]string {
	names := map[string][]string{}
	for _, w := range witnesses {
		for _, id := range w.Covers {
			names[id] = append(names[id], w.Name)
		}
	}
	return names
}

type qualityReply struct {
	Issues []struct {
		Severity string `json:"severity"`
		Place    string `json:"place"`
		Problem  string `json:"problem"`
	} `json:"issues"`
}

func (r Runner) askQualityReviewer(ctx context.Context, t task, tree, diff string) (reply qualityReply, err error) {
	r.Report.Say(t.unit.ID, progress.Review, "for quality")
	call, failure := t.call(agent.QualityReview, brief.QualityReview(diff, t.job.Briefing.Guide)), ""
	for range mostAsks {
		reply, failure, err = ask[qualityReply](ctx, r, call, t.job.Base, tree)
		if err != nil || failure == "" {
			return reply, err
		}
	}
	return reply, noVerdict(t, "quality", failure)
}

func (r Runner) reviewQuality(ctx context.Context, t task, o Outcome, diff string) (Outcome, error) {
	if earlier := o.Reached.QualityReview; earlier != nil {
		o.Result.Warnings = append(o.Result.Warnings, earlier.Remarks...)
		return o, nil
	}
	reply, err := r.askQualityReviewer(ctx, t, o.Tree, diff)
	if err != nil {
		return o, err
	}
	var blocking, minor []string
	for _, issue := range reply.Issues {
		if text := strings.TrimPrefix(issue.Place+": "+issue.Problem, ": "); issue.Severity == "blocking" {
			blocking = append(blocking, "the quality reviewer objects: "+text)
		} else {
			minor = append(minor, "minor: "+text)
		}
	}
	o.Result.Warnings = append(o.Result.Warnings, bounded(minor)...)
	if len(blocking) > 0 {
		return o.refused(string(agent.QualityReview), bounded(blocking)...), nil
	}
	o.Reached.QualityReview = &result.QualityReview{Remarks: bounded(minor)}
	return o, r.Reached(o.Tree, o.Reached)
}
