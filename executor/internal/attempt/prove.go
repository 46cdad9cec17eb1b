package attempt

import (
	"context"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/distinct"
)

// Prove judges a unit on a tree that somebody else built. Unlike [Runner.Run] it goes on past a refusal, so as to say all
// that can be said. Witnesses are the tests that fail without the work, whatever they prove.
func (r Runner) Prove(ctx context.Context, job Job) (o Outcome, witnesses []string, err error) {
	t := task{job: job, unit: job.Unit, from: job.Base}
	if o, err = r.establish(ctx, t, Outcome{Tree: job.Tree}); err != nil {
		return o, nil, err
	}
	o, v, err := r.judge(ctx, t, o)
	if err != nil {
		return o, nil, err
	}
	if o = o.weighed(t, v); job.has(agent.SpecReview) {
		ruling, err := r.specRuling(ctx, t, o)
		if err != nil {
			return o, nil, err
		}
		o.Reached.SpecReview = &ruling.SpecReview
		o = o.weighed(t, v)
	}
	for i, c := range o.Result.Criteria {
		if at := slices.IndexFunc(c.Checks, v.Fails); at >= 0 {
			o.Result.Criteria[i].Verdict, o.Result.Criteria[i].Gap = "missing", "`"+c.Checks[at]+"` does not pass"
		}
	}
	if o.Result, err = r.TryBreaks(ctx, job.Base, o.Tree, o.Result, job.Briefing.Suites, v); err != nil {
		return o, nil, err
	}
	for _, w := range slices.Concat(v.Witnesses, v.Unclaimed) {
		if w.Evidence != result.NoEvidence && !result.Voids(o.Result.Changes, w) {
			witnesses = distinct.Append(witnesses, w.Name)
		}
	}
	o.Findings = append(o.Findings, lostTests(o.Result.Changes)...)
	return o, witnesses, nil
}
