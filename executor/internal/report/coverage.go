package report

import (
	"cmp"
	"slices"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
)

// Coverage is a criterion, the tasks that cover it, and what is known of it. A requirement without criteria is its own.
type Coverage struct {
	Requirement string   `json:"requirement"`
	Criterion   string   `json:"criterion"`
	Said        string   `json:"said"`
	Tasks       []string `json:"tasks"`
	// Result is that of the task with which it was due, or else the last review's.
	Result CriterionReport `json:"result"`
}

func (r Reports) coverage(tasks []TaskReport) []Coverage {
	units, results := map[string][]string{}, map[string]CriterionReport{}
	for i, u := range r.Plan.Units {
		for _, t := range u.Tasks {
			for _, c := range r.Plan.Feature.Covered(t) {
				units[c.ID] = append(units[c.ID], u.ID)
			}
		}
		for _, c := range tasks[i].Criteria {
			results[c.ID] = c
		}
	}
	coverage, witnesses, rulings := []Coverage{}, r.Witnesses(), r.Branch.Final().Rulings
	for _, c := range r.Plan.SpecCriteria() {
		line, isDue := results[c.ID]
		ruling, isAsked := rulings[c.Key()]
		if ruling.ID = c.ID; !isDue {
			if ruling.Break == "" {
				ruling = ruling.Witnessed(witnesses)
			}
			line = criterionReport(c, result.Result{Criteria: []result.Criterion{ruling}, Witnesses: witnesses}, true)
			if ruling.Verdict == "" && line.Evidence == result.NoEvidence {
				line.Gap = map[bool]string{true: "not judged", false: "no task cites it"}[isAsked]
			}
		} else if ruling.Verdict != "" {
			line.Verdict, line.Built, line.Where, line.Gap = ruling.Verdict, ruling.Built, list(ruling.Where), cmp.Or(ruling.Gap, line.Gap)
			if line.Break = cmp.Or(ruling.Break, line.Break); ruling.Break == result.Survived || ruling.Break == result.Caught {
				line.Evidence, line.Witnesses, line.Gap = ruling.Evidence, list(ruling.Witnesses), ruling.Gap
			}
		}
		if line.Verdict == result.Context {
			continue
		}
		coverage = append(coverage, Coverage{c.Requirement, c.ID, c.Text, list(slices.Compact(units[c.ID])), line})
	}
	return coverage
}

// Missing are the last review's rulings that fail a run. What a person left out of the plan, skipped or has yet to do is no surprise.
func (r Reports) Missing() (gaps []result.Criterion) {
	rulings := r.Branch.Final().Rulings
	if len(rulings) == 0 || len(r.Branch.Done()) == 0 {
		return nil
	}
	_, excused := r.Plan.Uncited()
	for _, u := range r.Plan.Units {
		if !r.Branch.IsDone(u) {
			excused = append(excused, u.Due...)
		}
	}
	for _, c := range r.Plan.SpecCriteria() {
		ruling := rulings[c.Key()]
		if ruling.IsGap() && !slices.ContainsFunc(excused, func(e work.Criterion) bool { return e.ID == c.ID }) {
			gaps = append(gaps, ruling)
		}
	}
	for _, c := range r.Plan.Feature.Constraints {
		if rulings[c.ID].IsGap() {
			gaps = append(gaps, rulings[c.ID])
		}
	}
	return gaps
}

func (r Reports) missingIDs() []string {
	return each.Of(r.Missing(), func(c result.Criterion) string { return c.ID })
}
