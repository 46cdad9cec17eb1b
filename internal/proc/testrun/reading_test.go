package testrun

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFlagsAreAddedOnlyWhereNothingReadsTheOutput(t *testing.T) {
	for line, want := range map[string]string{
		"cd a && CGO_ENABLED=0 go test ./...": "cd a && CGO_ENABLED=0 go test -v ./...",
		"go test -C a . && go test . | wc":    "go test -C a -v . && go test . | wc",
		"uv run pytest -k 'a b' 2>&1 # all":   "uv run pytest -k 'a b' -rfEp 2>&1 # all",
		".venv/bin/python -m pytest -- a.py":  ".venv/bin/python -m pytest -rfEp -- a.py",
		"python3 -m unittest discover -s t":   "python3 -m unittest discover -s t -v",
		"timeout 60 npx jest a":               "timeout 60 npx jest a --verbose",

		"go test . >log": "", "x=$(go test .)": "", "{ pytest; } | wc": "", "f() { jest; }; f | wc": "", "go test -bench .": "",
		"python -m pip install pytest": "", "yarn add jest": "", "echo go test": "", "scripts/pytest": "", "env": "",
		"vitest run && cat out.json": "", "pytest 'unclosed": "",
	} {
		if want == "" {
			want = line
		}
		if got := Start(line, ".", t.TempDir()).line; got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestOutcomeDependsOnTheCommand(t *testing.T) {
	const noGoTests, noMatch = "?   \tm\t[no test files]\n", "ok  \tm\t0.1s [no tests to run]\n"
	for _, c := range []struct {
		command      string
		status       int
		output, want string
	}{
		{"make test", 0, "go test ./...\n" + noGoTests + "sh e2e.sh\n", "pass"},
		{"make test", 2, noGoTests, "fail"},
		{"go test ./... && sh e2e.sh", 0, noGoTests, "pass"},
		{"go test -run '^$' ./... && sh e2e.sh", 0, noMatch, "pass"},
		{"go vet && go test -run TestNew", 0, noMatch, "empty"},
		{"make test", 0, "go test -run TestNew\n" + noMatch, "empty"},
		{"npm test", 0, "> m@1.0.0 test\n> mocha\n  0 passing (1ms)\n", "empty"},
		{"npm test", 0, "> test\n> mocha && node e2e.js\n  0 passing (1ms)\n", "pass"},
		{"! go test ./bad", 0, "FAIL\tm/bad [build failed]\n", "pass"},
		{"pytest -s", 0, "1 failed in 0.1s\n2 passed in 0.2s\n", "pass"},
		{"pytest a; pytest b", 0, "1 failed in 0.1s\n2 passed in 0.2s\n", "fail"},
		{"pytest | tee log", 0, "sh: 1: pytest: not found\n", "fail"},
		{"./check", 0, "  ✔ says: directory not found\n  ✔ reports Error: Cannot find module\nFAIL is a word\n  3 passing\n", "pass"},
		{"go test -v", 0, "--- SKIP: TestS (0.00s)\n" + strings.Repeat("x\n", mostLines) + "--- PASS: TestA (0.00s)\nPASS\nok  \tm\t0.1s\n", "pass"},
	} {
		if got := outcomeOf(reportOf(c.command, c.status, c.output), c.status); got != c.want {
			t.Errorf("%s, printing %.60q: got %s", c.command, c.output, got)
		}
	}
}

func TestJUnit(t *testing.T) {
	const cases = `<testsuites><testcase name=" a"/><testsuite><testcase classname="C" name="b"><error/></testcase>` +
		`<testcase name="c"><skipped/></testcase></testsuite>`
	dir := t.TempDir()
	read := func(content string) Report {
		r := Start("check --out=r.xml", dir, t.TempDir())
		if content != "" {
			path := filepath.Join(dir, "r.xml")
			if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		return r.Report(0)
	}
	whole := read(cases + "</testsuites>")
	if !whole.Failed || !slices.Equal(whole.Passing(), []string{"a"}) || !slices.Equal(whole.Failing(), []string{"C.b"}) {
		t.Errorf("got %+v", whole)
	}
	if stale := read(""); len(stale.Runs) > 0 || stale.Doubt(whole) == "" {
		t.Errorf("a file from before the run gives %+v", stale)
	}
	dir = t.TempDir()
	if cut := read(`<testsuite><testcase name="a"/>`); cut.Unfinished() == "" {
		t.Errorf("a file that is cut short gives %+v", cut)
	}
	dir = t.TempDir()
	if other := read(`<project><testcase/></project>`); len(other.Runs) > 0 {
		t.Errorf("other XML gives %+v", other)
	}
}

func TestShownOutput(t *testing.T) {
	const output = "=== RUN   TestA\n    a_test.go:3: chatter\n--- PASS: TestA (0.00s)\n=== RUN   TestB\n    \x1b[1;31mwröng\x1b[0m\n--- FAIL: TestB (0.00s)\n\nFAIL"
	var shown strings.Builder
	failures := &Failures{To: &shown}
	w := &Colourless{To: failures}
	for i := range len(output) {
		_, _ = io.WriteString(w, output[i:i+1])
	}
	failures.Flush()
	if want := "    wröng\n--- FAIL: TestB (0.00s)\n\nFAIL"; shown.String() != want {
		t.Errorf("got %q", shown.String())
	}
}

func TestAnUnexpectedPassLeavesTheOthersNamed(t *testing.T) {
	const list = "=== short test summary info ===\n"
	red := reportOf("pytest", 1, list+"FAILED t.py::test_a\n1 failed, 2 deselected in 0.1s\n")
	green := reportOf("pytest", 0, list+"PASSED t.py::test_a\n1 passed, 1 xfailed, 1 xpassed in 0.1s\n")
	if mended := green.Mended(red); !green.NamesPasses() || !slices.Equal(mended, []string{"t.py::test_a"}) {
		t.Errorf("mended %q in %+v", mended, green)
	}
}
