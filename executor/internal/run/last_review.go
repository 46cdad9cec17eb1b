package run

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

const lastReviewStage = "last-review"

// lastReviewer looks at the finished branch: the spec reviewer at what no task's review has settled, and the quality reviewer at all of it.
type lastReviewer struct {
	run    *run
	runner attempt.Runner
	built  []*work.Unit // by an agent, in run order
}

// reviewLast does nothing until every task is settled. What it finds is built once more, as a fix; what is left after that is reported.
func (r *run) reviewLast(ctx context.Context, runner attempt.Runner) error {
	f, l := r.feature, lastReviewer{run: r, runner: runner}
	for _, u := range f.Plan.Units {
		if !f.Branch.IsDone(u) && !f.History(u).Skipped && u.Kind != spec.ManualTask {
			return nil
		}
		if f.Branch.IsDone(u) && len(f.Branch.Commits(u)) > 0 && u.Kind == spec.CodeTask {
			l.built = append(l.built, u)
		}
	}
	if len(l.built) == 0 || r.only != nil {
		return nil
	}
	final := f.Branch.Final()
	err := l.reviewSpec(ctx, &final)
	if err == nil {
		err = l.reviewQuality(ctx, &final)
	}
	if reflect.DeepEqual(final, f.Branch.Final()) {
		return err
	}
	// One review is saved even if the other was cut short, since it is paid for.
	if err := cmp.Or(f.Branch.SaveFinal(context.WithoutCancel(ctx), final, "Record the last review of "+f.Source.Feature.Name()), err); err != nil {
		return err
	}
	return l.orderFix(ctx)
}

// last is the last unit that changed a file.
func (l lastReviewer) last() *work.Unit {
	for _, u := range slices.Backward(l.built) {
		if known := l.run.feature.History(u).Result; known == nil || len(known.Files) > 0 {
			return u
		}
	}
	return l.built[len(l.built)-1]
}

// call names the last task, since a script that plays the reviewer expects a task's id.
func (l lastReviewer) call(role agent.Role, label string) (attempt.Call, attempt.Subject) {
	r, last := l.run, l.last()
	call := attempt.Call{Role: role, Task: last.ID, Attempt: r.feature.History(last).Attempts, Label: label}
	return call, attempt.Subject{Base: r.feature.Branch.Tip(), Since: r.approved, Tree: r.feature.Branch.Tip(), Approved: r.approvedTests, Own: r.files.Paths}
}

func (l lastReviewer) briefing() brief.Briefing {
	f := l.run.feature
	told := brief.Briefing{Guide: f.Guides().Project, Documents: documentsOf(f.Source)}
	for _, u := range l.built {
		if known := f.History(u).Result; known != nil {
			told.Guidance = append(told.Guidance, known.Answers...)
		}
	}
	return told
}

func (l lastReviewer) reviewSpec(ctx context.Context, final *record.Final) error {
	r, f := l.run, l.run.feature
	var reviewed []*work.Unit
	for _, u := range l.built {
		if known := f.History(u).Result; known != nil && slices.ContainsFunc(known.Criteria, func(c result.Criterion) bool { return c.Verdict != "" }) {
			reviewed = append(reviewed, u)
		}
	}
	open, settled := f.Plan.LastCriteria(reviewed, l.built[len(l.built)-1])
	if _, wasMade := final.Rulings[lastReviewStage]; wasMade {
		isRuled := func(c work.Criterion) bool { _, is := final.Rulings[c.Key()]; return is }
		open, settled = slices.DeleteFunc(slices.Concat(open, settled), isRuled), nil
	}
	bounds, known := f.Plan.ConstraintsHash(), cmp.Or(f.History(l.last()).Result, &result.Result{})
	_, areRuled := final.Rulings[bounds]
	haveMoved := !areRuled && known.Bounds != "" && known.Bounds != bounds
	if len(open)+len(settled) == 0 && !haveMoved || !slices.Contains(r.opts.Reviews, "spec") || !r.agents.has(agent.SpecReview) {
		return nil
	}
	l.runner.Report.Say("", progress.Review, "the finished feature, against the spec")
	call, subject := l.call(agent.SpecReview, lastReviewStage)
	ruling, err := l.runner.AskSpecReviewer(ctx, call, subject, brief.Review{
		Subject: "the finished feature", Criteria: open, Settled: settled, Ran: f.Source.Config.Keep, Told: l.briefing(),
		Witnesses: attempt.WitnessesByCriterion(f.Witnesses()), MayPassOver: true,
	}, r.opts.windowOf(f.Source.Config, agent.SpecReview))
	if err != nil {
		return err
	}
	tried := result.Result{Witnesses: f.Witnesses()}
	for _, c := range open {
		tried.Criteria = append(tried.Criteria, result.Find(ruling.Criteria, c.ID).Witnessed(tried.Witnesses))
	}
	if tried, err = l.runner.TryBreaks(ctx, subject.Base, subject.Tree, tried, suitesAmong(f.Source.Config.Keep), gate.Verdict{}); err != nil {
		return err
	}
	rulings := map[string]result.Criterion{lastReviewStage: {ID: lastReviewStage}, bounds: {ID: "constraints"}}
	maps.Copy(rulings, final.Rulings)
	for i, c := range open {
		rulings[c.Key()] = tried.Criteria[i]
	}
	for _, c := range settled {
		if rulings[c.Key()] = (result.Criterion{ID: c.ID}); result.Find(ruling.Criteria, c.ID).IsGap() {
			rulings[c.Key()] = result.Find(ruling.Criteria, c.ID)
		}
	}
	for _, c := range ruling.Constraints {
		if delete(rulings, c.ID); c.IsGap() {
			rulings[c.ID] = c
		}
	}
	final.Rulings = rulings
	return nil
}

func (l lastReviewer) reviewQuality(ctx context.Context, final *record.Final) error {
	r := l.run
	if final.Remarks != nil || !slices.Contains(r.opts.Reviews, "final") || !r.agents.has(agent.QualityReview) {
		return nil
	}
	l.runner.Report.Say("", progress.Review, "the finished feature, for quality")
	call, subject := l.call(agent.QualityReview, "final-review")
	subject.Base = subject.Since
	blocking, minor, err := l.runner.AskQualityReviewer(ctx, call, subject, l.briefing())
	if err != nil {
		return err
	}
	final.Remarks = append(append([]string{}, blocking...), minor...)
	return nil
}

// orderFix reopens the last task to mend what the reviews found. No task was approved for that work, so it is ordered only once.
func (l lastReviewer) orderFix(ctx context.Context) error {
	f, owner := l.run.feature, l.last()
	if slices.ContainsFunc(f.Plan.Units, func(u *work.Unit) bool { return f.History(u).Skipped || isFixing(f.History(u)) }) {
		return nil
	}
	var findings []string
	for _, c := range report.Of(f).Missing() {
		s, _ := f.Source.Feature.Statement(c.ID)
		findings = append(findings, attempt.DescribeGap(c)+"\n"+s.Whole.Quote())
	}
	for _, remark := range f.Branch.Final().Remarks {
		if !strings.HasPrefix(remark, "minor: ") {
			findings = append(findings, remark)
		}
	}
	if len(findings) == 0 || f.History(owner).Failures+1 >= l.run.opts.Attempts {
		return nil
	}
	if err := f.Branch.Reopen(ctx, owner); err != nil {
		return err
	}
	finding := "its own work has landed, but the finished feature lacks the following, which no other task will build. Build it now:\n"
	return rejectLanded(f, l.runner.Report, owner, lastReviewStage, finding+strings.Join(findings, "\n"))
}

func isFixing(h journal.History) bool {
	return slices.ContainsFunc(h.Refusals, func(r journal.Refusal) bool { return r.Stage == lastReviewStage })
}

// fixTitle is that of a unit's next commit if it was reopened for a fix, and otherwise "".
func fixTitle(f *runstate.Feature, u *work.Unit) string {
	if !isFixing(f.History(u)) || len(f.Branch.Commits(u)) != 1 {
		return ""
	}
	var ids []string
	for _, c := range f.Branch.Final().Rulings {
		if c.IsGap() {
			ids = append(ids, c.ID)
		}
	}
	slices.Sort(ids)
	return "Fix " + cmp.Or(strings.Join(ids, ", "), "what the final review found")
}
