package workflow

import (
	"errors"
	"os"
	"strings"
	"testing"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

const (
	front    = "---\nspecvise: 1\n---\n"
	specText = front + "# Notes\n\n## Requirements\n- **R1** The folder shall hold a note.\n- **R2** The folder shall hold a list.\n"
	halfList = front + "# Tasks\n\n- [ ] **T1** Write `docs/note.txt`\n  - Covers: R1\n"
)

func TestEachModeIsSavedItsOwnWay(t *testing.T) {
	declined := errors.New("declined")
	decline := Dialogue{Confirm: func(string) error { return declined }}
	editMeanwhile := Dialogue{Confirm: func(string) error {
		return os.WriteFile("f/tasks.md", []byte(strings.Replace(halfList, "# Tasks", "# Chores", 1)), 0o644)
	}}
	for _, c := range []struct {
		name, list   string
		request      PlanRequest
		outcome      PlanOutcome
		err, holding string // without holding, the list must be as it was
	}{
		{name: "a first plan is not confirmed", request: PlanRequest{Dialogue: decline}, outcome: Saved, holding: "R2"},
		{name: "a list is not replaced", list: halfList, err: "already has a task list"},
		{name: "unless by force", list: halfList, request: PlanRequest{Force: true}, outcome: Saved, holding: "R2"},
		{name: "dry run", list: halfList, request: PlanRequest{DryRun: true}, outcome: NotSaved},
		{name: "an update is not confirmed", list: halfList, request: PlanRequest{Update: true, Dialogue: decline}, outcome: Saved, holding: "R2"},
		{name: "annotate", list: halfList, request: PlanRequest{Annotate: true}, outcome: Saved, holding: "Files:"},
		{name: "annotate, declined", list: halfList, request: PlanRequest{Annotate: true, Dialogue: decline}, err: "declined"},
		{name: "annotate, edited meanwhile", list: halfList, request: PlanRequest{Annotate: true, Dialogue: editMeanwhile}, outcome: Merged, holding: "# Chores"},
		{name: "nothing to annotate", list: halfList + "  - Files: `docs/note.txt`\n", request: PlanRequest{Annotate: true, Dialogue: decline}, outcome: Unchanged},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			testenv.Write(t, ".", "f/spec.md", specText)
			if c.list != "" {
				testenv.Write(t, ".", "f/tasks.md", c.list)
			}
			result, err := WritePlan(t.Context(), "f", c.request)
			if (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) || result.Outcome != c.outcome {
				t.Fatalf("outcome %d and error %v, want %d and %q", result.Outcome, err, c.outcome, c.err)
			}
			saved, _ := os.ReadFile("f/tasks.md")
			if c.holding == "" && string(saved) != c.list || !strings.Contains(string(saved), c.holding) {
				t.Errorf("the list is now:\n%s", saved)
			}
		})
	}
}

func TestAPlanWithProblemsNeedsADecision(t *testing.T) {
	// The agent leaves R2 out until it is told about the list.
	const agent = `if grep -q 'mind the list'; then more=', "R2"'; fi
echo '{"tasks": [{"id": "T1", "title": "Write the note", "covers": ["R1"'"$more"']}]}' >"$SPECVISE_REPLY"`
	for _, c := range []struct {
		name      string
		decisions []Decision
		override  string
		holding   string // "" if nothing may be saved
	}{
		{name: "nobody to ask"},
		{name: "override", override: "on purpose", holding: "Accepted with problems: on purpose"},
		{name: "accepted when asked again", decisions: []Decision{{}, {Accept: "later"}}, holding: "Accepted with problems: later"},
		{name: "revised", decisions: []Decision{{Revise: "mind the list"}}, holding: "R2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			testenv.Write(t, ".", "f/spec.md", specText)
			testenv.Sh(t, ".", "git init -q; git add .; git commit -qm Spec")
			request := PlanRequest{AgentCommand: agent, Override: c.override}
			if left := c.decisions; left != nil {
				request.Decide = func(refusal *fault.Error) (Decision, error) {
					if len(left) == 0 {
						return Decision{}, refusal
					}
					next := left[0]
					left = left[1:]
					return next, nil
				}
			}
			_, err := WritePlan(t.Context(), "f", request)
			saved, _ := os.ReadFile("f/tasks.md")
			if c.holding == "" && (fault.KindOf(err) != fault.Failed || saved != nil) || !strings.Contains(string(saved), c.holding) {
				t.Errorf("error %v, and the list is:\n%s", err, saved)
			}
		})
	}
}
