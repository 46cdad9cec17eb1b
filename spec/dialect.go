package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
)

// signs are the forms that the readers met, from which the dialect is told.
type signs struct {
	namedRequirement    bool
	numberedRequirement bool
	functionalID        bool
	taskHeading         bool
	release             string // such as v1, in the first heading of requirements that names one
}

// isConductor knows a track by its folder, or by the label on its boxes.
func (r *reader) isConductor() bool {
	return r.name == "plan.md" && (strings.Contains(r.folder, "/conductor/") || len(r.labelledBoxes()) > 0)
}

// looksLikePlan reports whether a file's name, title or headings promise requirements or work.
func (r *reader) looksLikePlan() bool {
	promises := func(word string) bool { return slices.Contains(planWords, word) || slices.Contains(specWords, word) }
	if r.plan || slices.ContainsFunc(strings.Fields(scan.Words(r.name)+" "+scan.Words(r.doc.Title)), promises) {
		return true
	}
	return slices.ContainsFunc(r.notes, func(n note) bool {
		return n.named == criteriaTopic || n.named == tasksTopic || n.named == todoTopic || n.named == requirementsTopic
	}) || len(r.stepHeadings())+len(r.phaseHeadings()) > 0 || len(r.page.BadTodos) > 0
}

// dialect trusts a tool's own folder first and the content second, since files get copied around.
func (r *reader) dialect() Dialect {
	doc, name := r.doc, r.name
	specKitTask := func(t *Task) bool {
		return len(t.ID) >= len("T001") && t.ID[0] == 'T' && !doc.tasksAreData && !t.inferred
	}
	kiroTask := func(t *Task) bool { return !t.inferred && strings.Contains(t.Body.Visible(), "_Requirements:") }
	within := func(folder string) bool { return strings.Contains(r.folder+"/", "/"+folder+"/") }
	switch {
	case within(".kiro"):
		return Kiro
	case within("openspec/changes"), within("openspec/specs"), r.seen.namedRequirement:
		return OpenSpec
	case r.seen.numberedRequirement, slices.ContainsFunc(doc.Tasks, kiroTask):
		return Kiro
	case r.seen.functionalID && name == "spec.md", strings.HasPrefix(doc.Title, "Feature Specification"),
		slices.ContainsFunc(doc.Tasks, specKitTask):
		return SpecKit
	case r.seen.taskHeading && doc.Part != TasksPart, within("docs/plans"), within("superpowers/plans"), within("superpowers/specs"):
		return Superpowers
	}
	return FreeForm
}
