package attempt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// proveByBreaks tries the reviewer's breaks. The implementer is shown those that survive, once, and only its tests are taken.
// Whatever comes of that, the work that has passed stands.
func (r Runner) proveByBreaks(ctx context.Context, t task, o Outcome, v gate.Verdict) (Outcome, error) {
	tried, err := r.TryBreaks(ctx, t.job.Base, o.Tree, o.Result, t.job.Briefing.Suites, v)
	var survivors []brief.Survivor
	for i, c := range tried.Criteria {
		if edit := o.Result.Criteria[i].Edit; c.Break == result.Survived {
			survivors = append(survivors, brief.Survivor{Criterion: t.unit.Judged()[i], Path: edit.Path, Find: edit.Find, Replace: edit.Replace})
		}
	}
	if err == nil && len(survivors) > 0 && t.job.MayMend && !o.Reached.IsMended {
		mended, verdict, err := r.mend(ctx, t, o, survivors)
		if err != nil {
			return o, err
		}
		if !mended.isOver() {
			return r.proveByBreaks(ctx, t, mended, verdict)
		}
		tried.Warnings = append(tried.Warnings, "the tests that were to catch a break were left out: "+strings.Join(mended.Findings, "\n"))
	}
	o.Result = tried
	return o, err
}

// mend has the implementer add tests, and puts those through the gate.
func (r Runner) mend(ctx context.Context, t task, o Outcome, survivors []brief.Survivor) (_ Outcome, v gate.Verdict, _ error) {
	r.Report.Say(t.unit.ID, progress.Implement, "adding tests, since a break went unnoticed")
	call := t.call(agent.Implement, brief.Mend(r.Plan.Feature, survivors, t.job.Briefing.Suites))
	call.Label = "mend"
	reply, failure, err := ask[implementReply](ctx, r, call, t.job.Base, o.Tree)
	if err != nil || failure != "" {
		return o.refused(string(agent.Implement), failure), v, err
	}
	written, problem, err := r.snapshot(ctx, t, &o)
	if err != nil || problem != "" {
		return o.refused(gate.GuardStage, problem), v, err
	}
	if o.Tree, err = r.Gate.TestsOver(ctx, o.Tree, written); err != nil {
		return o, v, err
	}
	known, remarks := o.Result.Changes, o.Result.Warnings
	o.Reached.Claims, o.Reached.IsMended = slices.Concat(o.Reached.Claims, reply.claims()), true
	if o, v, err = r.judge(ctx, t, o); err != nil || o.isOver() {
		return o, v, err
	}
	if len(o.Result.Changes) > len(known) {
		return o.refused(gate.GreenStage, "they change other tests"), v, nil
	}
	o.Result.Warnings = distinct.Append(o.Result.Warnings, remarks...)
	return o, v, r.Reached(o.Tree, o.Reached)
}

// TryBreaks tries the break of each of a result's criteria on a tree. A criterion then has the evidence of the test that
// caught its break, or none if that survived.
func (r Runner) TryBreaks(ctx context.Context, commit, tree string, of result.Result, suites []string, v gate.Verdict) (result.Result, error) {
	of.Criteria, of.Witnesses = slices.Clone(of.Criteria), slices.Clone(of.Witnesses)
	if slices.ContainsFunc(of.Criteria, func(c result.Criterion) bool { return c.Edit != nil }) {
		r.Report.Say("", progress.Green, "trying each break")
	}
	for i := range of.Criteria {
		c := &of.Criteria[i]
		tests, edit := gate.Tests{Checks: slices.DeleteFunc(slices.Clone(c.Checks), v.Discredits), Suites: suites, Names: c.Tests}, c.Edit
		if c.Tests, c.Edit = nil, nil; c.Verdict != result.Met {
			continue
		}
		for _, w := range of.Witnesses {
			if slices.Contains(w.Covers, c.ID) {
				tests.Names = append(slices.Clip(tests.Names), w.Name)
			}
		}
		fate, catcher, err := r.Gate.TryBreak(ctx, commit, tree, edit, tests)
		if err != nil {
			return of, err
		}
		switch c.Break = fate; {
		case fate == result.Survived:
			c.Evidence, c.Witnesses = result.NoEvidence, nil
			c.Gap = fmt.Sprintf("its tests still pass with %s in place of %s in %s", quoted(edit.Replace), quoted(edit.Find), edit.Path)
		case fate == result.Caught && !result.Voids(of.Changes, catcher):
			if c.Evidence != result.Independent {
				c.Evidence = result.SelfTested
			}
			if !slices.Contains(c.Checks, catcher.Name) && !slices.Contains(c.Witnesses, catcher.Name) {
				catcher.Covers, catcher.Evidence = []string{c.ID}, result.SelfTested
				c.Witnesses, of.Witnesses = append(slices.Clip(c.Witnesses), catcher.Name), append(of.Witnesses, catcher)
			}
		}
	}
	of.Evidence = result.EvidenceOf(of.Criteria)
	return of, nil
}

func quoted(code string) string {
	if strings.TrimSpace(code) == "" {
		return "nothing"
	}
	return spec.Backtick(sentence.Shorten(sentence.OneLine(code), 120))
}
