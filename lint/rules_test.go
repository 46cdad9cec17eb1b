package lint_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

func lintText(tb testing.TB, name, text string) []lint.Finding {
	tb.Helper()
	return lintTextIn(tb, tb.TempDir(), name, text)
}

func lintTextIn(tb testing.TB, dir, name, text string) []lint.Finding {
	tb.Helper()
	report, err := lint.Run(tb.Context(), lint.Options{Paths: []string{filepath.Join(dir, name)}, Content: []byte(text)})
	if err != nil || len(report.Refused) > 0 {
		tb.Fatal(err, report)
	}
	return report.Findings
}

func TestRuleExamples(t *testing.T) {
	repository := t.TempDir()
	testenv.Write(t, repository, "store/links.go", "package store\n", "Makefile", "test:\n")
	testenv.Sh(t, repository, "git init -q")
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			fires := func(example string) bool {
				// The one example that is too long to print.
				example = strings.Replace(example, "500,000 more characters", strings.Repeat("word ", 100_000), 1)
				findings := lintTextIn(t, repository, "spec.md", "---\nspecvise: 1\n---\n# Example\n"+example)
				return slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Rule == rule.ID })
			}
			offline := !strings.HasPrefix(rule.ID, "review/") // the others take an agent, and must not fire without one
			if bad, good := fires(rule.Bad), fires(rule.Good); bad != offline || good {
				t.Errorf("fires on the bad example: %t, on the good one: %t", bad, good)
			}
			if rule.Summary == "" || rule.Why == "" || rule.Hint == "" {
				t.Error("it lacks a summary, a reason or a hint")
			}
		})
	}
}
