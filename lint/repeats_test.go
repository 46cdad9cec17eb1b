package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
)

func TestARepeatedPhraseIsOneWarningInEachFeature(t *testing.T) {
	const first, second = "## Requirements\n- The export must finish quickly.", "\n- The import must finish quickly.\n"
	for name, c := range map[string]struct {
		files []string
		want  []string
	}{
		"repeated":      {[]string{"specs/a/spec.md", first + second}, []string{"2 warning", "3 info"}},
		"two features":  {[]string{"specs/a/spec.md", first, "specs/b/spec.md", first}, []string{"2 warning", "2 warning"}},
		"first excused": {[]string{"specs/a/spec.md", first + " <!-- specvise-ignore vague/unmeasured: see the contract -->" + second}, []string{"3 warning"}},
		"errors stay":   {[]string{"specs/a/spec.md", first + second, ".specvise.yaml", "lint: {rules: {vague/*: error}}"}, []string{"2 error", "3 error"}},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, c.files...)
		report, err := lint.Run(t.Context(), lint.Options{Paths: []string{dir}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range report.Findings {
			if strings.HasPrefix(f.Rule, "vague/") {
				got = append(got, fmt.Sprint(f.Line, " ", f.Severity))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
