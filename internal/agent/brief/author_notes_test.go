package brief_test

import (
	"strings"
	"testing"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

func briefWith(t *testing.T, notes string, cramped bool) string {
	t.Helper()
	text := "---\nspecvise: 1\n---\n# F\n## Requirements\n- **R1** List orders.\n## Notes\n" + notes + "## Tasks\n- [ ] **T1** List\n  - Covers: R1\n"
	return briefOf(t, text, cramped)
}

func briefOf(t *testing.T, text string, cramped bool) string {
	t.Helper()
	f, err := (&spec.Feature{Layout: spec.Layout{Path: "f"}}).With("f/spec.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	plan, err := work.NewPlan(f, [][]string{{"T1"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return brief.Implement(brief.Task{Feature: f, Unit: plan.Units[0], Cramped: cramped})
}

func TestNotesReachTheImplementerWithinTheBudget(t *testing.T) {
	const notes, pointer = "> # Scraps\n> Support parses this with awk.\n", `read "Notes" in the feature's spec.md`
	if text := briefWith(t, notes, false); !strings.Contains(text, notes) || strings.Contains(text, pointer) {
		t.Errorf("short notes are not quoted whole:\n%s", text)
	}
	if text := briefWith(t, notes, true); strings.Contains(text, "awk") || !strings.Contains(text, pointer) {
		t.Errorf("a cramped brief should only point to the notes:\n%s", text)
	}
	text := briefWith(t, strings.Repeat(notes, 2000), false)
	if tokens := budget.Tokens(text); tokens > 3000 || !strings.Contains(text, notes) || !strings.Contains(text, pointer) {
		t.Errorf("long notes gave %d tokens, or lack their start or the pointer", tokens)
	}
}

func TestEdgeCasesOfAnotherToolsSpecReachTheImplementer(t *testing.T) {
	f := &spec.Feature{Layout: spec.Layout{Path: "f"}}
	for path, text := range map[string]string{
		"f/spec.md": "# Feature Specification: F\n## Edge Cases\n- A nil context does not panic.\n## Requirements\n" +
			"- **FR-001**: The system MUST list orders.\n- **FR-002**: The system MUST print receipts.\n",
		"f/tasks.md": "# Tasks\n- [ ] T001 List them\n  - Covers: FR-001\n",
	} {
		var err error
		if f, err = f.With(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	plan, err := work.NewPlan(f, [][]string{{"T001"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if text := brief.Implement(brief.Task{Feature: f, Unit: plan.Units[0], Briefing: brief.Briefing{Implied: []string{f.Passages[0].ID}}}); !strings.Contains(text, "does not panic") || strings.Contains(text, "receipts") {
		t.Errorf("want the edge case, and no other task's requirement:\n%s", text)
	}
}

func TestASentenceOfProseComesWithItsHeading(t *testing.T) {
	f, err := (&spec.Feature{Layout: spec.Layout{Path: "f"}}).With("f/spec.md", []byte("# Tool\n\nIt helps.\n\n## cli\n\n### version\n\nThis command must print 1.0.\n"))
	if err != nil {
		t.Fatal(err)
	}
	req := f.Requirements[0]
	for _, text := range []string{
		brief.Implement(brief.Task{Feature: f, Unit: &work.Unit{Requirements: f.Requirements}}),
		brief.SpecReview(brief.Review{Feature: f, Criteria: []work.Criterion{{ID: req.ID, Text: req.Text}}}),
	} {
		if !strings.Contains(text, "Under cli > version:\nThis command must print 1.0.") {
			t.Errorf("the heading is missing from:\n%s", text)
		}
	}
}

func TestARequirementThatATaskMentionsIsQuotedOnce(t *testing.T) {
	const text = "---\nspecvise: 1\n---\n# F\n## Requirements\n- **R1** List orders.\n- **R2** Dates are in UTC.\n- **R3** Print receipts.\n" +
		"## Tasks\n- [ ] **T1** List\n  - Covers: R1\n  - Note: R2 bears on this.\n"
	got := briefOf(t, text, false)
	if strings.Count(got, "List orders") != 1 || strings.Count(got, "in UTC") != 1 || strings.Contains(got, "receipts") {
		t.Errorf("want R1 and R2 once each, and no R3:\n%s", got)
	}
}

func TestAnImplementerMayLeaveOutOnlyAReplyThatIsKnown(t *testing.T) {
	for _, isKnown := range []bool{true, false} {
		text := brief.Implement(brief.Task{Feature: &spec.Feature{}, Unit: &work.Unit{}, Carried: true, Briefing: brief.Briefing{HasReply: isKnown}})
		if strings.Contains(text, "reply still stands") != isKnown {
			t.Errorf("with a known reply: %t, the brief is:\n%s", isKnown, text)
		}
	}
}
