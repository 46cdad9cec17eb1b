package rules

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec"
)

var planRules = []Rule{
	cycle, unknownRef, uncovered, untraced, coversNothing, unchecked, trivialCheck, emptyTask, oversized, sharedFile, protectedPath,
	missingPath, missingCommand, alreadyBuilt, optionalOnly, fileWithoutTask, needsPerson,
}

const exampleRequirement = "## Requirements\n- **R1** When a link has expired, the server shall answer 410.\n"

var uncovered = Rule{
	ID:      "plan/uncovered",
	Summary: "A requirement or criterion that no task covers",
	Why: "No agent will be told about it, and nothing will notice that it is missing. " +
		"In other tools' lists this is a warning, or a note where the list names the requirement in some other way.",
	Hint:     "add it to the Covers: of the task that builds it, or add a task",
	Severity: Error,
	Bad:      exampleRequirement + "- **R2** The server shall log each expired link.\n## Tasks\n- [ ] **T1** Refuse expired links\n  - Covers: R1\n",
	Good:     exampleRequirement + "## Tasks\n- [ ] **T1** Refuse expired links\n  - Covers: R1\n",
	folds:    true,
	run: func(p *pass) {
		if hasOtherNumbering(p.Feature) {
			return // plan/unknown-ref gives the cause
		}
		covered := p.covered()
		traced := p.tracedKinds()
		for _, req := range p.Requirements {
			missing := slices.DeleteFunc(slices.Clone(req.Provable()), func(c *spec.Statement) bool { return covered[c] })
			if traced[req.Kind] && len(missing) > 0 {
				p.reportUncovered(req, missing)
			}
		}
	},
}

func (p *pass) reportUncovered(req *spec.Requirement, missing []*spec.Statement) {
	at, ids := req.Place, []string{req.ID}
	if len(missing) < len(req.Provable()) {
		at, ids = missing[0].Place, idsOf(missing)
	}
	if ids[0][0] <= '9' {
		ids[0] = "requirement " + ids[0]
	}
	f := p.reportf(at, "no task covers %s", strings.Join(ids, ", "))
	if p.TaskList.Dialect != spec.Native {
		if f.Severity = Info; p.reported <= mostCandidates && !p.mayBeCited(req) {
			f.Severity = Warning
		}
	}
}

// isInstalment reports whether a list starts late, say at 17, so that earlier tasks covered the rest.
func isInstalment(f *spec.Feature) bool {
	first, err := strconv.Atoi(strings.TrimPrefix(f.Tasks[0].ID, "T"))
	return err == nil && first > 2 && f.TaskList.Dialect != spec.Native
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

func (p *pass) tracedKinds() map[spec.RequirementKind]bool {
	return map[spec.RequirementKind]bool{spec.Required: p.traces(spec.Required), spec.Story: p.traces(spec.Story), spec.Outcome: p.traces(spec.Outcome)}
}

// traces reports whether the task list means to cover requirements of a kind. In other tools'
// lists a few passing mentions do not, and success criteria are never expected to have a task.
func (p *pass) traces(kind spec.RequirementKind) bool {
	if len(p.Tasks) == 0 || p.TaskList.Dialect != spec.Native && kind == spec.Outcome || isInstalment(p.Feature) {
		return false
	}
	cited, total := map[*spec.Requirement]bool{}, 0
	for _, t := range p.Tasks {
		for _, ref := range t.Covers {
			_, req := p.Statement(ref.ID)
			// Tasks that the interview added cite their lens answers, whatever the rest of the list does.
			counts := req != nil && req.Kind == kind && req.Lens == ""
			if p.TaskList.Dialect == spec.Native || counts && !ref.Informal {
				return true
			}
			if counts {
				cited[req] = true
			}
		}
	}
	for _, req := range p.Requirements {
		if req.Kind == kind && req.Lens == "" {
			total++
		}
	}
	return len(cited) > 0 && len(cited)*4 >= total*3
}

var untraced = Rule{
	ID:       "plan/untraced",
	Summary:  "A task list that cites no requirements",
	Why:      "Nothing shows that every requirement has a task, and each brief must carry the whole spec. In other tools' lists this is only a note.",
	Hint:     "add Covers: bullets; `specvise plan --annotate` proposes them",
	Severity: Error,
	Bad:      exampleRequirement + "## Tasks\n- [ ] **T1** Refuse expired links\n",
	Good:     uncovered.Good,
	run: func(p *pass) {
		cites := func(t *spec.Task) bool { return len(t.Covers) > 0 }
		if len(p.Tasks) == 0 || len(p.Requirements) == 0 || slices.ContainsFunc(p.Tasks, cites) || p.Dialect == spec.Superpowers {
			return
		}
		noteIfForeign(p.reportf(top(p.TaskList), "no task cites a requirement, so coverage was not checked"))
	},
}

var coversNothing = Rule{
	ID:       "plan/covers-nothing",
	Summary:  "A task that serves no requirement and has no check of its own",
	Why:      "Either the work was not asked for, or the spec is missing a requirement.",
	Hint:     "add Covers: or a Check:, or remove the task",
	Severity: Warning,
	Bad:      uncovered.Good + "- [ ] **T2** Add a dark theme\n",
	Good:     uncovered.Good,
	run: func(p *pass) {
		if !p.traces(spec.Required) || p.TaskList.Dialect != spec.Native {
			return // other tools' lists are full of set-up tasks, by design
		}
		for _, t := range p.openTasks() {
			if len(t.Covers)+len(t.Checks)+len(p.Covered(t)) == 0 && !t.CoversAll && t.Kind == spec.CodeTask {
				p.reportf(t.Place, "%s covers no requirement", t.ID)
			}
		}
	},
}

// openTasks are the tasks that are work still to be done.
func (p *pass) openTasks() []*spec.Task {
	return slices.DeleteFunc(slices.Clone(p.graph.Order), func(t *spec.Task) bool { return t.Done || t.Dropped })
}
