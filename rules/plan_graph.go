package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

var cycle = Rule{
	ID:       "plan/cycle",
	Summary:  "Tasks that wait for each other",
	Why:      "No task in a loop can ever start.",
	Hint:     "decide which task comes first, and remove its Needs: on the other",
	Severity: Error,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - Needs: T2\n- [ ] **T2** Serve links\n  - Needs: T1\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n- [ ] **T2** Serve links\n  - Needs: T1\n",
	run: func(p *pass) {
		for _, loop := range p.graph.Cycles {
			ids := namesOf(loop, taskID)
			p.reportf(loop[0].Place, "tasks wait for each other: %s -> %s", strings.Join(ids, " -> "), ids[0])
		}
	},
}

var unknownRef = Rule{
	ID:       "plan/unknown-ref",
	Summary:  "A task names a requirement or task that does not exist",
	Why:      "The task would run without the requirement in its brief, or before the work that it needs. In other tools' files it is a note where the id may be defined in text that was not read.",
	Hint:     "correct the id, or add what it names",
	Severity: Error,
	Bad:      "## Tasks\n- [ ] **T1** Store links\n  - Needs: T9\n",
	Good:     "## Tasks\n- [ ] **T1** Store links\n- [ ] **T2** Serve links\n  - Needs: T1\n",
	folds:    true,
	run: func(p *pass) {
		taskIDs, requirementIDs := namesOf(p.Tasks, taskID), namesOf(p.Requirements, func(req *spec.Requirement) string { return req.ID })
		// In other tools' lists one cause gives one finding: the first in a task that is open, since a walk leaves out the rest.
		isRenumbered, said := hasOtherNumbering(p.Feature), map[string]bool{}
		first, proofs, unknown := len(p.findings), []func() bool{}, map[string]bool{}
		for _, t := range openFirst(p.Tasks) {
			for _, ref := range t.Needs {
				if p.Task(ref.ID) == nil {
					p.reportUnknown(ref, taskIDs, "%s needs %s, which this list does not define", t)
					proofs = append(proofs, func() bool { return p.lacksTask(ref.ID) })
				}
			}
			for _, ref := range t.Covers {
				// Another tool's task list may be all that was kept of its feature.
				if s, _ := p.Statement(ref.ID); s != nil || len(p.Requirements) == 0 && p.TaskList.Dialect != spec.Native {
					continue
				}
				if isProse(p.Feature, ref) || p.TaskList.Dialect != spec.Native && p.isWritten(ref.ID) {
					continue
				}
				unknown[ref.ID] = true
				cause, format := p.missingPart(ref.ID), "%s covers %s, which the spec does not define"
				if isRenumbered && !ref.Informal {
					cause, format = "", format+", like several other ids that the tasks cite"
				}
				if !said[cause] || p.TaskList.Dialect == spec.Native {
					said[cause] = !ref.Informal
					p.reportUnknown(ref, requirementIDs, format, t)
					proofs = append(proofs, func() bool { return p.lacksStatement(ref, len(unknown)) })
				}
			}
		}
		p.noteDoubts(first, func(i int) bool { return proofs[i]() })
	},
}

// lacksTask is false of an id from another series, which is some other plan's.
func (p *pass) lacksTask(id string) bool {
	series := func(id string) string { return id[:max(strings.IndexAny(id, digits), 0)] }
	isOurs := slices.ContainsFunc(p.Tasks, func(t *spec.Task) bool { return series(t.ID) == series(id) })
	return isOurs && !p.hasLostTasks()
}

// lacksStatement asks more of an id in passing than of one in a list of citations.
func (p *pass) lacksStatement(ref spec.Ref, unknown int) bool {
	if ref.Informal {
		return unknown <= mostUnknown && p.citesSomethingRead() && p.isGap(ref.ID, ref.Place)
	}
	return p.citesSomethingRead() && !p.hasLostRequirements()
}

// missingPart returns 7 for 7.2 where all of requirement 7 is missing, and otherwise the id.
func (p *pass) missingPart(id string) string {
	whole, _, _ := strings.Cut(id, ".")
	if s, _ := p.Statement(whole); s == nil {
		return whole
	}
	return id
}

// isProse reports whether another tool's "Covers: empty states" describes the task, in a feature whose requirements go by number.
func isProse(f *spec.Feature, ref spec.Ref) bool {
	if f.TaskList.Dialect == spec.Native || len(f.Requirements) == 0 {
		return false
	}
	return !strings.ContainsAny(ref.ID, digits) && ref.ID != strings.ToUpper(ref.ID) && strings.ContainsAny(f.Requirements[0].ID, digits)
}

func openFirst(tasks []*spec.Task) []*spec.Task {
	return slices.SortedStableFunc(slices.Values(tasks), func(a, b *spec.Task) int { return oneIf(a.Done) - oneIf(b.Done) })
}

func taskID(t *spec.Task) string { return t.ID }

// hasOtherNumbering reports whether another tool's list cites so many unknown ids that they must have one cause, such as another numbering.
func hasOtherNumbering(f *spec.Feature) bool {
	const fewest = 5
	unknown := 0
	for _, t := range f.Tasks {
		for _, ref := range t.Covers {
			if s, _ := f.Statement(ref.ID); s == nil && !ref.Informal && !isProse(f, ref) {
				unknown++
			}
		}
	}
	return unknown >= fewest && f.TaskList.Dialect != spec.Native
}

func (p *pass) reportUnknown(ref spec.Ref, known []string, format string, t *spec.Task) {
	const mostComparisons = 200_000 // each suggestion compares the id with every other
	f := p.reportf(ref.Place, format, t.ID, ref.ID)
	if len(known) > 0 && p.reported*len(known) < mostComparisons {
		f.Hint = "add " + ref.ID + ", or correct the id: " + suggest.Choice(ref.ID, known)
	}
	if ref.Informal {
		f.Severity = Warning
	}
}
