package work

import (
	"strings"
	"testing"

	"example.com/specvise/spec"
)

func TestChore(t *testing.T) {
	approved := []string{"go test ./...", "make lint"}
	for text, want := range map[string]string{
		"Run the tests":                                   "go test ./...",
		"[P] Run `make lint` and fix any errors":          "make lint",
		"Run the linter and the full test suite":          "make lint; go test ./...",
		"Checkpoint - Ensure all tests pass":              "go test ./...",
		"Run the type checker":                            "",
		"Run the integration tests":                       "",
		"Run `go test ./... -race`":                       "",
		"Run tests and verify they fail":                  "",
		"Write tests":                                     "",
		"Unit tests":                                      "",
		"Run the tests\n  - Add one for the empty basket": "",
	} {
		f, err := (&spec.Feature{Layout: spec.Layout{Path: "f"}}).With("f/tasks.md", []byte("# Tasks\n- [ ] T001 "+text+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join((&Unit{Tasks: f.Tasks}).Chore(approved), "; "); got != want {
			t.Errorf("%q is done by %q, want %q", text, got, want)
		}
	}
}
