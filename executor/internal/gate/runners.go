package gate

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/internal/proc"
)

// runnerOutput reads what go test, pytest, unittest, Jest, Vitest, node:test and cargo test print.
// Several of them exit 0 when they find no test, and all exit non-zero whether a test failed or could not be built.
type runnerOutput struct {
	ran, none, unbuilt bool
	// A missing package or a file without tests is reported like one that does not build, so both are counted.
	buildFailures, missing int
	failing                []string
	lines                  int
	previous               string
	goPackages             map[string]goPackage // go test -json interleaves packages; without it the only key is ""
	filesAsTests           int                  // node:test counts a file without tests as one that passed
}

// goPackage is what go test has said of a package before its verdict, which is "ok" even if no test ran.
type goPackage struct{ passed, skipped, unmatched bool }

type runnerPatterns struct {
	ran, none, missing, unbuilt, failing, notFailing *regexp.Regexp
	goEvent, fileAsTest, nodePassed                  *regexp.Regexp
}

var runners = sync.OnceValue(func() runnerPatterns {
	anyOf := func(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }
	return runnerPatterns{
		ran: anyOf(
			`--- FAIL: |^FAIL\t\S+\t`, // go
			`^=* ?(\d+ \w+, )*[1-9]\d* (subtests )?x?(passed|failed)\b.* in [\d.]+s`, // pytest
			`^Ran [1-9]\d* tests? in`,                                           // unittest
			`^\s*Tests:? +.*\b[1-9]\d* (passed|failed|expected fail)`,           // Jest, Vitest
			`^(#|ℹ) fail [1-9]`,                                                 // node:test
			`^test result: \w+\. ([1-9]\d* passed|\d+ passed; [1-9]\d* failed)`, // cargo
		),
		none: anyOf(
			`^\? +\t\S+\t\[no test files\]$|^\t\S+\t\tcoverage: 0\.0%|^no packages to test$`,                                    // go
			`^=* ?(no tests ran|(\d+ (skipped|deselected|warnings?),? )+)\s?in [\d.]+s|^ERROR: (file or directory )?not found:`, // pytest
			`^Ran 0 tests in`, // unittest
			`^No (tests|test files) found, exiting|^\s*Tests:? +(no tests|\d+ (skipped|todo))`,                     // Jest, Vitest
			`^(#|ℹ) (tests|pass) 0$|^Could not find '[^']*'$|^npm (error|ERR!) Missing script: `,                   // node:test, npm
			`^test result: ok\. 0 passed|^error: (no test target named|package ID specification .* did not match)`, // cargo
		),
		missing: anyOf(
			// With a source position in front, these are about an import and not about the package under test.
			`^(stat .*: directory not found$|pattern \S+: lstat |no Go files in |package \S+ is not in std |no required module provides package )`, // go
			`^\s+Your test suite must contain at least one test|^Error: No test suite found in file `,                                              // Jest, Vitest
		),
		unbuilt: anyOf(
			`^FAIL\t.* \[(build|setup) failed\]`, // go
			`^_* ?ERROR collecting |^E +(ImportError|ModuleNotFoundError)|^ImportError(: Failed to import test module| while loading conftest)`, // pytest, unittest
			`● Test suite failed to run|Failed Suites \d`,                              // Jest, Vitest
			`ERR_MODULE_NOT_FOUND|Cannot find module|does not provide an export named`, // node
			`^error: could not compile`,                                                // cargo
		),
		failing: anyOf(
			`--- FAIL: (\S+)`, // go
			`^(?:FAILED|ERROR) (\S+::[^\s\[]+(?:\[.*?\])?)(?: - |$)`, // pytest
			`^(?:FAIL|ERROR): \w+ \(([\w.]+)\)`,                      // unittest
			`^  ● (.+)|^\s*FAIL +(.+ > .+)`,                          // Jest, Vitest
			`^\s*not ok \d+ - (.+)|^\s*✖ (.+) \([\d.]+ms\)$`,         // node:test
			`^test (.+?)(?: \(line \d+\))?(?: - should panic| - compile(?: fail)?)? \.\.\. FAILED|^(.+?)(?: \(line \d+\))? --- FAILED$`, // cargo
		),
		notFailing: anyOf(`^  ● (Console|Test suite failed to run)$`, `^\s*not ok .* # TODO`),
		goEvent:    anyOf(`^\{"(?:Time|ImportPath)":"[^"]*","Action":"([\w-]+)"(?:,"Package":"([^"]*)")?(,"Test":)?(?:.*?"Output":"(.*?)(?:\\n".*)?$)?`),
		// Only an absolute path or the usual name of a test file: a test may well be called "app.js".
		fileAsTest: anyOf(`^(ok \d+ - |✔ )(/\S+|\S*[._/-](test|spec)|(\S*/)?test([/-]\S+)?)\.[cm]?[jt]s( \([\d.]+ms\))?$`),
		nodePassed: anyOf(`^(?:#|ℹ) pass ([1-9]\d*)`),
	}
})

const (
	mostFailing = 1000
	mostLines   = 20_000
)

// tellsResult is a cheap test for the lines that may show that a test ran.
func tellsResult(line []byte) bool {
	return slices.ContainsFunc([]string{"FAIL", "PASS", "fail", "pass", "ok ", "Ran "}, func(word string) bool {
		return bytes.Contains(line, []byte(word))
	})
}

func (o *runnerOutput) read(line []byte) {
	// A check may print gigabytes, and the patterns are slow.
	o.lines++
	if o.lines > mostLines && !tellsResult(line) {
		return
	}
	text, r := string(line), runners()
	if bytes.IndexByte(line, 0x1b) >= 0 {
		text = ansi.Strip(text)
	}
	text = o.readGo(text)
	o.readNode(text)
	o.ran = o.ran || r.ran.MatchString(text)
	o.none = o.none || r.none.MatchString(text)
	if r.missing.MatchString(text) {
		o.missing++
	}
	if r.unbuilt.MatchString(text) {
		o.unbuilt = true
		o.buildFailures++
	}
	if m := r.failing.FindStringSubmatch(text); m != nil && len(o.failing) < mostFailing && !r.notFailing.MatchString(text) {
		if name := strings.Join(m[1:], ""); !slices.Contains(o.failing, name) {
			o.failing = append(o.failing, name)
		}
	}
	o.previous = text
}

// readGo follows each package to its verdict. It returns the line as go test would have printed it without -json.
func (o *runnerOutput) readGo(text string) string {
	var name string
	var passed bool
	if m := runners().goEvent.FindStringSubmatch(text); m != nil {
		name, passed, text = m[2], m[1] == "pass" && m[3] != "", strings.ReplaceAll(m[4], `\t`, "\t")
	}
	p := o.goPackages[name]
	switch {
	// These follow a test's own output on the same line if that has no line end.
	case passed || strings.Contains(text, "--- PASS: "):
		p.passed = true
	case strings.Contains(text, "--- SKIP: "):
		p.skipped = true
	case text == "testing: warning: no tests to run":
		// The parent of a subtest that does not exist has "passed".
		p = goPackage{unmatched: true}
	case strings.HasPrefix(text, "ok  \t"):
		idle := !p.passed && (p.skipped || p.unmatched || strings.HasSuffix(text, "[no tests to run]"))
		o.ran, o.none = o.ran || !idle, o.none || idle
		delete(o.goPackages, name)
		return text
	default:
		return text
	}
	if o.goPackages == nil {
		o.goPackages = map[string]goPackage{}
	}
	o.goPackages[name] = p
	return text
}

func (o *runnerOutput) readNode(text string) {
	r := runners()
	switch m := r.nodePassed.FindStringSubmatch(text); {
	case m != nil:
		passed, _ := strconv.Atoi(m[1])
		o.ran, o.none = o.ran || passed > o.filesAsTests, o.none || passed <= o.filesAsTests
		o.filesAsTests = 0
	// A suite named after its file ends like this too, but right after its indented tests.
	case r.fileAsTest.MatchString(text) && !strings.HasPrefix(o.previous, " "):
		o.filesAsTests++
	// Node points at the source when a file does not parse, which it does not when a test throws.
	case strings.HasPrefix(strings.TrimPrefix(text, "# "), "SyntaxError: ") && strings.HasSuffix(o.previous, "^"):
		o.unbuilt = true
		o.buildFailures++
	}
}

func (o *runnerOutput) outcome(exit proc.Exit) Outcome {
	ran, none := o.ran, o.none || o.missing > 0 && exit.Code != 0
	// A test binary that is run by itself gives no verdict on its package.
	for _, p := range o.goPackages {
		ran, none = ran || p.passed, none || p.unmatched
	}
	switch {
	case exit.TimedOut:
		return Broken
	case none && !ran && o.buildFailures <= o.missing:
		return Empty
	case exit.Code != 0:
		return Fail
	}
	return Pass
}
