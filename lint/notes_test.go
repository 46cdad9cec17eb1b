package lint_test

import (
	"path/filepath"
	"testing"

	"example.com/specvise/internal/testenv"
)

// A weighing is a repository, as pairs of a path and a text, and what one rule says of the feature that its first file is in.
type weighing struct {
	name, want string
	files      []string
}

func weigh(t *testing.T, rule string, cases []weighing) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Write(t, dir, "app/main.go", "", "package.json", `{"scripts": {"test": "true"}}`)
			testenv.Write(t, dir, c.files...)
			testenv.Sh(t, dir, "git init -q")
			found := reportOf(t, filepath.Join(dir, c.files[0])).Findings
			if got := severities(found, rule); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

const (
	specFile, tasksFile = "specs/001-loans/spec.md", "specs/001-loans/tasks.md"
	loanRequirements    = "## Requirements\n- **FR-001**: The desk MUST lend.\n- **FR-002**: The desk MUST renew.\n- **FR-003**: The desk MUST recall.\n"
)

func plan(text string) []string { return []string{"plans/loans.md", "# Loans\n\n" + text + "\n"} }

func oneTask(text string) []string { return plan("### Task 1: Lend books\n" + text) }

func TestUnreadWarnsOnlyOfLostWork(t *testing.T) {
	const first, second = "## Task 1: Lend\n- [ ] Add loans\n\n", "## Task 2: Renew\n- [ ] Add renewals\n\n"
	weigh(t, "spec/unread", []weighing{
		{"sign-off after the tasks", "info", plan(first + second + "## Signatures\n- [ ] The librarian agrees")},
		{"an order after the tasks", "warning", plan(first + second + "## Leftovers\n- [ ] Add fines")},
		{"boxes between the tasks", "warning", plan(first + "## Fines\n- [ ] A cent a day\n\n" + second)},
		{"boxes in a spec beside its tasks", "info", []string{specFile, loanRequirements + "## Signatures\n- [ ] Add your name\n", tasksFile, "- [ ] T001 Lend\n"}},
		{"bullets beside numbered requirements", "", []string{specFile, loanRequirements + "## Testing Requirements\n- Each path must have a test\n"}},
		{"an index of plans", "info", plan("- Lending: `lend.md`\n- Renewal: `renew.md`\n- Recall: `recall.md`")},
		{"a design in prose", "info", []string{"docs/specs/loans-design.md", "# Loans spec\n\nA loan is a row.\n"}},
		{"a plan in prose", "warning", plan("First the table, then the screen.")},
	})
}

func TestMissingPathsAndCommandsMayBeElsewhere(t *testing.T) {
	weigh(t, "plan/missing-path", []weighing{
		{"its folder is there", "warning", oneTask("- Modify: `app/loan.go`")},
		{"its folder is missing", "info", oneTask("- Modify: `stock/loan.go`")},
		{"after leaving the repository", "info", oneTask("- Modify: `app/loan.go`\n- [ ] Run `cd ../kiosk`")},
	})
	weigh(t, "plan/missing-command", []weighing{
		{"in this project", "warning", oneTask("- [ ] Run `npm run build`")},
		{"after leaving the repository", "info", oneTask("```sh\ncd kiosk\nnpm run build\n```")},
		{"beside another project's code", "info", oneTask("- Modify: `src/Desk.jsx`\n- [ ] Run `npm run build`")},
		{"an import", "", oneTask("- [ ] Import `Loan` from `./loan.js`")},
	})
}

func TestOnlyDroppedDataIsAWarningOfRisk(t *testing.T) {
	weigh(t, "risk/rollback", []weighing{
		{"a drop", "warning", oneTask("```sql\nDROP TABLE cards;\n```")},
		{"a down migration", "", oneTask("```sql\n-- migrate down\nDROP TABLE cards;\n```")},
		{"a table that was just made", "", oneTask("```sql\nCREATE TABLE cards (id int);\nDROP TABLE cards;\n```")},
		{"words", "info", []string{specFile, "## Requirements\n- **FR-001**: A lapsed card MUST be permanently removed.\n"}},
	})
}

func TestMainSpecsOfOpenSpecGetNotesOnWording(t *testing.T) {
	const text = "### Requirement: Lending\nThe desk SHALL answer quickly.\n"
	weigh(t, "vague/unmeasured", []weighing{
		{"main spec", "info", []string{"openspec/specs/desk/spec.md", "## Requirements\n" + text}},
		{"change", "warning", []string{"openspec/changes/lend/specs/desk/spec.md", "## ADDED Requirements\n" + text}},
	})
}

func TestUnclosedOnTheLastLineHidesNothing(t *testing.T) {
	weigh(t, "spec/unclosed", []weighing{
		{"a stray fence", "info", oneTask("\n```")},
		{"a block that was cut off", "warning", oneTask("\n```sql")},
		{"text after it", "error", oneTask("\n```\n### Task 2: Renew")},
	})
}

func TestUnknownRefsAreSaidOnceAndOnlyOfIDs(t *testing.T) {
	feature := func(bullet string) []string {
		return []string{
			".kiro/specs/loans/tasks.md", "- [ ] 1. Lend\n  - _Requirements: 1.1_\n- [ ] 2. Renew\n  - " + bullet + "\n",
			".kiro/specs/loans/requirements.md", "### Requirement 1\n1. THE desk SHALL lend\n",
		}
	}
	weigh(t, "plan/unknown-ref", []weighing{
		{"a missing requirement", "error", feature("_Requirements: 7.1, 7.2_")},
		{"missing criteria", "error error", feature("_Requirements: 1.2, 1.3_")},
		{"prose", "", feature("Covers: late returns, lost cards")},
	})
}

func TestMarksThatAreNoOpenQuestions(t *testing.T) {
	weigh(t, "spec/unresolved", []weighing{
		{"a question", "warning", plan("The term is TBD.")},
		{"a state", "", plan("Lost, late, and TBD loans get a badge.")},
		{"a topic", "info", plan("Count each FIXME in the old code.")},
		{"struck out", "info", plan("~~The term is TBD.~~ It is 21 days.")},
	})
}

func TestFileWithoutTaskNeedsAListThatGoesByFiles(t *testing.T) {
	const design = "## Files to change\n- `app/loan.go`\n- `app/fine.go`\n"
	weigh(t, "plan/file-without-task", []weighing{
		{"tasks name files", "warning", []string{specFile, design, tasksFile, "- [ ] T001 Update `app/loan.go`\n"}},
		{"few do", "info", []string{specFile, design, tasksFile, "- [ ] T001 Update `app/loan.go`\n- [ ] T002 Charge\n- [ ] T003 Remind\n"}},
		{"the plan's own list", "info", plan(design + "## Task 1: Lend\n- Modify: `app/loan.go`")},
	})
}
