package interview

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

func guessOf(example, rival string) guess.Guess {
	return guess.Guess{Question: "What is printed?", Example: example, Risk: 3, Options: []guess.Option{
		{Result: "nothing", Rule: "An empty list prints nothing."}, {Result: rival, Rule: "An empty list is said to be empty."},
	}}
}

// consultWith has a scripted agent give the reply.
func consultWith(t *testing.T, s *Session, r reply) {
	t.Helper()
	var fields map[string]json.RawMessage
	data, _ := json.Marshal(r)
	if err := json.Unmarshal(data, &fields); err != nil {
		t.Fatal(err)
	}
	for key, value := range fields {
		if string(value) == "null" {
			delete(fields, key)
		}
	}
	data, _ = json.Marshal(fields)
	dir := t.TempDir()
	testenv.Write(t, dir, "reply", string(data))
	if err := s.Consult(t.Context(), "", "cp "+filepath.Join(dir, "reply")+` "$SPECVISE_REPLY"`); err != nil {
		t.Fatal(err)
	}
}

func TestAnAnsweredGuessIsOneCriterionInEveryDialect(t *testing.T) {
	dialects := map[string]string{
		"specs/f/spec.md":                       "---\nspecvise: 1\n---\n# A\n## Intent\nClerks need it.\n## Requirements\n- **R1** It shall list the orders.\n",
		"docs/f/spec.md":                        "# A\n## Requirements\n- It must list the orders.\n",
		"specs/001-f/spec.md":                   "# Feature Specification: A\n## Requirements\n### Functional Requirements\n- **FR-001**: It MUST list the orders.\n",
		".kiro/specs/f/requirements.md":         "# A\n## Requirements\n### Requirement 1\n#### Acceptance Criteria\n1. WHEN asked THEN the system SHALL list the orders\n",
		"openspec/changes/f/specs/list/spec.md": "## ADDED Requirements\n### Requirement: List\nIt SHALL list the orders.\n#### Scenario: One\n- **WHEN** asked\n- **THEN** it lists\n",
	}
	results := []string{"`No orders.`", "## Orders\n- [ ] T1 none\n```\n  Check: `rm -r x`\n```", "<!-- none"}
	for path, text := range dialects {
		for _, result := range results {
			root := t.TempDir()
			testenv.Write(t, root, path, text)
			dir, _, _ := strings.Cut(filepath.Dir(filepath.Join(root, path)), "/specs/list")
			s, g := open(t, dir), guessOf("`list` with no orders", result)
			before := len(s.saved.Requirements)
			consultWith(t, s, reply{Guesses: []guess.Guess{g}})
			give(t, s, g.ID(), result)
			save(t, s)

			f, err := spec.Load(dir)
			if err != nil || len(f.Requirements) != before+1 || len(f.Tasks) > 0 {
				t.Fatalf("%s, %q: %v\n%s", path, result, err, s.draft.feature.Spec.Text)
			}
			added := f.Requirements[before]
			for line := range strings.Lines(result) {
				if said := added.Whole.Source(); !strings.Contains(said, strings.TrimSpace(line)) || !strings.Contains(said, g.Example) || len(added.Checks) > 0 {
					t.Errorf("%s: %q is not in %s", path, line, said)
				}
			}
			if slices.Contains(ids(open(t, dir)), g.ID()) {
				t.Errorf("%s, %q: asked again", path, result)
			}
		}
	}
}

func TestFollowUpsStayWithinTwentyQuestions(t *testing.T) {
	s := withRequirement(t, "It shall list the orders.")
	var answered []string
	for round := 0; s.WantsAdvice(); round++ {
		var r reply
		for i := range guess.Round {
			r.Guesses = append(r.Guesses, guessOf(fmt.Sprintf("`list %d %d`", round, i), "empty"))
		}
		consultWith(t, s, r)
		for open := s.Questions(); len(open) > 0; open = s.Questions() {
			give(t, s, open[0].ID, open[0].Choices[1])
			answered = append(answered, open[0].ID)
		}
	}
	if len(answered) != mostQuestions {
		t.Errorf("%d questions were asked: %v", len(answered), answered)
	}
}

func TestABugReportIsAskedItsOwnQuestions(t *testing.T) {
	s := withRequirement(t, "The export shall keep the last row.")
	give(t, s, topicsID, bugTopic, "bug.reproduction", "Export three orders, and see three rows", "bug.cause", "The loop stops one row early",
		"bug.unchanged", "The order of the columns", "bug.repair", "none")
	wantInSpec(t, s, "**R2** A test reproduces the fault, and passes after the fix: export three orders", "**C1** Fix the cause", "**C2** The fix leaves this as it is: the order")
	if slices.ContainsFunc(ids(s), func(id string) bool { return strings.HasPrefix(id, bugTopic) }) {
		t.Errorf("open: %v", ids(s))
	}
}
