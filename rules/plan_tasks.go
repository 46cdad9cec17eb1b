package rules

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/file/glob"
	"example.com/specvise/internal/plan/tasksize"
	"example.com/specvise/rules/internal/footprint"
	"example.com/specvise/spec"
)

var emptyTask = Rule{
	ID:       "plan/placeholder",
	Summary:  "A task with nothing to act on",
	Why:      "The agent gets a title that fits any change, and makes one up.",
	Hint:     "say what is to be changed, or remove the task",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Fix remaining stuff\n",
	Good:     "## Tasks\n- [ ] **T1** Fix the leap-year bug in expiry\n",
	folds:    true,
	run: func(p *pass) {
		for _, t := range p.openTasks() {
			bare := len(t.Covers)+len(t.Checks)+len(t.Files) == 0 && strings.TrimSpace(t.Body.Visible()[t.Place.End-t.Body.Start:]) == ""
			if title := strings.ToLower(t.Title); bare && isGeneric(title) || title == "" || title == "tbd" || title == "todo" {
				p.reportf(t.Place, "%s gives nothing to act on", t.ID)
			}
		}
	},
}

var genericWords = strings.Fields(`implement implementation add do fix finish complete update make write build work misc miscellaneous
	other remaining rest stuff things thing it the a of and feature features code task tasks cleanup clean up polish refactor refactoring
	improvements changes bugs issues final todo tbd placeholder description here more etc everything logic`)

func isGeneric(title string) bool {
	words := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(" .,:[]()…*", r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(genericWords, word) })
}

var oversized = Rule{
	ID:       "plan/too-large",
	Summary:  "A task over the granularity",
	Why:      "The more one agent is asked to do, the more of it gets lost. Other tools' lists are held to coarse, and get a note.",
	Hint:     "split it with `specvise task split`, or choose a coarser granularity",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Rename the store\n  - Files: `a.go`, `b.go`, `c.go`, `d.go`, `e.go`, `f.go`, `g.go`\n",
	Good:     "## Tasks\n- [ ] **T1** Rename the store\n  - Files: `a.go`, `b.go`\n",
	run: func(p *pass) {
		limits := p.limits(p.Granularity())
		if p.TaskList != nil && p.TaskList.Dialect != spec.Native {
			limits = p.limits(string(tasksize.Coarse))
		}
		for _, t := range p.openTasks() {
			n := p.Size(p.Covered(t))
			if p.TaskList.Dialect != spec.Native {
				n = len(t.Covers) // citing a whole requirement is loose there, and no claim to build all of it
			}
			if n > limits.Criteria && t.Kind == spec.CodeTask {
				noteIfForeign(p.reportf(t.Place, "%s covers %d criteria, and the limit is %d", t.ID, n, limits.Criteria))
			} else if n := len(t.Files); n > limits.Files {
				noteIfForeign(p.reportf(t.Place, "%s names %d files, and the limit is %d", t.ID, n, limits.Files))
			}
		}
	},
}

var sharedFile = Rule{
	ID:       "plan/shared-file",
	Summary:  "Tasks that may run side by side and change one file",
	Why:      "Neither sees the other's change, so they conflict or undo each other.",
	Hint:     "make one need the other, or drop the parallel marker",
	Severity: Warning,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - Files: `links.go`\n- [ ] **T2** Serve links\n  - Files: `links.go`\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n  - Files: `links.go`\n- [ ] **T2** Serve links\n  - Files: `links.go`\n  - Needs: T1\n",
	folds:    true,
	run: func(p *pass) {
		last, said := map[string]*spec.Task{}, map[string]bool{}
		for _, t := range p.openTasks() {
			for _, file := range t.Files {
				if path.Ext(file) == "" && strings.Contains(file, "/") || p.TaskList.Dialect != spec.Native && (!t.Parallel || !isWorkedOn(p.plan, t, file)) {
					continue // a folder, or a file that another tool's task may only mention
				}
				if other := last[file]; other != nil && !said[file] && !p.waitsFor(t, other) {
					said[file] = true
					p.reportf(t.Place, "%s and %s may run side by side, and both change %s", other.ID, t.ID, file)
				}
				last[file] = t
			}
		}
	},
}

// isWorkedOn trusts the first file that a task names. Of any other, the text must say that the task alters it.
func isWorkedOn(plan *footprint.Plan, t *spec.Task, file string) bool {
	alters := func(touch footprint.Touch) bool { return touch.Step.Task == t && touch.Use.Alters() }
	return strings.Contains(file, "/") && (file == t.Files[0] && strings.Contains(t.Title, file) || slices.ContainsFunc(plan.Of(file), alters))
}

// waitsFor searches back from t. It gives up, and says yes, where that would cost more than the finding is worth.
func (p *pass) waitsFor(t, other *spec.Task) bool {
	const mostVisited = 500
	seen, queue := map[*spec.Task]bool{}, []*spec.Task{t}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, needed := range p.graph.Needs(queue[0]) {
			if needed == other || len(seen) > mostVisited {
				return true
			}
			if !seen[needed] {
				seen[needed], queue = true, append(queue, needed)
			}
		}
	}
	return false
}

const exampleProtection = "## Constraints\n- **C1** The API stays as it is.\n  - Protect: `api/**`\n"

var protectedPath = Rule{
	ID:       "plan/protected",
	Summary:  "A task that is to change a protected path",
	Why:      "The guard will refuse every attempt at it.",
	Hint:     "move the work elsewhere, or narrow the Protect: glob",
	Severity: Error,
	Bad:      exampleProtection + "## Tasks\n- [ ] **T1** Add a field\n  - Files: `api/link.go`\n",
	Good:     exampleProtection + "## Tasks\n- [ ] **T1** Add a field\n  - Files: `store/link.go`\n",
	run: func(p *pass) {
		protected := p.Protected()
		for _, t := range p.openTasks() {
			for _, file := range t.Files {
				if pattern, ok := glob.Match(protected, strings.TrimSuffix(file, "/")); ok {
					ifForeign(p.reportf(t.Place, "%s names %s, which `%s` protects", t.ID, file, pattern), Warning) // the path may only be mentioned
				}
			}
		}
	},
}
