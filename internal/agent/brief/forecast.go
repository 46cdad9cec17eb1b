package brief

import (
	"slices"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Forecast works out what a run costs if every task passes first time.
type Forecast struct {
	Reviews  []string
	Oracle   bool
	Commands []string      // approved ones, with which a chore is done
	Window   budget.Window // the spec reviewer's
	IsOpen   func(*work.Unit) bool
	Tokens   func(*work.Unit) int // of one call about a unit
}

// Of counts the agent calls for a plan, and estimates their tokens.
func (f Forecast) Of(plan *work.Plan) (calls, tokens int) {
	count := func(is bool) int { return map[bool]int{true: 1}[is] }
	hasSpec, hasQuality := slices.Contains(f.Reviews, "spec"), slices.Contains(f.Reviews, "quality")
	var reviewed []*work.Unit
	var last *work.Unit
	for _, u := range plan.Units {
		if u.Kind != spec.CodeTask || !f.IsOpen(u) {
			continue
		}
		isChore := len(u.Chore(slices.Concat(f.Commands, u.Keeps))) > 0
		n := count(!isChore) * (1 + count(hasQuality) + count(f.Oracle))
		if hasSpec && (!isChore || !u.Judged()[0].Own) && (hasQuality || plan.HasCriteriaDue(u)) {
			reviewed, n = append(reviewed, u), n+len(Batches(Review{Criteria: u.Judged()}, f.Window))
		}
		last, calls, tokens = u, calls+n, tokens+n*f.Tokens(u)
	}
	if last == nil {
		return 0, 0
	}
	open, settled := plan.LastCriteria(reviewed, last)
	n := count(hasSpec && len(open)+len(settled) > 0)*len(Batches(Review{Criteria: open}, f.Window)) + count(slices.Contains(f.Reviews, "final"))
	return calls + n, tokens + n*f.Tokens(last)
}
