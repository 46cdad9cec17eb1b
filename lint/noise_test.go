package lint_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

func reportOf(t *testing.T, path string) *lint.Report {
	t.Helper()
	report, err := lint.Run(t.Context(), lint.Options{Paths: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func severities(findings []lint.Finding, rule string) string {
	var found []string
	for _, f := range findings {
		if f.Rule == rule {
			found = append(found, string(f.Severity))
		}
	}
	return strings.Join(found, " ")
}

func TestAWalkTakesABuiltPlanForFinished(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "app/a.go", "", "app/b.go", "",
		"specs/001-a/tasks.md", "- [ ] T001 Create `app/a.go`\n- [ ] T002 Create `app/b.go`\n- [ ] T003 Update `app/c.go`\n")
	testenv.Sh(t, dir, "git init -q")
	for path, want := range map[string]string{dir: "info", filepath.Join(dir, "specs", "001-a", "tasks.md"): "warning"} {
		found := reportOf(t, path).Findings
		if built, missing := severities(found, "plan/already-built"), severities(found, "plan/missing-path"); built != "info" || missing != want {
			t.Errorf("%s: got %q and %q, want %s", path, built, missing, want)
		}
	}
}

func TestSeverities(t *testing.T) {
	const (
		native   = "---\nspecvise: 1\n---\n## Tasks\n- [ ] **T1** Store links\n  - Check: "
		criteria = "### Requirement 1\n#### Acceptance Criteria\n1. WHEN a link expires THEN the system SHALL refuse it\n2. "
		cited    = "\n## Tasks\n- [ ] 1. Refuse and count expired links\n  - _Requirements: 1.1_\n"
	)
	var parallel strings.Builder
	for i := range 8 {
		fmt.Fprintf(&parallel, "- [ ] T00%d [P] Add a route to app/%d.go\n", i+1, i/2)
	}
	for _, c := range []struct{ name, text, rule, want string }{
		{"spec.md", native + "`make test || true`\n", "plan/trivial-check", "error"},
		{"spec.md", native + "`(make test || true)`\n", "plan/trivial-check", "warning"},
		{"requirements.md", criteria + "WHEN a link expires THEN the system SHALL count it" + cited, "plan/uncovered", "warning"},
		{"requirements.md", criteria + "WHEN the owner travels THEN the system SHALL translate deadlines" + cited, "plan/uncovered", "warning"},
		{"requirements.md", criteria + "THE system SHALL count it\n### Requirement 2\n1. THE system SHALL translate deadlines" + cited, "plan/uncovered", "warning warning"},
		{"requirements.md", criteria + "THE system SHALL log" + cited + "- [ ] 2. Log\n  - _Requirements: 7.1, 7.2, 7.3, 8.1, 8.2_\n", "plan/unknown-ref", "error"},
		{"tasks.md", parallel.String(), "plan/shared-file", "warning info info info"},
		{"spec.md", "# Links\n**Start date**: TBD\n", "spec/unresolved", "info"},
		{"spec.md", "# Links\nThe store for links is TBD.\n", "spec/unresolved", "warning"},
	} {
		if got := severities(lintText(t, c.name, c.text), c.rule); got != c.want {
			t.Errorf("%s: got %q, want %q for:\n%s", c.rule, got, c.want, c.text)
		}
	}
}

func TestAListWithoutCitationsIsNotGuessedAt(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "specs/001-a/tasks.md", "- [ ] T001 Export the selected rows as a spreadsheet\n", "specs/001-a/spec.md",
		"## Requirements\n- **FR-001**: System MUST export selected rows as a spreadsheet.\n- **FR-002**: System MUST encrypt archives with a rotating passphrase.\n")
	report := reportOf(t, dir)
	found := slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return f.Rule != "plan/uncovered" })
	if len(found) > 0 {
		t.Errorf("got %+v", found)
	}
	want := rules.Score{Q: 1, Concrete: 1, LeftOut: rules.Parts{Checked: true, Covered: true, Lenses: true}}
	if got := report.Features[0].Score; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
