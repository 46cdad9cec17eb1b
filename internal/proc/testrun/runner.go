package testrun

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// runner is what is known of one test runner.
type runner struct {
	name string
	// program is the words that call it. It runs tests if it has one of the flags in needs, if any, and none in idle.
	program, needs, idle []string
	// selectors are the flags that pick tests by name.
	selectors []string
	// bail are the flags that make it stop at the first failure.
	bail []string
	// verbose gives the flag that makes it name each test, and the number of arguments to put before that.
	// It is nil if the runner needs none.
	verbose func(c call) (flag string, after int)
	// closesOften says that one call gives a summary for each package or binary.
	closesOften bool
	// compiles says that it builds its tests from the files in its folder, and searches no path for them.
	compiles bool
	reader   func(s *sheet) reader
}

var runners = []*runner{&goTest, &pytest, &unittest, &jest, &vitest, &mocha, &nodeTest, &cargo}

// reader takes a runner's output line by line, without colour, and fills in a sheet.
type reader interface{ read(line string) }

// sheet is a Run in the making.
type sheet struct {
	Run
	dir string
	// selects says that the command picks tests by name.
	selects bool
	// bails says that a failure keeps other tests, or the rest of the command, from running.
	bails bool

	calls, starts, summaries int
	endsWell                 bool // the last summary has no failure
	expectedFailures         int
	// refused says that the runner fails because it has no test to run.
	refused bool
	// A test that does not exist may be reported like one that does not build, so both are counted.
	unbuilt, missing int
}

// summary takes the counts of a closing summary.
func (s *sheet) summary(passed, failed, skipped int) {
	s.summaries++
	s.Passed.Count += passed
	s.Failed.Count += failed
	s.Skipped.Count += skipped
	s.endsWell = failed == 0
}

func (s *sheet) breaks(name string) { s.Broken = appendName(s.Broken, name) }

func (s *sheet) isPresent() bool { return s.calls+s.starts+s.summaries > 0 }

func (s *sheet) ranTests() bool {
	return s.Passed.Count+s.Failed.Count+s.expectedFailures+len(s.Silent) > 0 || len(s.Broken) > s.missing
}

// pattern compiles on first use, since most commands of the program read no test output.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// match returns a line's groups, or nil.
func match(p func() *regexp.Regexp, line string) []string { return p().FindStringSubmatch(line) }

var countOf = pattern(`(\d+) ([a-z]+(?: [a-z]+)?)`)

// counts reads a list such as "1 failed, 2 passed".
func counts(list string) map[string]int {
	found := map[string]int{}
	for _, m := range countOf().FindAllStringSubmatch(list, -1) {
		found[m[2]] += number(m[1])
	}
	return found
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func hasPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}
