package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/lint"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func TestEveryCorpusFileLints(t *testing.T) {
	report, err := lint.Run(t.Context(), lint.Options{Paths: []string{corpus.Dir(t)}, All: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := len(corpus.Markdown(t)); len(report.Files) != want || len(report.Refused) > 0 {
		t.Errorf("linted %d of %d files; refused: %v", len(report.Files), want, report.Refused)
	}
}

func TestVaguePrecisionAndRecall(t *testing.T) {
	report, err := lint.Run(t.Context(), lint.Options{Paths: []string{corpus.Dir(t)}, All: true})
	if err != nil {
		t.Fatal(err)
	}
	flagged := map[string]bool{}
	for _, f := range report.Findings {
		if strings.HasPrefix(f.Rule, "vague/") && f.Rule != "vague/not-english" {
			flagged[fmt.Sprintf("%s:%d", f.Path, f.Line)] = true
		}
	}
	var right, found, vague float64
	for _, row := range corpus.Table(t, "VAGUE.tsv") {
		isFlagged, isVague := flagged[filepath.Join(corpus.Dir(t), row[0])+":"+row[1]], row[2] == "1"
		if isFlagged {
			found++
		}
		if isVague {
			vague++
		}
		if isFlagged && isVague {
			right++
		}
	}
	t.Logf("precision %.2f, recall %.2f", right/found, right/vague)
	if right < 0.85*found || right < 0.70*vague {
		t.Error("want precision 0.85 and recall 0.70; the labels include tasks and prose, which get no finding")
	}
}

func TestCorpusFindingsIgnoreLayout(t *testing.T) {
	for _, path := range corpus.Markdown(t) {
		checkLayouts(t, path)
	}
}
