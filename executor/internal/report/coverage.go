package executor

import (
	"cmp"
	"slices"

	"example.com/specvise/executor/internal/result"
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

func (r reports) coverage(tasks []TaskReport) []Coverage {
	units, results := map[string][]string{}, map[string]CriterionReport{}
	for i, u := range r.plan.Units {
		for _, t := range u.Tasks {
			for _, c := range r.plan.Feature.Covered(t) {
				units[c.ID] = append(units[c.ID], u.ID)
			}
		}
		for _, c := range tasks[i].Criteria {
			results[c.ID] = c
		}
	}
	coverage, witnesses, rulings := []Coverage{}, r.witnesses(), r.branch.Rulings()
	for _, c := range r.plan.SpecCriteria() {
		line, isDue := results[c.ID]
		ruling, isAsked := rulings[rulingKey(c)]
		if ruling.ID = c.ID; !isDue {
			line = criterionReport(c, result.Result{Criteria: []result.Criterion{ruling.Witnessed(witnesses)}, Witnesses: witnesses}, true)
			if ruling.Verdict == "" && line.Evidence == NoEvidence {
				line.Gap = map[bool]string{true: "not judged", false: "no task cites it"}[isAsked]
			}
		} else if ruling.Verdict != "" {
			line.Verdict, line.Built, line.Where, line.Gap = ruling.Verdict, ruling.Built, list(ruling.Where), cmp.Or(ruling.Gap, line.Gap)
		}
		if line.Verdict == result.Context {
			continue
		}
		coverage = append(coverage, Coverage{c.Requirement, c.ID, c.Text, list(slices.Compact(units[c.ID])), line})
	}
	return coverage
}

// witnesses are those of all the tasks that are done.
func (r reports) witnesses() (all []result.Witness) {
	for _, u := range r.branch.Done() {
		if known := r.history(u).Result; known != nil {
			all = append(all, known.Witnesses...)
		}
	}
	return all
}

// missing are the last review's rulings that fail a run. What a person left out of the plan, skipped or has yet to do is no surprise.
func (r reports) missing() (gaps []result.Criterion) {
	rulings := r.branch.Rulings()
	if len(rulings) == 0 || len(r.branch.Done()) == 0 {
		return nil
	}
	_, excused := r.plan.Uncited()
	for _, u := range r.plan.Units {
		if !r.branch.IsDone(u) {
			excused = append(excused, u.Due...)
		}
	}
	for _, c := range r.plan.SpecCriteria() {
		ruling := rulings[rulingKey(c)]
		if ruling.IsGap() && !slices.ContainsFunc(excused, func(e work.Criterion) bool { return e.ID == c.ID }) {
			gaps = append(gaps, ruling)
		}
	}
	return gaps
}

func (r reports) missingIDs() (ids []string) {
	for _, c := range r.missing() {
		ids = append(ids, c.ID)
	}
	return ids
}
