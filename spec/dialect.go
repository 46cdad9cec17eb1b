package spec

import (
	"path/filepath"
	"slices"
	"strings"
)

// signs are the forms that the readers met, from which the dialect is told.
type signs struct {
	namedRequirement    bool
	numberedRequirement bool
	functionalID        bool
	taskHeading         bool
}

// dialect trusts a tool's own folder first and the content second, since files get copied around.
func (r *reader) dialect() Dialect {
	doc, name := r.doc, strings.ToLower(filepath.Base(r.doc.Path))
	specKitTask := func(t *Task) bool { return len(t.ID) >= len("T001") && t.ID[0] == 'T' }
	kiroTask := func(t *Task) bool { return strings.Contains(t.Body.Visible(), "_Requirements:") }
	folders := strings.Split(filepath.ToSlash(filepath.Dir(absolute(doc.Path))), "/")
	within := func(folder, next string) bool {
		for i := range len(folders) - 1 {
			if folders[i] == folder && folders[i+1] == next {
				return true
			}
		}
		return false
	}
	switch {
	case slices.Contains(folders, ".kiro"):
		return Kiro
	case within("openspec", "changes"), within("openspec", "specs"), r.seen.namedRequirement:
		return OpenSpec
	case r.seen.numberedRequirement, slices.ContainsFunc(doc.Tasks, kiroTask):
		return Kiro
	case r.seen.functionalID && name == "spec.md", strings.HasPrefix(doc.Title, "Feature Specification"),
		slices.ContainsFunc(doc.Tasks, specKitTask):
		return SpecKit
	case r.seen.taskHeading && doc.Part != TasksPart, within("docs", "plans"), within("superpowers", "plans"), within("superpowers", "specs"):
		return Superpowers
	}
	return FreeForm
}
