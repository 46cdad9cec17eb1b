package gate

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/proc"
)

func readOutput(output string) *runnerOutput {
	var seen runnerOutput
	lines := &proc.Lines{Limit: 500, Line: seen.read}
	_, _ = io.WriteString(lines, output)
	lines.Flush()
	return &seen
}

// Each capture is named "case" or "case.variant", and holds a command, its exit status and its real output.
func TestRunnerOutput(t *testing.T) {
	cases := map[string]struct {
		outcome Outcome
		unbuilt bool
	}{
		"pass": {Pass, false}, "several": {Pass, false}, "fail": {Fail, false}, "unbuilt": {Fail, true},
		"filter": {Empty, false}, "skipped": {Empty, false}, "missing": {Empty, false}, "none": {Empty, false},
		"unloaded": {Empty, true}, // missing or without tests, and reported as a build failure
		// The output does not show that no test ran.
		"hidden-pass": {Pass, false}, "hidden-fail": {Fail, false},
	}
	failing := map[string][]string{
		"go/fail":             {"TestA", "TestA/b_c"},
		"go/fail.init":        nil,
		"pytest/fail":         {"test_fail.py::test_a[b c]"},
		"pytest/fail.fixture": {"test_err.py::test_a"},
		"unittest/fail":       {"u_fail.T.test_a"},
		"jest/fail":           {"g › b c"},
		"vitest/fail":         {"fail.test.js > g > b c"},
		"node/fail":           {"b c", "g"},
		"cargo/fail":          {"a", "b"},
		"cargo/fail.doc":      {"src/lib.rs - g"},
	}
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no captures: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		runner := strings.TrimSuffix(filepath.Base(path), ".txtar")
		for _, file := range archive.Files {
			t.Run(runner+"/"+file.Name, func(t *testing.T) {
				kind, _, _ := strings.Cut(file.Name, ".")
				parts := strings.SplitN(string(file.Data), "\n", 3)
				var exit proc.Exit
				if _, err := fmt.Sscanf(parts[1], "exit %d", &exit.Code); err != nil {
					t.Fatal(err)
				}
				seen, want := readOutput(strings.ReplaceAll(parts[2], "␛", "\x1b")), cases[kind]
				if got := seen.outcome(exit); got != want.outcome || seen.unbuilt != want.unbuilt {
					t.Errorf("%s: got %s, unbuilt %t; want %s, unbuilt %t", parts[0], got, seen.unbuilt, want.outcome, want.unbuilt)
				}
				names, ok := failing[runner+"/"+file.Name]
				if !ok {
					names = failing[runner+"/"+kind]
				}
				// Names are not compared after a build failure.
				if got := slices.Sorted(slices.Values(seen.failing)); !want.unbuilt && !slices.Equal(got, names) {
					t.Errorf("%s: failing %q, want %q", parts[0], got, names)
				}
			})
		}
	}
}

func TestPassingRunIsNotEmpty(t *testing.T) {
	for name, output := range map[string]string{
		"after much output": "--- SKIP: TestS (0.00s)\n" + strings.Repeat("x\n", mostLines) + "--- PASS: TestA (0.00s)\nPASS\nok  \tm\t0.1s\n",
		"unknown runner":    "  ✔ says: directory not found\n  ✔ warns of no Go files in it\n  ✔ reports Missing script: x\n  3 passing\n",
	} {
		if got := readOutput(output).outcome(proc.Exit{}); got != Pass {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
