package render

import (
	"fmt"
	"strings"

	"example.com/specvise/executor"
	"example.com/specvise/internal/each"
)

var evidenceStyles = map[executor.Evidence]style{executor.Independent: green, executor.SelfTested: cyan, executor.NoEvidence: yellow}

// Report prints a report for a person.
func (p *Printer) Report(r *executor.Report) {
	p.write(p.paint(bold, r.Feature), "\n", Safe(p.wrap(Headline(r), 0)), "\n")
	for _, c := range Concerns(r) {
		p.items(c.Title, "  • ", each.Of(c.Items, ConcernItem.String))
	}
	for _, t := range r.Tasks {
		p.items("Tests that fail without the work", "  • ", t.Witnesses[:min(len(t.Witnesses), 20)])
		if t.Attempts > 0 || t.Commit != "" || r.IsUnplanned && r.Audit.Calls > 0 {
			p.write("\n")
			p.acceptance(t)
		}
	}
	if rest := lastReviewed(r); len(rest) > 0 {
		p.write("\n", p.paint(bold, "Criteria that no task cites"), "\n")
		p.criteria(rest)
	}
	if r.Audit.Calls > 0 {
		p.items("Context audit", "  • ", append([]string{Totals(r.Audit)}, Remedies(r.Audit)...))
	}
}

func lastReviewed(r *executor.Report) (criteria []executor.CriterionReport) {
	for _, c := range r.Coverage {
		if len(c.Tasks) == 0 && (c.Result.Verdict != unreviewed || c.Result.Evidence != executor.NoEvidence) {
			criteria = append(criteria, c.Result)
		}
	}
	return criteria
}

// Acceptance prints one task's acceptance diff, and what else a person should know of it.
func (p *Printer) Acceptance(t executor.TaskReport) {
	p.acceptance(t)
	p.items("Behaviour changes", "  • ", each.Of(t.Changes, executor.Change.String))
	p.items("Not asked for", "  • ", t.Extra)
	p.items("Decisions", "  • ", t.Decisions)
	p.items("Warnings", "  • ", t.Warnings)
}

func (p *Printer) acceptance(t executor.TaskReport) {
	p.write(p.paint(bold, p.wrap(t.ID+" "+t.Title, 0)), " ", p.paint(stateStyles[t.Status], "["+string(t.Status)+"]"), "\n")
	p.criteria(t.Criteria)
}

func (p *Printer) criteria(criteria []executor.CriterionReport) {
	const margin = 11
	line := func(label, text string, s style) {
		if text != "" {
			p.write(p.paint(dim, fmt.Sprintf("    %-7s", label)), p.paint(s, p.wrap(text, margin)), "\n")
		}
	}
	for _, c := range criteria {
		p.write("  ", p.paint(cyan, c.ID), " ", c.Verdict, ", ", p.paint(evidenceStyles[c.Evidence], evidenceLabel(c.Evidence)), map[bool]string{true: ", and a break was caught"}[c.Break == "caught"], "\n")
		line("said", c.Said, plain)
		line("built", Built(c), plain)
		line("check", strings.Join(c.Checks, "\n"), plain)
		line("test", strings.Join(c.Witnesses[:min(len(c.Witnesses), 3)], "\n"), plain)
		line("gap", c.Gap, yellow)
	}
}
