package spec_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) {
	os.Args = slices.Insert(os.Args, 1, "-rapid.seed=1", "-rapid.checks=500", "-rapid.nofailfile")
	os.Exit(m.Run())
}

// Each line of a generated spec has a mark of its own. All but those in context must be in what a report lists, or in a constraint.
func TestNoLineOfASpecGoesUnjudged(t *testing.T) {
	context := []string{"Background", "Out of scope", "Notes"}
	headings := append([]string{"Output", "Requirements", "Edge Cases", "Constraints", "Error handling", "Acceptance Criteria", "Requirement: Keep it", "API"}, context...)
	forms := []string{
		"It prints MARK.", "It MUST print MARK.", "- prints MARK", "1. WHEN asked THEN it SHALL print MARK", "- **R%d** It prints MARK.", "- **FR-%d**: It MUST print MARK.",
		"| a | b |\n|---|---|\n| MARK | 2 |", "```\nMARK\n```", "> It prints MARK.", "- a list\n  - with MARK in it",
	}
	rapid.Check(t, func(t *rapid.T) {
		lines := []string{rapid.SampledFrom([]string{"", "---\nspecvise: 1\n---\n"}).Draw(t, "front") + "# Title", "## Intent", "People need it."}
		var marks []string
		for s := range rapid.IntRange(1, 6).Draw(t, "sections") {
			heading := rapid.SampledFrom(headings).Draw(t, "heading")
			lines = append(lines, "## "+heading)
			for b := range rapid.IntRange(1, 4).Draw(t, "blocks") {
				mark := fmt.Sprintf("mark%dx%dx", s, b)
				lines = append(lines, strings.NewReplacer("MARK", mark, "%d", fmt.Sprint(10*s+b+1)).Replace(rapid.SampledFrom(forms).Draw(t, "form")))
				if !slices.Contains(context, heading) {
					marks = append(marks, mark)
				}
			}
		}
		text := strings.Join(lines, "\n\n") + "\n"
		f, err := new(spec.Feature).With("f/spec.md", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var held []string
		for _, c := range (&work.Plan{Feature: f}).SpecCriteria() {
			_, req := f.Statement(c.ID)
			held = append(held, req.Whole.Source())
		}
		for _, c := range f.Constraints {
			held = append(held, c.Whole.Source())
		}
		for _, mark := range marks {
			if !strings.Contains(strings.Join(held, "\n"), mark) {
				t.Fatalf("nothing holds %s in:\n%s", mark, text)
			}
		}
	})
}

func TestASpecThatIsOnlyAnOpeningStaysAPassageAfterTheInterview(t *testing.T) {
	const opening = "`half N` prints half of the whole number N, as a whole number."
	text := "# Halves\n\n" + opening + "\n\n## Decided by example\n\n- **R1**: It rounds up. Example: half 5. Result: 3.\n"
	f, err := new(spec.Feature).With("f/spec.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if len(f.Passages) != 1 || f.Passages[0].Text != opening {
		t.Errorf("the passages are %v, want only the opening", f.Passages)
	}
}

func TestProseCountsByItsLength(t *testing.T) {
	table := "| Column | Holds |\n|---|---|\n" + strings.Repeat("| name | what the user is called |\n", 20)
	for heading, want := range map[string]struct{ criteria, size int }{
		"Output": {12, 1}, "Requirements": {12, 12}, "Requirements\n\n### Padding": {12, 12},
		"Columns\n\n" + table + "\n## Requirements\n\n### Padding": {13, 1},
	} {
		text := []byte("# Title\n\n## " + heading + "\n\n")
		for i := range 12 {
			text = fmt.Appendf(text, "Column %d must be padded.\n\n", i)
		}
		f, err := new(spec.Feature).With("f/spec.md", text)
		if err != nil {
			t.Fatal(err)
		}
		var all []*spec.Statement
		for _, req := range f.Demands() {
			all = append(all, req.Provable()...)
		}
		if got := f.Size(all); len(all) != want.criteria || got != want.size {
			t.Errorf("%d sentences under %s have size %d, want %+v", len(all), heading, got, want)
		}
	}
}
