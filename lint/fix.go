package lint

import (
	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/atomicfile"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Fix is a file with its findings repaired.
type Fix struct {
	Path    string
	Content []byte
	Diff    string
}

// Save writes the repaired file.
func (f Fix) Save() error { return atomicfile.Save(f.Path, f.Content) }

func applyFixes(f *spec.Feature, found []rules.Finding) (fixed *spec.Feature, fixes []Fix, err error) {
	edits := map[*spec.Document][]spec.Edit{}
	for _, finding := range found {
		edits[finding.Place.Doc] = append(edits[finding.Place.Doc], finding.Fix...)
	}
	fixed = f
	for i, doc := range f.Docs {
		if len(edits[doc]) == 0 {
			continue
		}
		content, err := doc.Apply(edits[doc]...)
		if err == nil {
			fixed, err = fixed.With(doc.Path, content)
		}
		if err != nil {
			return nil, nil, err
		}
		fixes = append(fixes, Fix{doc.Path, content, udiff.Unified(doc.Path, doc.Path, doc.Text, fixed.Docs[i].Text)})
	}
	return fixed, fixes, nil
}
