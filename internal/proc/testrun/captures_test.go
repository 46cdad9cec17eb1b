package testrun

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// reportOf reads the output of a command that ran in /src.
func reportOf(command string, status int, output string) Report {
	r := Start(command, "/src", os.TempDir())
	_, _ = io.WriteString(&Colourless{To: r}, strings.ReplaceAll(output, "␛", "\x1b"))
	return r.Report(status)
}

func outcomeOf(r Report, status int) string {
	switch {
	case r.Empty:
		return "empty"
	case r.Failed, status != 0:
		return "fail"
	}
	return "pass"
}

// Each capture is named "case" or "case.variant", and holds a command, its exit status and its real output.
func TestRunnerOutput(t *testing.T) {
	cases := map[string]struct {
		outcome string
		unbuilt bool
	}{
		"pass": {"pass", false}, "several": {"pass", false}, "fail": {"fail", false}, "unbuilt": {"fail", true},
		"filter": {"empty", false}, "skipped": {"empty", false}, "missing": {"empty", false}, "none": {"empty", false},
		"unloaded": {"empty", true}, // missing or without tests, and reported as a build failure
		// The output does not show that no test ran.
		"hidden-pass": {"pass", false}, "hidden-fail": {"fail", false},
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
		"mocha/fail":          {"b c"},
		"mocha/fail.hook":     nil,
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
				var status int
				if _, err := fmt.Sscanf(parts[1], "exit %d", &status); err != nil {
					t.Fatal(err)
				}
				command, want := strings.TrimPrefix(parts[0], "$ "), cases[kind]
				report := reportOf(command, status, parts[2])
				if got := outcomeOf(report, status); got != want.outcome || report.Unbuilt != want.unbuilt {
					t.Errorf("%s: got %s, unbuilt %t; want %s, unbuilt %t", command, got, report.Unbuilt, want.outcome, want.unbuilt)
				}
				names, ok := failing[runner+"/"+file.Name]
				if !ok {
					names = failing[runner+"/"+kind]
				}
				if got := report.Failing(); !slices.Equal(got, names) {
					t.Errorf("%s: failing %q, want %q", command, got, names)
				}
				if kind != "fail" && kind != "unbuilt" {
					return
				}
				if outcomeOf(reportOf(command+" | tee log", 0, parts[2]), 0) != "fail" {
					t.Errorf("%s: a pipe hides the failure", command)
				}
				if kind == "fail" && !reportOf("make test", 0, parts[2]).Failed {
					t.Errorf("%s: make hides the failure", command)
				}
			})
		}
	}
}
