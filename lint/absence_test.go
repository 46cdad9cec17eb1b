package lint_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestAnUndefinedIDWarnsOnlyAsAGapInASeries(t *testing.T) {
	remark := func(text string) []string {
		return []string{specFile, loanRequirements + "\n## Design\n" + text + "\n"}
	}
	weigh(t, "spec/dangling-id", []weighing{
		{"the next of the series", "warning", remark("Fines accrue (FR-004).")},
		{"far from the series", "info", remark("Fines accrue (FR-025).")},
		{"beside another file", "info", remark("Fines accrue (FR-004), as `fines.md` says.")},
		{"one of many", "info info info", remark("Fines accrue (FR-004), double (FR-007) and lapse (FR-009).")},
	})
	tasks := func(text string) []string {
		return []string{tasksFile, "- [ ] T001 Lend (FR-001)\n- [ ] T002 " + text + "\n", specFile, loanRequirements}
	}
	weigh(t, "plan/unknown-ref", []weighing{
		{"the next of the series", "warning", tasks("Fine (FR-004)")},
		{"far from the series", "info", tasks("Fine (FR-011)")},
		{"a task of this list", "error", tasks("Fine\n  - Needs: T009")},
		{"another plan's task", "info", tasks("Fine\n  - Needs: F7")},
	})
}

func TestUncoveredNeedsAWholeTaskList(t *testing.T) {
	feature := func(rest string) []string {
		return []string{
			".kiro/specs/loans/requirements.md", "### Requirement 1\n1. THE desk SHALL lend\n### Requirement 2\n1. THE desk SHALL renew\n",
			".kiro/specs/loans/tasks.md", "- [ ] 1. Lend\n  - _Requirements: 1.1_\n" + rest,
		}
	}
	weigh(t, "plan/uncovered", []weighing{
		{"all was read", "warning", feature("")},
		{"a task was lost", "info", feature("\n## Leftovers\n- [ ] Add renewals\n")},
		{"a later track", "", feature("- [ ] P2.1 Renew\n  - _Requirements: 2.1_\n")},
	})
}

func TestLongerIDsAreNoDuplicates(t *testing.T) {
	weigh(t, "spec/duplicate-id", []weighing{
		{"one id", "warning", []string{tasksFile, "- [ ] T001 Lend\n- [ ] T001 Renew\n"}},
		{"a suffix", "info", []string{tasksFile, "- [ ] T001 Lend\n- [ ] T001-web Lend online\n"}},
	})
}

func TestInferredTasksFailNoHook(t *testing.T) {
	weigh(t, "spec/unresolved", []weighing{
		{"with a box", "error", []string{tasksFile, "- [ ] T001 Lend for TBD days\n"}},
		{"with none", "warning", []string{tasksFile, "- T001: Lend for TBD days\n"}},
		{"an empty field", "info", []string{tasksFile, "- [ ] T001 Lend\n  - **Assignee**: TBD\n"}},
		{"work to do", "info", []string{tasksFile, "- [ ] T001 Lend\n  - TODO: wire the route\n"}},
	})
}

func TestMoodsThatOrderNothing(t *testing.T) {
	weigh(t, "vague/no-decision", []weighing{
		{"an order", "error", oneTask("- Keep it simple.")},
		{"spelled out next", "info", oneTask("- Keep it simple. Do not add a table.")},
		{"in a remark", "info", oneTask("- Stop at green (no gold-plating)")},
		{"a reason in a table", "info", plan("| Choice | Why |\n|-|-|\n| One table | Avoid over-engineering |")},
	})
}

func TestAlreadyBuiltCountsEachFileOnce(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "a/page.go", "", "b/page.go", "", "plans/loans.md",
		"### Task 1: Set up\n**Status**: completed\n\n### Task 2: Lend\n- Create: `a/page.go`\n- Create: `b/page.go`\n- Create `a/page.go` now\n")
	testenv.Sh(t, dir, "git init -q")
	for _, f := range reportOf(t, filepath.Join(dir, "plans", "loans.md")).Findings {
		if f.Rule == "plan/already-built" && strings.HasSuffix(f.Message, "what exists: a/page.go, b/page.go") {
			return
		}
	}
	t.Error("no finding lists the two files")
}

func TestAWalkOnlyNotesWhatItDidNotRead(t *testing.T) {
	const phase = "## Phase 1: Lend\n- [ ] T001 Add loans\n\n"
	for _, c := range []struct{ name, path, text, walked string }{
		{"a task list", tasksFile, "First the table, then the screen.\n", "info"},
		{"orders", tasksFile, phase + "## Leftovers\n- [ ] Add fines\n", "info"},
		{"results", tasksFile, phase + "## Phase 2: Outcome\n- [ ] SC-001: Loans are listed\n", "info"},
		{"a phase of its own", tasksFile, phase + "## Phase 2: Renew\n- Add renewals\n", "info"},
		{"details of a phase", tasksFile, phase + "## Details\n### Phase 1: Lend\n- Add a table for loans\n", "info"},
		{"a decision", "specs/plans/store.md", "# Store\n\nA loan is a row.\n", "info"},
		{"a tool's rules", ".kiro/settings/rules/tasks.md", "Number each task.\n", ""},
		{"an archive", "_archive/specs/a/tasks.md", "First the table.\n", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			testenv.Write(t, dir, c.path, c.text)
			testenv.Sh(t, dir, "git init -q")
			walked := severities(reportOf(t, dir).Findings, "spec/unread")
			named := severities(reportOf(t, filepath.Join(dir, c.path)).Findings, "spec/unread")
			if walked != c.walked || named != "warning" {
				t.Errorf("got %q in a walk and %q by name, want %q and a warning", walked, named, c.walked)
			}
		})
	}
}

func TestAWalkPassesOverPlansThatAreOver(t *testing.T) {
	const task, gsd = "### Task 1: Lend\n- Modify: `app/loan.go`\n", ".planning/phases/01-loans/01-"
	for _, c := range []weighing{
		{"open", "warning", []string{gsd + "PLAN.md", task}},
		{"with a summary", "", []string{gsd + "PLAN.md", task, gsd + "SUMMARY.md", "Done.\n"}},
		{"superseded", "info", plan("**Status:** Superseded by the kiosk\n\n" + task)},
		{"partly done", "warning", plan("**Status:** Complete up to lending\n\n" + task)},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, append(c.files, "app/main.go", "")...)
		testenv.Sh(t, dir, "git init -q")
		if got := severities(reportOf(t, dir).Findings, "plan/missing-path"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
