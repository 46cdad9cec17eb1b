package testrun

import "strings"

var unittest = runner{
	name: "unittest", program: []string{"unittest"}, idle: []string{"-h"}, selectors: []string{"-k"}, bail: []string{"-f", "--failfast"},
	verbose: func(c call) (string, int) {
		return "-v" + when(c.only.areWords(), " -k "+strings.Join(c.only, " -k ")), c.lastFlag()
	},
	reader: func(s *sheet) reader { return &unittestReader{sheet: s, ran: -1} },
}

type unittestReader struct {
	*sheet
	unittestRun
	ran int // from the first line of a summary, or -1
}

// unittestRun is what has been said since the last summary. A test's own output may come between its
// name and its result, so it has passed if it began and nothing else is said of it.
type unittestRun struct {
	begun, failed, skipped []string
	// unloaded counts the modules that did not load, each of which is run as a test.
	unloaded int
	// inLoader says that a traceback about such a module has so far shown only the loader's own code.
	inLoader bool
	hasHooks bool
}

var (
	unittestBegin   = pattern(`^(\w+) \(([\w.]+)\)(?: \.\.\. |$)`)
	unittestFailure = pattern(`^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \((\S+?)\)`)
	unittestSkip    = pattern(`(?:^|\.\.\. )(?:skipped ['"]|expected failure$)`)
	unittestRan     = pattern(`^Ran (\d+) tests? in [\d.]+s$`)
	unittestVerdict = pattern(`^(OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$`)
	unittestCount   = pattern(`([a-z][a-z ]*)=(\d+)`)
)

// unittestName is the same for Python before 3.11, which leaves the method out of the brackets.
func unittestName(method, place string) string {
	return strings.TrimSuffix(place, "."+method) + "." + method
}

func (u *unittestReader) read(line string) {
	if m := match(unittestBegin, line); m != nil && !isUnittestHook(m[1]) && !strings.HasPrefix(m[2], "unittest.loader.") {
		u.begun = appendName(u.begun, unittestName(m[1], m[2]))
	}
	if len(u.begun) > 0 && unittestSkip().MatchString(line) && !isUnittestHook(line) && !strings.Contains(line, "(unittest.loader.") {
		u.skipped = appendName(u.skipped, u.begun[len(u.begun)-1])
	}
	if m := match(unittestFailure, line); m != nil {
		u.fail(m[1], m[2])
	}
	u.readLoading(line)
	if m := match(unittestRan, line); m != nil {
		u.ran = number(m[1])
	}
	if m := match(unittestVerdict, line); m != nil && u.ran >= 0 {
		u.close(m[1], m[2])
	}
}

func isUnittestHook(name string) bool {
	return hasPrefix(name, "setUpClass", "tearDownClass", "setUpModule", "tearDownModule")
}

func (u *unittestReader) fail(method, place string) {
	u.inLoader = strings.HasPrefix(place, "unittest.loader.")
	switch {
	case u.inLoader:
		u.unloaded++
		u.unbuilt++
		u.breaks(method)
	case isUnittestHook(method):
		u.hasHooks = true
		u.breaks(unittestName(method, place))
	default:
		u.failed = appendName(u.failed, unittestName(method, place))
	}
}

// readLoading tells a test that does not exist from one that fails to load: no code of the project is in its traceback.
func (u *unittestReader) readLoading(line string) {
	switch {
	case strings.HasPrefix(line, "ImportError: Start directory is not importable"):
		u.refused = true
	case !u.inLoader:
	case strings.HasPrefix(line, `  File "`):
		u.inLoader = strings.Contains(line, "unittest/loader.py") || strings.Contains(line, "importlib")
	case hasPrefix(line, "ModuleNotFoundError: ", "AttributeError: "):
		u.missing++
		u.inLoader = false
	}
}

func (u *unittestReader) close(verdict, details string) {
	n := map[string]int{}
	for _, m := range unittestCount().FindAllStringSubmatch(details, -1) {
		n[m[1]] = number(m[2])
	}
	// Each subtest that fails is counted, so the names give the number of tests.
	failed, skipped := unique(u.failed), unique(u.skipped)
	failures := len(failed)
	if verdict == "FAILED" && failures+u.unloaded == 0 && !u.hasHooks {
		failures = max(1, min(u.ran, n["failures"]+n["errors"]))
	}
	skips := n["skipped"] + n["expected failures"]
	passed := without(without(u.begun, failed), skipped)
	// A class that is skipped whole counts as a skip, and not as a test that ran.
	u.summary(max(u.ran-u.unloaded-failures-skips, len(passed)), failures, skips)
	u.endsWell = verdict != "FAILED"
	u.Passed.Names = append(u.Passed.Names, passed...)
	u.Failed.Names = append(u.Failed.Names, failed...)
	u.Skipped.Names = append(u.Skipped.Names, skipped...)
	u.expectedFailures += n["expected failures"]
	u.refused = u.refused || verdict == "NO TESTS RAN"
	u.unittestRun, u.ran = unittestRun{}, -1
}
