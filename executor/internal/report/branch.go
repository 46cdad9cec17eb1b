package report

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/state"
	"example.com/specvise/internal/plan/work"
)

// OfBranch reports on work that was built without a plan, as the one task of a [work.Whole]. Any finding fails it.
func OfBranch(plan *work.Plan, branch string, known result.Result, findings, witnesses []string, calls *journal.Journal) *Report {
	u := plan.Units[0]
	t := taskReport(u, state.Task{Status: state.Done, Evidence: known.Evidence, Reason: strings.Join(findings, "\n")}, known)
	if t.Witnesses = witnesses; len(findings) > 0 {
		t.Status = state.Failed
	}
	r := &Report{Feature: u.Title, Branch: branch, IsUnplanned: true, Coverage: []Coverage{}, Holdout: Holdout{FalsePasses: []string{}}, Audit: auditOf(calls)}
	for _, c := range u.Due {
		if line := criterionReport(c, known, true); line.Verdict != result.Context {
			t.Criteria, r.Coverage = append(t.Criteria, line), append(r.Coverage, Coverage{c.Requirement, c.ID, c.Text, []string{u.ID}, line})
		}
	}
	for _, c := range slices.Concat(known.Criteria, known.Constraints) {
		if c.IsGap() {
			r.Missing = append(r.Missing, c.ID)
		}
	}
	t.Criteria = append(append([]CriterionReport{}, t.Criteria...), brokenConstraints(plan, known.Constraints)...)
	r.Tasks = []TaskReport{t}
	return r
}

func brokenConstraints(plan *work.Plan, rulings []result.Criterion) (lines []CriterionReport) {
	for _, c := range plan.Feature.Constraints {
		if result.Find(rulings, c.ID).IsGap() {
			lines = append(lines, criterionReport(work.Criterion{ID: c.ID, Text: c.Text}, result.Result{Criteria: rulings}, false))
		}
	}
	return lines
}

// IsFailing reports whether a task has failed or a criterion is missing.
func (r *Report) IsFailing() bool {
	return len(r.Missing) > 0 || slices.ContainsFunc(r.Tasks, func(t TaskReport) bool { return t.Status == state.Failed })
}
