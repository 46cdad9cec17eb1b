package attempt

import (
	"context"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/fault"
)

// reviewer is one look at work that is green. Each starts from a clean checkout, so its edits are lost.
type reviewer struct {
	role   agent.Role
	isDue  func(r Runner, t task, o Outcome) bool
	review func(r Runner, ctx context.Context, t task, o Outcome, v gate.Verdict) (Outcome, error)
}

// reviewers are in the order in which they are asked.
var reviewers = []reviewer{
	{agent.SpecReview, func(r Runner, t task, o Outcome) bool {
		needsRuling := len(o.Result.Files) == 0 || len(o.Result.Changes) > 0 || o.Reached.SpecReview != nil
		return needsRuling || t.job.has(agent.QualityReview) || r.Plan.HasCriteriaDue(t.unit)
	}, Runner.reviewSpec},
	{agent.QualityReview, func(_ Runner, t task, o Outcome) bool { return len(o.Result.Files) > 0 && !t.isChore }, Runner.reviewQuality},
}

func (r Runner) review(ctx context.Context, t task, o Outcome, v gate.Verdict) (_ Outcome, err error) {
	for _, each := range reviewers {
		if t.job.has(each.role) && each.isDue(r, t, o) {
			o, err = each.review(r, ctx, t, o, v)
			if o.BuildOn = o.isOver(); err != nil || o.isOver() {
				return o, err
			}
		}
		// Only the spec reviewer, who comes first, can allow a lost test.
		if lost := lostTests(o.Result.Changes); len(lost) > 0 {
			o.BuildOn = true
			return o.refused(gate.GreenStage, lost...), nil
		}
	}
	return o, nil
}

func lostTests(changes []result.Change) (findings []string) {
	for _, c := range changes {
		if c.IsLost && c.Criterion == "" {
			findings = append(findings, c.String()+": it was deleted, skipped or left out, and no Unlock: bullet allows that")
		}
	}
	return bounded(findings)
}

// mostAsks is how often a reviewer is asked for one verdict.
const mostAsks = 3

// noVerdict is the reviewer's fault and not the work's, so it stops the attempt at no cost.
func noVerdict(c Call, why string) error {
	return fault.New("the "+strings.Replace(string(c.Role), "-", " ", 1)+" of "+c.Task+" gave no usable verdict: "+why,
		"the work is kept: run the command again to ask once more, or name another reviewer").WithKind(fault.Waiting)
}

// Subject is the work that a reviewer looks at: a tree, checked out at Base, and shown as a diff from Since.
type Subject struct {
	Base, Since, Tree string
	Approved          string   // the commit whose instructions for agents it is given
	Own               []string // the feature's files, which the diff leaves out
}

func (t task) subject(o Outcome) Subject {
	return Subject{t.job.Base, t.job.Base, o.Tree, t.job.Approved.Commit, t.job.ApprovedFiles.Paths}
}

// askReviewer puts back the files that instruct an agent, so that no implementer can instruct its own reviewer.
func askReviewer[T any](ctx context.Context, r Runner, c Call, s Subject) (reply T, failure string, err error) {
	tree, err := r.Repo.Take(ctx, s.Tree, s.Approved, agent.IsInstruction)
	if err != nil {
		return reply, "", err
	}
	return ask[T](ctx, r, c, s.Base, tree)
}
