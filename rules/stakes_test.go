package rules_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

func severities(t *testing.T, settings rules.Settings, prefix, text string) (got []rules.Severity) {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "spec.md", text)
	f, err := spec.Load(filepath.Join(dir, "spec.md"))
	if err != nil {
		t.Fatal(err)
	}
	checker, err := rules.NewChecker(settings)
	if err != nil {
		t.Fatal(err)
	}
	findings, _ := checker.Check(f)
	for _, finding := range findings {
		if strings.HasPrefix(finding.Rule, prefix) {
			got = append(got, finding.Severity)
		}
	}
	return got
}

func TestWordingSeverity(t *testing.T) {
	const requirement, task, native = "## Requirements\n- ", "## Tasks\n- [ ] T001 ", "---\nspecvise: 1\n---\n## Requirements\n- **R1** "
	team := rules.Settings{Packs: []rules.Pack{{Groups: []rules.PackGroup{
		{Rule: "judgement", Phrases: []string{"snazzy"}},
		{Rule: "judgement", Phrases: []string{"spiffy"}, Severity: rules.Info},
	}}}}
	for text, want := range map[string]rules.Severity{
		requirement + "The export must finish quickly.":                            rules.Warning,
		requirement + "The export must take large files.":                          rules.Warning,
		requirement + "The export must end in 2 s on standard hardware.":           rules.Info,
		native + "The export shall end in 2 s on standard hardware.":               rules.Warning,
		"## Left for later (YAGNI)\n- Charts":                                      rules.Info,
		requirement + "The handbook must have the chapter Simplicity First in it.": rules.Info,
		requirement + "The export must stream rows where possible.":                rules.Warning,
		requirement + "The export must write CSV, JSON, etc.":                      rules.Warning,
		requirement + "The export must handle a full disk gracefully.":             rules.Warning,
		requirement + "The export must fail gracefully and keep the draft.":        rules.Info,
		requirement + "The menu must let a clerk quickly reopen a draft.":          rules.Info,
		requirement + "The export must show an appropriate error message.":         rules.Info,
		requirement + "The export must write each format (CSV, JSON, etc.)":        rules.Info,
		native + "The export shall show an appropriate error message.":             rules.Warning,
		task + "Add a snazzy footer":                                               rules.Warning,
		requirement + "The footer must be spiffy.":                                 rules.Info,
		requirement + "Keep it simple.":                                            rules.Error,
		requirement + "Keep it simple.\n  - Owner: Ada":                            rules.Warning,
		requirement + "Keep the diff small.":                                       rules.Warning,
	} {
		if got := severities(t, team, "vague/", text+"\n"); !slices.Equal(got, []rules.Severity{want}) {
			t.Errorf("got %v, want %s, for:\n%s", got, want, text)
		}
	}
}

func TestOnlyCertainWordingFailsALens(t *testing.T) {
	const head = "---\nspecvise: 1\n---\n## Rollback\n- **R1** When the release is reverted, the old version shall start "
	for end, want := range map[string]int{"quickly.": 1, "within 2 s on standard hardware.": 0, "quickly.\n  - It reads the same tables": 0} {
		if got := severities(t, rules.Settings{}, "risk/rollback", head+end+"\n"); len(got) != want {
			t.Errorf("got %v for %q, want %d findings", got, end, want)
		}
	}
}
