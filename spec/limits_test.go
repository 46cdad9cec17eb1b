package spec_test

import (
	"strings"
	"testing"

	"example.com/specvise/spec"
)

func TestColumnsOfAVeryLongLine(t *testing.T) {
	const above, letters = "# É\n", 3000
	doc, err := spec.Parse("spec.md", []byte(above+strings.Repeat("日", letters)))
	if err != nil {
		t.Fatal(err)
	}
	for i := range letters + 1 {
		offset := len(above) + i*len("日")
		if at := doc.All().Slice(offset, offset); at.Line() != 2 || at.Column() != i+1 {
			t.Fatalf("letter %d is at %d:%d", i+1, at.Line(), at.Column())
		}
	}
}

func TestOnlyImagesInProseLoseTheirData(t *testing.T) {
	image := "data:image/png;base64," + strings.Repeat("AAAA", 300)
	doc, err := spec.Parse("spec.md", []byte("## Requirements\n- **R1** Show ![it]("+image+") first.\n  - Check: `show "+image+"`\n"))
	if err != nil {
		t.Fatal(err)
	}
	const text = "Show ![it](data:image/png;base64,...) first."
	if r := doc.Requirements[0]; r.Text != text || r.Place.Quote() != text || !strings.Contains(r.Place.Source(), image) || r.Checks[0].Text != "show "+image {
		t.Errorf("got %q, quoted as %q, with %v", r.Text, r.Place.Quote(), r.Checks[0].Text)
	}
}
