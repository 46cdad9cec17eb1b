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
	"example.com/specvise/internal/repo/git"
)

type qualityReply struct {
	Issues []struct {
		Severity string `json:"severity"`
		Place    string `json:"place"`
		Problem  string `json:"problem"`
	} `json:"issues"`
}

func (r Runner) reviewQuality(ctx context.Context, t task, o Outcome, _ gate.Verdict) (Outcome, error) {
	if o.Reached.QualityReview == nil {
		r.Report.Say(t.unit.ID, progress.Review, "for quality")
		blocking, minor, err := r.AskQualityReviewer(ctx, t.call(agent.QualityReview, ""), t.subject(o), t.job.Briefing)
		if err != nil {
			return o, err
		}
		if len(blocking) > 0 {
			return o.refused(string(agent.QualityReview), blocking...), nil
		}
		o.Reached.QualityReview = &result.QualityReview{Remarks: minor}
		if err := r.Reached(o.Tree, o.Reached); err != nil {
			return o, err
		}
	}
	o.Result.Warnings = append(o.Result.Warnings, o.Reached.QualityReview.Remarks...)
	return o, nil
}

// AskQualityReviewer returns its issues. One in a file that the work did not change blocks nothing.
func (r Runner) AskQualityReviewer(ctx context.Context, c Call, s Subject, told brief.Briefing) (blocking, minor []string, err error) {
	changes, err := r.Repo.Changes(ctx, s.Since, s.Tree)
	diff, diffErr := brief.Diff(ctx, r.Repo, s.Since, s.Tree, s.Own)
	c.Brief, err = brief.QualityReview(diff, told), cmp.Or(err, diffErr)
	reply, failure := qualityReply{}, "it was not asked"
	for asks := 0; err == nil && failure != ""; asks++ {
		if asks == mostAsks {
			return nil, nil, noVerdict(c, failure)
		}
		reply, failure, err = askReviewer[qualityReply](ctx, r, c, s)
	}
	linesOf := lineCounter(ctx, r.Repo, s.Tree)
	for _, issue := range reply.Issues {
		file, _ := result.SplitCitation(issue.Place)
		isOld := !slices.Contains(git.Paths(changes), file) && linesOf(file) > 0
		if text := strings.TrimPrefix(issue.Place+": "+issue.Problem, ": "); issue.Severity == "blocking" && !isOld {
			blocking = append(blocking, "the quality reviewer objects: "+text)
		} else {
			minor = append(minor, "minor: "+text)
		}
	}
	return bounded(blocking), bounded(minor), err
}
