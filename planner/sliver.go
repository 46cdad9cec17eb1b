package planner

import (
	"fmt"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/spec"
)

const (
	// leastShare is the percentage of a spec's working text that must be requirements. Design
	// documents with a few stories or closing criteria are well below it.
	leastShare = 20
	// leastProse is about 300 words. Less may be no more than an introduction.
	leastProse = 2000
)

// sliver says how much of a spec is requirements, and whether a plan of them would leave most of it unbuilt.
// Background, intent and what is out of scope ask for no work, and count on neither side.
func sliver(f *spec.Feature) (percent int, is bool) {
	required, prose := 0, 0
	for _, doc := range f.Docs {
		if doc.Part != spec.SpecPart {
			continue
		}
		for _, p := range doc.Passages {
			switch size := len(p.Place.Quote()); {
			case p.Form == spec.HeadingForm, p.Form == spec.CodeForm:
			case p.Role == spec.RequirementRole, p.Role == spec.CriterionRole:
				required += size
			case p.Role == spec.Prose:
				prose += size
			}
		}
	}
	percent = 100 * required / max(required+prose, 1)
	return percent, percent < leastShare && prose >= leastProse && !numbersItsRequirements(f)
}

// numbersItsRequirements reports whether the author has marked out what is to be built, however long the rest is.
func numbersItsRequirements(f *spec.Feature) bool {
	for _, req := range f.Requirements {
		opening, _, _ := strings.Cut(req.Whole.Source(), "\n")
		hasOwnID := req.ID[0] >= 'A' && req.ID[0] <= 'Z' && strings.Contains(opening, req.ID)
		if req.Kind == spec.Required && req.Lens == "" && (hasOwnID || req.Title != "") {
			return true
		}
	}
	return false
}

func checkNotASliver(f *spec.Feature) error {
	percent, is := sliver(f)
	if !is {
		return nil
	}
	file := f.Requirements[0].Place.Doc.Path
	return fault.At(file, 0, fmt.Sprintf("only %d%% of the text was read as requirements, so an offline plan would leave most of it unbuilt", percent),
		"pass --agent NAME to have an agent plan from all of it, or make a spec of it with `specvise interview specs/NAME --notes "+suggest.ShellWord(file)+"`")
}
