package lint_test

import (
	"os"
	"testing"

	"example.com/specvise/internal/corpus"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestEveryCorpusFileLints(t *testing.T) {
	report, err := lint.Run(t.Context(), lint.Options{Paths: []string{corpus.Dir(t)}, All: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := len(corpus.Markdown(t)); report.Files != want || len(report.Refused) > 0 {
		t.Errorf("linted %d of %d files; refused: %v", report.Files, want, report.Refused)
	}
}
