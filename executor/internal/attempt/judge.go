package attempt

import (
	"cmp"
	"context"
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/text/mention"
)

func (r Runner) judge(ctx context.Context, t task, o Outcome) (Outcome, gate.Verdict, error) {
	in := gate.Input{
		Base: t.job.Base, From: t.from, Tree: o.Tree, Approved: t.job.Approved.Commit, Free: t.job.Approved.Free, ApprovedFiles: t.job.ApprovedFiles,
		Protect: r.Plan.Feature.Protected(), Frozen: t.job.Frozen, Unlock: t.unit.Unlock, Expected: namedFiles(t.unit),
		MustChange: !t.job.has(agent.SpecReview) && !t.isChore, Checks: t.unit.Checks(), Red: map[string]gate.Outcome{}, Keeps: t.job.Keeps,
	}
	if o.Baseline.Oracle != nil {
		in.OwnOracle = o.Baseline.Oracle.Files
	}
	for _, other := range r.Plan.Units {
		if other != t.unit {
			in.OtherChecks = append(in.OtherChecks, other.Checks()...)
		}
	}
	for _, command := range in.Checks {
		if now := gate.Outcome(o.Baseline.Red[command]); now.IsRed() {
			in.Red[command], in.MustChange = now, true
			if t.job.Reopened {
				in.RedEarlier = append(in.RedEarlier, command)
			}
		} else if earlier := t.job.RedEarlier[command]; earlier.IsRed() {
			in.Red[command], in.RedEarlier = earlier, append(in.RedEarlier, command)
		}
	}
	in.Criteria, in.Claims, in.Earlier = t.unit.Judged(), r.claims(o), t.job.Witnesses
	isProved := func(c work.Criterion) bool {
		return slices.ContainsFunc(c.Checks, func(command string) bool { return in.Red[command].IsRed() })
	}
	if len(in.Claims) > 0 || len(slices.DeleteFunc(slices.Clone(in.Criteria), isProved)) > 0 {
		in.Suites = slices.DeleteFunc(slices.Concat(t.job.Briefing.Suites, in.Checks), func(command string) bool { return in.Red[command].IsRed() })
	}
	in.Guards = t.job.Briefing.Suites
	r.Gate.Checking = func() { r.Report.Say(t.unit.ID, progress.Green, "running its checks") }
	v, err := r.Gate.Judge(ctx, in)
	o.Result.Files = v.Files
	if err != nil || len(v.Findings) > 0 {
		o.BuildOn = v.IsHonest
		if len(o.Reached.Disputes) > 0 && o.Baseline.Oracle != nil && v.IsHonest {
			o.Ending, o.Findings = Asked, append(slices.Clone(o.Reached.Disputes), "(If that is right, retry the task with --rewrite-tests.)")
			return o, v, err
		}
		if v.IsHonest && err == nil {
			if why := gate.CannotStart(ctx, r.Gate.Workspace, in.Checks); why != "" {
				o.Ending, o.Findings = Obstructed, []string{why + "; install that, or correct the check and approve again"}
				return o, v, nil
			}
		}
		return o.refused(v.Stage, slices.Concat(v.Findings, o.LeftOut)...), v, err
	}
	o.Result.Warnings = slices.Concat(v.Warnings, o.Reached.Disputes)
	return o.weighed(t, v), v, nil
}

// weighed works out the evidence from what the gate saw, and from what the spec reviewer has said so far.
func (o Outcome) weighed(t task, v gate.Verdict) Outcome {
	ruling := cmp.Or(o.Reached.SpecReview, &result.SpecReview{})
	o.Result.Changes = slices.Clone(v.Changes)
	for i, c := range o.Result.Changes {
		if at := slices.IndexFunc(ruling.Changes, func(ruled result.Change) bool { return ruled.Test == c.Test }); at >= 0 {
			o.Result.Changes[i].Criterion = ruling.Changes[at].Criterion
		}
	}
	v.Witnesses = slices.Clone(v.Witnesses)
	for _, w := range v.Unclaimed {
		for _, c := range ruling.Criteria {
			if c.Verdict == result.Met && slices.ContainsFunc(c.Tests, func(name string) bool { return testrun.IsCalled(w.Name, name) }) {
				w.Covers = append(w.Covers, c.ID)
			}
		}
		if len(w.Covers) > 0 {
			v.Witnesses = append(v.Witnesses, w)
		}
	}
	v.Witnesses = slices.DeleteFunc(v.Witnesses, func(w result.Witness) bool { return result.Voids(o.Result.Changes, w) })
	o.Result.Witnesses, o.Result.Criteria = v.Witnesses, v.Evidence(t.unit.Judged(), ruling.Criteria)
	o.Result.Evidence, o.Result.Constraints, o.Result.Extra = result.EvidenceOf(o.Result.Criteria), ruling.Constraints, ruling.Extra
	return o
}

// claims are the oracle's and the implementer's, with the ids as the spec spells them. A requirement with one criterion
// stands for that, and an id that the spec lacks is dropped.
func (r Runner) claims(o Outcome) (claims []result.Claim) {
	said := o.Reached.Claims
	if o.Baseline.Oracle != nil {
		said = slices.Concat(o.Baseline.Oracle.Claims, said)
	}
	for _, c := range said {
		claim := result.Claim{Name: c.Name}
		for _, id := range c.Covers {
			if s, req := r.Plan.Feature.Statement(id); req != nil && s == &req.Statement && len(req.Criteria) == 1 {
				claim.Covers = append(claim.Covers, req.Criteria[0].ID)
			} else if req != nil {
				claim.Covers = append(claim.Covers, s.ID)
			}
		}
		claims = append(claims, claim)
	}
	return claims
}

// namedFiles are a unit's Files:, and those that its own words or its criteria say are to change.
func namedFiles(u *work.Unit) []string {
	files := slices.Clone(u.Files)
	for _, c := range u.Due {
		files = append(files, mention.WorkPaths(c.Text)...)
	}
	return files
}
