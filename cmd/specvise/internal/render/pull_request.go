package render

import (
	"fmt"
	"strings"

	"example.com/specvise/executor"
	"example.com/specvise/internal/text/sentence"
)

// ReportMarkdown prints a pull request's description: the intent, what changed, what needs a person, and one table.
func (p *Printer) ReportMarkdown(r *executor.Report) {
	p.write("## ", markdown(r.Feature), "\n\n")
	if r.Intent != "" {
		p.write(markdown(sentence.Shorten(sentence.OneLine(r.Intent), 600)), "\n\n")
	}
	p.write(markdown(Headline(r)), "\n")
	var changes, needs, asides []string
	for _, t := range r.Tasks {
		if t.Status == executor.Done && len(t.Files) > 0 {
			changes = append(changes, t.ID+": "+sentence.Shorten(sentence.OneLine(orTitle(t)), 300))
		}
	}
	for _, c := range Concerns(r) {
		switch items := each(c.Items, ConcernItem.String); c.Weight {
		case Urgent:
			needs = append(needs, items...)
		case Unproved:
			needs = append(needs, fmt.Sprintf("No test proves %d of the criteria below. Check them by hand.", len(items)))
		case Aside:
			asides = append(asides, each(c.Items, func(i ConcernItem) string { return i.Subject + ", " + c.Label + ": " + i.Text })...)
		}
	}
	p.markdownList("### What changed", changes)
	p.markdownList("### What needs a person", needs)
	p.write("\n### Criteria\n\n| Criterion | Review | Evidence | Proved by |\n| --- | --- | --- | --- |\n")
	for _, c := range Criteria(r) {
		proof := Proof(c)
		if len(proof) > 2 {
			proof = append(proof[:2:2], fmt.Sprintf("and %d more", len(proof)-2))
		}
		if c.Evidence == executor.NoEvidence {
			proof = nil
		}
		p.markdownRow(criterionLabel(c), c.Verdict, string(c.Evidence), strings.Join(proof, ", "))
	}
	if len(asides) > 0 {
		p.markdownList("<details><summary>Decisions and remarks ("+fmt.Sprint(len(asides))+")</summary>", asides)
		p.write("\n</details>\n")
	}
}

func orTitle(t executor.TaskReport) string {
	if t.Summary == "" {
		return t.Title
	}
	return t.Summary
}

// criterionLabel adds the first words to an id that does not say what it is about.
func criterionLabel(c executor.CriterionReport) string {
	if strings.Contains(c.ID, " ") && !strings.HasPrefix(c.ID, "task ") {
		return c.ID
	}
	return c.ID + " " + sentence.Shorten(sentence.Plain(c.Said), 100)
}

func markdown(text string) string { return markdownText(Safe(text)) }

func (p *Printer) markdownList(heading string, items []string) {
	if len(items) > 0 {
		p.write("\n", heading, "\n\n")
	}
	for _, item := range items {
		p.write("- ", markdown(item), "\n")
	}
}

func (p *Printer) markdownRow(cells ...string) {
	p.write("| ", strings.Join(each(cells, markdown), " | "), " |\n")
}
