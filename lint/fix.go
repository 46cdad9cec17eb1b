package lint

import (
	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Fix is a file with its findings repaired.
type Fix struct {
	Path    string
	Content []byte
	Diff    string

	read []byte // nil unless the text came from the file itself
}

// Save writes the repaired file, unless it has changed since it was read.
func (f Fix) Save() error {
	if f.read == nil {
		return atomicfile.Save(f.Path, f.Content)
	}
	return atomicfile.Swap(f.Path, f.read, f.Content)
}

func applyFixes(f *spec.Feature, found []rules.Finding, fromDisk bool) (fixed *spec.Feature, fixes []Fix, err error) {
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
		fix := Fix{Path: doc.Path, Content: content, Diff: udiff.Unified(doc.Path, doc.Path, doc.Text, fixed.Docs[i].Text)}
		if fromDisk {
			fix.read = f.Bytes(doc.Path)
		}
		fixes = append(fixes, fix)
	}
	return fixed, fixes, nil
}
