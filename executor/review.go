package executor

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/brief"
	"example.com/specvise/internal/work"
)

type qualityReply struct {
	Issues []struct {
		Severity string `json:"severity"`
		Place    string `json:"place"`
		Problem  string `json:"problem"`
	} `json:"issues"`
}

// review has the two reviewers look at work that is green. Each starts from a clean checkout, so their edits are lost.
func (a *attempt) review(ctx context.Context) error {
	if len(a.opts.Reviews) == 0 {
		return nil
	}
	diff, err := a.diffForReview(ctx, a.base, a.tree)
	if err != nil {
		return err
	}
	if a.opts.has(agent.SpecReview) {
		if err := a.reviewSpec(ctx, diff); err != nil || a.refusal != nil {
			return err
		}
	}
	if a.opts.has(agent.QualityReview) && diff != "" {
		return a.reviewQuality(ctx, diff)
	}
	return nil
}

func (a *attempt) reviewSpec(ctx context.Context, diff string) error {
	a.reportf(a.unit.ID, StepReview, "against the spec")
	shown := slices.DeleteFunc(slices.Clone(a.unit.Due), func(c work.Criterion) bool { return c.Umbrella })
	v, err := a.askSpecReviewer(ctx, call{role: agent.SpecReview, task: a.unit.ID, attempt: a.number, room: a.desk.agents}, a.base, a.tree, a.unit.Judged(), brief.Review{
		Subject: "task " + a.unit.ID, Criteria: shown, Diff: diff, Warnings: a.result.Warnings,
		Claim: strings.Join(append([]string{a.result.Summary}, a.result.Decisions...), "\n"),
	})
	if err != nil {
		return err
	}
	a.result.Criteria, a.result.Constraints, a.result.Extra = v.criteria, v.constraints, v.extra
	a.settleEvidence()
	if findings := v.findings(); len(findings) > 0 {
		a.refuse(string(agent.SpecReview), true, findings...)
	}
	return nil
}

// askSpecReviewer asks once more if the reply leaves out a verdict or cites a line that is not there.
func (r *run) askSpecReviewer(ctx context.Context, c call, base, tree string, required []work.Criterion, review brief.Review) (v verdicts, err error) {
	review.Feature, review.Constraints = r.feature, r.feature.Constraints
	c.brief = brief.SpecReview(review)
	for range 2 {
		if err := c.room.checkout(ctx, base, tree); err != nil {
			return v, err
		}
		reply, failure, err := ask[specReply](ctx, r, c)
		if err != nil || failure != "" {
			return verdicts{void: failure}, err
		}
		if v = r.checkReply(ctx, reply, tree, required, review.Criteria); v.void == "" {
			break
		}
		c.brief += "\n## Your last reply was refused\n\n" + v.void + "\n"
	}
	return v, ctx.Err()
}

func (a *attempt) reviewQuality(ctx context.Context, diff string) error {
	a.reportf(a.unit.ID, StepReview, "for quality")
	if err := a.desk.agents.checkout(ctx, a.base, a.tree); err != nil {
		return err
	}
	reply, failure, err := ask[qualityReply](ctx, a.run, call{
		role: agent.QualityReview, task: a.unit.ID, attempt: a.number, room: a.desk.agents, brief: brief.QualityReview(diff, a.readGuides(ctx).project),
	})
	var blocking, minor []string
	if failure != "" {
		blocking = []string{"the quality review gave no usable verdict: " + failure}
	}
	for _, issue := range reply.Issues {
		if text := strings.TrimPrefix(issue.Place+": "+issue.Problem, ": "); issue.Severity == "blocking" {
			blocking = append(blocking, "the quality reviewer objects: "+text)
		} else {
			minor = append(minor, "minor: "+text)
		}
	}
	if a.result.Warnings = append(a.result.Warnings, bounded(minor)...); len(blocking) > 0 {
		a.refuse(string(agent.QualityReview), true, bounded(blocking)...)
	}
	return err
}
