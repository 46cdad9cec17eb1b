package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/spec"
)

var trivialCheck = Rule{
	ID:       "plan/trivial-check",
	Summary:  "A check that cannot fail",
	Why:      "It is green whatever the agent does, so it proves nothing. Where the cause lies within a group, a branch or a background job, this is a warning.",
	Hint:     "use a command that fails until the work is done, such as one test by name",
	Severity: Error,
	Bad:      exampleRequirement + "  - Check: `go test ./links || true`\n",
	Good:     exampleRequirement + "  - Check: `go test ./links -run TestExpired`\n",
	run: func(p *pass) {
		for _, b := range p.bullets() {
			for _, c := range slices.Concat(b.Checks, b.Keeps) {
				if green, ok := shell.AlwaysGreen(c.Text); ok {
					if f := p.reportf(c.Place, "`%s` cannot fail: %s", c.Text, whyGreen(green)); !green.Plain {
						f.Severity = Warning
					}
				}
			}
		}
	},
}

func whyGreen(g shell.Green) string {
	switch {
	case g.Culprit == "&":
		return "nothing waits for a job in the background"
	case g.Alone:
		return g.Culprit + " always succeeds"
	}
	return "its status is that of " + g.Culprit + ", which always succeeds"
}

var unchecked = Rule{
	ID:       "plan/unchecked",
	Summary:  "A criterion that no command proves",
	Why:      "An agent cannot tell that it has finished unless something can fail, and the task will end with no evidence.",
	Hint:     "add a Check: bullet with a command that passes once the work is done",
	Severity: Warning,
	Bad:      uncovered.Good,
	Good:     uncovered.Good + "  - Check: `go test ./links -run TestExpired`\n",
	run: func(p *pass) {
		if len(p.Tasks) == 0 || p.TaskList.Dialect != spec.Native {
			return // other tools have no checks, and approve says how many criteria can be proved
		}
		if !slices.ContainsFunc(p.bullets(), func(b *spec.Bullets) bool { return len(b.Checks) > 0 }) {
			p.reportf(top(p.TaskList), "no criterion or task has a Check:, so a run can prove nothing")
			return
		}
		checked, said := p.checked(), map[*spec.Statement]bool{}
		for _, t := range p.openTasks() {
			var ids []string
			for _, c := range p.Covered(t) {
				if !checked[c] && !said[c] && t.Kind != spec.ManualTask {
					ids, said[c] = append(ids, c.ID), true
				}
			}
			if len(ids) > 0 {
				p.reportf(t.Place, "%s covers %s, which no check proves", t.ID, strings.Join(ids, ", "))
			}
		}
	},
}

// checked is the set of criteria that have a check: their own, their requirement's or their task's.
func (p *pass) checked() map[*spec.Statement]bool {
	checked := map[*spec.Statement]bool{}
	for _, req := range p.Requirements {
		for _, c := range req.Provable() {
			checked[c] = len(c.Checks)+len(req.Checks) > 0
		}
	}
	for _, t := range p.Tasks {
		if len(t.Checks) > 0 {
			for _, c := range p.Covered(t) {
				checked[c] = true
			}
		}
	}
	return checked
}

// bullets lists the bullets of every statement and task.
func (p *pass) bullets() []*spec.Bullets {
	var all []*spec.Bullets
	for _, s := range p.statements() {
		all = append(all, &s.Bullets)
	}
	for _, t := range p.Tasks {
		all = append(all, &t.Bullets)
	}
	return all
}
