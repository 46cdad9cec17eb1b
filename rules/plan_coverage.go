package rules

import (
	"slices"
	"strings"

	"example.com/specvise/spec"
)

var planRules = []Rule{cycle, unknownRef, uncovered, trivialCheck}

const exampleRequirement = "## Requirements\n- **R1** When a link has expired, the server shall answer 410.\n"

var uncovered = Rule{
	ID:       "plan/uncovered",
	Summary:  "A requirement or criterion that no task covers",
	Why:      "No agent will be told about it, and nothing will notice that it is missing.",
	Hint:     "add it to the Covers: of the task that builds it, or add a task",
	Severity: Error,
	Bad:      exampleRequirement + "- **R2** The server shall log each expired link.\n## Tasks\n- [ ] **T1** Refuse expired links\n  - Covers: R1\n",
	Good:     exampleRequirement + "## Tasks\n- [ ] **T1** Refuse expired links\n  - Covers: R1\n",
	run: func(p *pass) {
		if len(p.Tasks) == 0 {
			return
		}
		if p.TaskList.Dialect != spec.Native && !p.citesRequirements() {
			return
		}
		covered := p.covered()
		for _, req := range p.Requirements {
			var missing []*spec.Statement
			for _, c := range req.Provable() {
				if !covered[c] {
					missing = append(missing, c)
				}
			}
			if len(missing) > 0 {
				p.reportUncovered(req, missing)
			}
		}
	},
}

func (p *pass) reportUncovered(req *spec.Requirement, missing []*spec.Statement) {
	native := p.TaskList.Dialect == spec.Native
	if !native && req.Kind == spec.Outcome {
		return // other tools do not expect a task per success criterion
	}
	at, ids := req.Place, []string{req.ID}
	if len(missing) < len(req.Provable()) {
		at, ids = missing[0].Place, nil
		for _, c := range missing {
			ids = append(ids, c.ID)
		}
	}
	if f := p.reportf(at, "no task covers %s", strings.Join(ids, ", ")); !native {
		f.Severity = Warning
	}
}

// covered is the set of criteria that some task covers. A reference to "all" does not count.
func (p *pass) covered() map[*spec.Statement]bool {
	covered := map[*spec.Statement]bool{}
	for _, t := range p.Tasks {
		for _, c := range p.Covered(t) {
			covered[c] = covered[c] || !t.Dropped
		}
	}
	return covered
}

// citesRequirements reports whether the list means to trace its tasks to requirements.
func (p *pass) citesRequirements() bool {
	return slices.ContainsFunc(p.Tasks, func(t *spec.Task) bool {
		return slices.ContainsFunc(t.Covers, func(ref spec.Ref) bool { return !ref.Informal })
	})
}
