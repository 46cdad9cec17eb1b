package gate

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/toolchain"
)

// writtenTest is a test that a changed file declares.
type writtenTest struct {
	title, file string
	line        int // where the file's tests begin
	isChanged   bool
	asserts     bool
	// isInNewCode says that it lies inside a new source file, which the old code does not even load.
	isInNewCode bool
}

type writtenTests []writtenTest

var assertionPatterns = sync.OnceValue(func() (p struct{ comment, assertion *regexp.Regexp }) {
	p.comment = regexp.MustCompile(`(?m)(?:^|\s)(?://|# ).*$`)
	// An assertion, or a call that may hide one: a helper that is given the test, a method of the test's class, a macro.
	p.assertion = regexp.MustCompile(`(?i:assert|expect|should|raises|throw|panic|\bfail|check|verify|must|compare|equal|require\.)` +
		`|\.(?:Error|Fatal|Fail)|\bt[,)]|\bt\.[a-z]\w*\(|\b(?:self|this)\.\w+\(|\w!\s*[(\[{]|\.unwrap|\?;|\braise\b|\b(?:run|test)\w*\(`)
	return p
})

func testsIn(files []changed) (tests writtenTests) {
	for _, f := range files {
		now, old, line, isInline := f.new, f.old, 0, false
		if at := testItem().FindStringIndex(now); at != nil && !toolchain.IsTest(f.path) {
			line, isInline = strings.Count(now[:at[0]], "\n")+1, true
			_, now = splitInline(now)
			_, old = splitInline(old)
		}
		helpers, before := definitions(now), bodies(old)
		for title, body := range bodies(assertionPatterns().comment.ReplaceAllString(now, "")) {
			tests = append(tests, writtenTest{title: title, file: f.path, line: line, asserts: asserts(title, body, helpers), isInNewCode: isInline && f.isNew})
		}
		after := bodies(now)
		for i := len(tests) - 1; i >= 0 && tests[i].file == f.path; i-- {
			was, existed := before[tests[i].title]
			tests[i].isChanged = !existed || strings.TrimRight(was, " });") != strings.TrimRight(after[tests[i].title], " });")
		}
	}
	slices.SortFunc(tests, func(a, b writtenTest) int { return strings.Compare(a.file+" "+a.title, b.file+" "+b.title) })
	return tests
}

func asserts(title, body string, helpers []string) bool {
	head, rest, _ := strings.Cut(body, title)
	return strings.Contains(head, "should_panic") || assertionPatterns().assertion.MatchString(rest) ||
		slices.ContainsFunc(helpers, func(helper string) bool { return helper != title && strings.Contains(rest, helper+"(") })
}

// find returns the test that a runner's name stands for. A Go subtest stands for its parent.
func (tests writtenTests) find(name string) (found writtenTest, ok bool) {
	parent, _, _ := strings.Cut(name, "/")
	for _, t := range tests {
		isIt := t.title == parent || strings.Contains(name, t.title) && testrun.IsCalled(name, t.title)
		if isIt && (len(t.title) > len(found.title) || t.title == found.title && t.isChanged) {
			found, ok = t, true
		}
	}
	return found, ok
}
