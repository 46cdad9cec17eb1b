package rules

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

var optionalOnly = Rule{
	ID:       "plan/optional-only",
	Summary:  "A criterion that only optional tasks cite",
	Why:      "A run leaves optional tasks out, and ends as complete without it. It is a note if a required task cites another criterion of the requirement.",
	Hint:     "cite it from a task that is not optional, or take it out of the spec",
	Severity: Warning,
	Bad:      exampleRequirement + "## Tasks\n- [ ] **T1** Refuse expired links (optional)\n  - Covers: R1\n- [ ] **T2** Write the manual\n",
	Good:     uncovered.Good,
	run: func(p *pass) {
		if !slices.ContainsFunc(p.plan.Steps, func(s *footprint.Step) bool { return s.Open && s.Optional }) {
			return
		}
		required, optional := map[*spec.Statement]bool{}, map[*spec.Statement]bool{}
		for _, s := range p.plan.Steps {
			for _, c := range p.Covered(s.Task) {
				required[c], optional[c] = required[c] || !s.Optional || s.Done, true
			}
		}
		var unbuilt, uncited []*spec.Statement
		for _, req := range p.Requirements {
			// Other tools cite loosely: a task often builds the criterion next to the one that it names.
			isBegun := slices.ContainsFunc(req.Provable(), func(c *spec.Statement) bool { return required[c] })
			for _, c := range req.Provable() {
				switch {
				case !optional[c] || required[c]:
				case p.TaskList.Dialect == spec.Native || !isBegun:
					unbuilt = append(unbuilt, c)
				default:
					uncited = append(uncited, c)
				}
			}
		}
		if len(unbuilt) > 0 {
			p.reportf(unbuilt[0].Place, "only optional tasks cover %s", some(idsOf(unbuilt)))
		}
		if len(uncited) > 0 {
			p.reportf(uncited[0].Place, "only optional tasks cite %s", some(idsOf(uncited))).Severity = Info
		}
	},
}

func idsOf(criteria []*spec.Statement) []string {
	return namesOf(criteria, func(c *spec.Statement) string { return c.ID })
}

var fileWithoutTask = Rule{
	ID:      "plan/file-without-task",
	Summary: "The design marks a file for change, and no task names it",
	Why: "Each agent does its own task, so the change is made by none. This is a note if all such files are new. " +
		"In other tools' files it is also one if most tasks name no file, if work has begun, or if the mark is in the task list itself.",
	Hint:     "name the file in the task that changes it, or take it out of the design",
	Severity: Warning,
	Bad:      exampleChanges + "## Tasks\n- [ ] **T1** Keep the expiry in `store/links.go`\n",
	Good:     exampleChanges + "## Tasks\n- [ ] **T1** Keep the expiry in `store/links.go` and `web/routes.go`\n",
	run: func(p *pass) {
		if !p.plan.HasWork() || len(p.plan.Tasks()) == 0 {
			return
		}
		marked := firstOfEach(p.plan.Design(), func(t footprint.Touch) bool { return t.Use > mention.Writes && !isIncidental(t.Text) })
		marked = marked[:min(len(marked), mostCandidates)]
		lacking := slices.DeleteFunc(slices.Clone(marked), func(t footprint.Touch) bool {
			return isTaken(p.plan, t.Text) || t.Use == mention.Creates && p.files() != nil && p.files().has(t.Text)
		})
		// A list that names few of the design's files does not go by files.
		if len(lacking) > 0 && len(lacking)*2 <= len(marked) {
			f := p.reportf(lacking[0].Place, "the design marks %s for change, but no task names %s", some(textsOf(lacking)), itOrThem(len(lacking)))
			// A task may build what a new file is for without naming it.
			if !slices.ContainsFunc(lacking, func(t footprint.Touch) bool { return t.Use != mention.Creates }) {
				f.Severity = Info
			}
			// A plan's own lists of files also hold references and follow-ups.
			isListed := lacking[0].Place.Doc == p.TaskList || strings.Contains(p.TaskList.Text, path.Base(lacking[0].Text))
			if isListed || !goesByFiles(p.plan) || p.isUnderWay() || p.hasLostTasks() {
				noteIfForeign(f)
			}
		}
	},
}

// goesByFiles reports whether most tasks name a file, so that it means something when none names this one.
func goesByFiles(plan *footprint.Plan) bool {
	naming := map[*footprint.Step]bool{}
	for _, t := range plan.Tasks() {
		naming[t.Step] = true
	}
	return len(naming)*2 > len(plan.Steps)
}

const exampleChanges = "## Files to change\n- `store/links.go`\n- `web/routes.go`\n"

// isIncidental reports whether a file changes along with other work: a document, a lock file or a package's marker.
func isIncidental(file string) bool {
	ext := path.Ext(file)
	return ext == ".md" || ext == ".lock" || strings.Contains(file, "-lock.") || strings.HasPrefix(file, "specs/") || path.Base(file) == "__init__.py"
}

// isTaken reports whether a task names a file, or the thing that it is named after.
func isTaken(plan *footprint.Plan, file string) bool {
	if len(plan.Of(path.Base(file))) > 0 {
		return true
	}
	stem := mention.Squash(strings.TrimSuffix(strings.TrimPrefix(mention.Stem(file), "test_"), "_test"))
	return slices.ContainsFunc(plan.Steps, func(s *footprint.Step) bool { return strings.Contains(s.Squashed(), stem) })
}

func itOrThem(n int) string {
	if n == 1 {
		return "it"
	}
	return "them"
}
