package lint_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/specvise/lint"
	"example.com/specvise/planner"
	"example.com/specvise/rules"
)

// FuzzLint lints and plans any text. Every finding must have a position and a message.
func FuzzLint(f *testing.F) {
	for _, r := range rules.All() {
		f.Add([]byte(r.Bad))
		f.Add([]byte("---\nspecvise: 1\n---\n" + r.Bad + r.Good))
	}
	fixtures, _ := filepath.Glob(filepath.Join("..", "[rs]*", "testdata", "*.txtar"))
	for _, path := range fixtures {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		feature, err := planner.Empty(dir).With(filepath.Join(dir, "spec.md"), data)
		if err != nil {
			return
		}
		if p, err := planner.Plan(t.Context(), feature, planner.Options{}); err == nil && len(feature.Tasks) == 0 {
			feature = p.Feature
		}
		findings, _, err := lint.Feature(feature)
		for _, finding := range findings {
			if err != nil || finding.Line < 1 || finding.Column < 1 || finding.Message == "" {
				t.Fatalf("%+v, %v", finding, err)
			}
		}
	})
}
