package gate

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/internal/proc"
)

// runnerOutput reads what go test, pytest, unittest, Jest, Vitest, node:test and cargo test print.
// Several of them exit 0 when they find no test, and all exit 1 whether a test failed or could not be built.
type runnerOutput struct {
	ran, none, unbuilt bool
	missing            bool // go test says "setup failed" of a package that does not exist yet
	failing            []string
	lines              int
	verbose            bool // go test -v, where a package says "ok" even if all its tests were skipped
	filesAsTests       int  // node:test counts a file without tests as one that passed
}

type runnerPatterns struct{ ran, none, unbuilt, failing, packageOK, fileAsTest, nodePassed *regexp.Regexp }

var runners = sync.OnceValue(func() runnerPatterns {
	return runnerPatterns{
		packageOK: regexp.MustCompile(`^ok  \t\S+\t[^\[]*$`),
		ran: regexp.MustCompile(`^\s*--- (PASS|FAIL): |"Action":"(pass|fail)".*"Test":` +
			`|^=* ?(\d+ \w+, )*[1-9]\d* (passed|failed)\b.* in [\d.]+s|^Ran [1-9]\d* tests? in` +
			`|^\s*Tests:? +.*\b[1-9]\d* (passed|failed)|^test result: \w+\. ([1-9]\d* passed|\d+ passed; [1-9]\d* failed)|^(#|ℹ) fail [1-9]`),
		none: regexp.MustCompile(`\[no tests to run\]|\[no test files\]|^testing: warning: no tests to run|^\s*--- SKIP: |matched no packages|no Go files in|: directory not found` +
			`|^=* ?(no tests ran|(\d+ (skipped|deselected|warnings?),? )+)\s?in [\d.]+s|^ERROR: (file or directory )?not found:|^Ran 0 tests in` +
			`|^No tests found|^No test files found|^\s*Tests:? +(no tests|\d+ (skipped|todo))|^(#|ℹ) (tests|pass) 0$|^Could not find '` +
			`|^running 0 tests|^test result: ok\. 0 passed|^error: no test target named|Missing script: `),
		unbuilt: regexp.MustCompile(`\[(build|setup) failed\]|^_* ?ERROR collecting |^E +(ImportError|ModuleNotFoundError)|Test suite failed to run|Failed Suites \d` +
			`|ERR_MODULE_NOT_FOUND|Cannot find module|does not provide an export named|^error: could not compile`),
		failing:    regexp.MustCompile(`^\s*--- FAIL: (\S+)|^FAILED (\S+)|^\s*● (.+)|^\s*FAIL +(.+ > .+)|^\s*not ok \d+ - (.+)|^test (\S+) \.\.\. FAILED`),
		fileAsTest: regexp.MustCompile(`^(ok \d+ - |✔ )\S+\.[cm]?[jt]s\b`),
		nodePassed: regexp.MustCompile(`^(?:#|ℹ) pass ([1-9]\d*)`),
	}
})

const (
	mostFailing = 1000
	mostLines   = 20_000
)

func (o *runnerOutput) read(line []byte) {
	// A check may print gigabytes, and the patterns are slow.
	if o.lines++; o.lines > mostLines && !bytes.Contains(line, []byte("FAIL")) && !bytes.Contains(line, []byte("pass")) && !bytes.HasPrefix(line, []byte("ok")) {
		return
	}
	text, r := string(line), runners()
	if bytes.IndexByte(line, 0x1b) >= 0 {
		text = ansi.Strip(text)
	}
	o.verbose = o.verbose || strings.HasPrefix(text, "=== RUN")
	o.ran = o.ran || r.ran.MatchString(text) || !o.verbose && r.packageOK.MatchString(text)
	o.none = o.none || r.none.MatchString(text)
	o.missing = o.missing || strings.HasSuffix(text, "directory not found") || strings.Contains(text, "no Go files in")
	o.unbuilt = o.unbuilt || r.unbuilt.MatchString(text)
	if r.fileAsTest.MatchString(text) {
		o.filesAsTests++
	} else if m := r.nodePassed.FindStringSubmatch(text); m != nil {
		passed, _ := strconv.Atoi(m[1])
		o.ran, o.none = o.ran || passed > o.filesAsTests, o.none || passed <= o.filesAsTests
	}
	if m := r.failing.FindStringSubmatch(text); m != nil && len(o.failing) < mostFailing {
		o.failing = append(o.failing, strings.Join(m[1:], ""))
	}
}

func (o *runnerOutput) outcome(exit proc.Exit) Outcome {
	switch {
	case exit.TimedOut:
		return Broken
	case o.none && !o.ran && (!o.unbuilt || o.missing):
		return Empty
	case exit.Code != 0:
		return Fail
	}
	return Pass
}
