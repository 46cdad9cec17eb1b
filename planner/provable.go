package planner

import (
	"slices"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/spec"
)

// countProvable counts all the spec's criteria, and those with a check that can go from red to green.
// A plan with no spec behind it is judged by its tasks' own text.
func countProvable(plan *work.Plan, keeps []string) (provable, all int) {
	isProvable := map[string]bool{}
	var own []work.Criterion
	for _, u := range plan.Units {
		for _, c := range u.Judged() {
			isProvable[c.ID] = u.Kind == spec.CodeTask && !u.Tasks[0].Done && slices.ContainsFunc(c.Checks, func(check string) bool {
				return !isGreenAlready(check, slices.Concat(keeps, u.Keeps))
			})
			own = append(own, c)
		}
	}
	criteria := plan.SpecCriteria()
	if len(criteria) == 0 {
		criteria = own
	}
	for _, c := range criteria {
		if isProvable[c.ID] {
			provable++
		}
	}
	return provable, len(criteria)
}

// isGreenAlready goes by the command alone, since nothing is run before it is approved. A whole suite is taken to pass.
func isGreenAlready(check string, keeps []string) bool {
	_, cannotFail := shell.AlwaysGreen(check)
	return cannotFail || slices.Contains(keeps, check) || testrun.RunsWholeSuite(check)
}
