package spec_test

import (
	"strings"
	"testing"

	"example.com/specvise/spec"
)

func TestAddRequirementBesideIDsWithNoNumber(t *testing.T) {
	doc, err := spec.Parse("spec.md", []byte("## Requirements\n- **FR-SEC-A**: The server MUST hash tokens.\n"))
	if err != nil {
		t.Fatal(err)
	}
	edit := doc.AddRequirement(spec.Draft{Text: "The server MUST log refusals."})
	if !strings.Contains(edit.Text, "- **FR-001**: The server") {
		t.Errorf("it adds %q", edit.Text)
	}
}
