package interview

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestLooseNotesAreOfferedOrNamedAsUnused(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "idea.md", `# Stop words

When I count the words in my notes, most of the result is filler.

The list has one entry per row. Without the flag nothing should change.

- Upper and lower case must count as the same
  - Check: `+"`go test ./count`"+`
- maybe a built-in list later

Not doing stemming.
`)
	s, err := Open(filepath.Join(dir, "f"), filepath.Join(dir, "idea.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][2]string{
		{intentID, "When I count the words in my notes, most of the result is filler."},
		{requirementsID, "Without the flag nothing should change.\nUpper and lower case must count as the same"},
		{"example.R2", "Check: `go test ./count`"},
		{scopeID, "maybe a built-in list later\nNot doing stemming."},
	} {
		i := slices.IndexFunc(s.Questions(), func(q Question) bool { return q.ID == want[0] })
		if i < 0 || !slices.Contains(s.Questions()[i].Choices, want[1]) {
			t.Fatalf("%s does not offer %q: %+v", want[0], want[1], s.Questions())
		}
		if err := s.Answer(want[0], want[1]); err != nil {
			t.Fatal(err)
		}
	}
	changes, err := s.Changes()
	if err == nil {
		err = s.Save(changes)
	}
	if unused := s.UnusedNotes(); err != nil || !slices.Equal(unused, []string{"The list has one entry per row."}) {
		t.Errorf("unused: %q, %v", unused, err)
	}
}
