package testrun

import "strings"

var mocha = runner{
	name: "Mocha", program: []string{"mocha"},
	idle: []string{"--dry-run", "init"}, selectors: []string{"-g", "--grep", "-f", "--fgrep"}, bail: []string{"--bail", "-b"},
	reader: func(s *sheet) reader { return &mochaReader{sheet: s} },
}

// mochaReader names a test by its own title. What tests print is mixed in with the titles of their describe blocks.
type mochaReader struct {
	*sheet
	passed, skipped []string
	// failures is how many the last summary counts, and listed how many of them have been named since.
	failures, listed int
	inTitle          bool
}

var (
	mochaTest    = pattern(`^ {2,}(✔|✓|-) (.+?)(?: \(\d+ms\))?$`)
	mochaSummary = pattern(`^ {2}(\d+) (passing \(\d+\w+\)|pending|failing)$`)
	mochaFailure = pattern(`^ {2}(\d+)\) (.*)$`)
	mochaHook    = pattern(`^"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite`)
)

func (m *mochaReader) read(line string) {
	if found := match(mochaSummary, line); found != nil {
		m.count(number(found[1]), found[2])
		return
	}
	if found := match(mochaFailure, line); found != nil && m.listed < m.failures && number(found[1]) == m.listed+1 {
		m.listed++
		m.inTitle, line = true, found[2]
	}
	title, ends := strings.CutSuffix(strings.TrimSpace(line), ":")
	switch found := match(mochaTest, line); {
	case m.inTitle && ends:
		m.fail(title)
	case found != nil && found[1] == "-":
		m.skipped = appendName(m.skipped, found[2])
	case found != nil:
		m.passed = appendName(m.passed, found[2])
	case strings.HasPrefix(line, "Error: No test files found"):
		m.refused = true
	case strings.HasPrefix(line, " Exception during run: "):
		m.unbuilt++
	}
}

func (m *mochaReader) count(n int, word string) {
	switch word {
	case "pending":
		m.Skipped.Count += n
		m.Skipped.Names = append(m.Skipped.Names, m.skipped...)
	case "failing":
		m.Failed.Count += n
		m.failures, m.endsWell = n, false
	default:
		m.summary(n, 0, 0)
		m.Passed.Names = append(m.Passed.Names, m.passed...)
		m.passed, m.failures, m.listed = nil, 0, 0
		return
	}
	m.skipped = nil
}

func (m *mochaReader) fail(title string) {
	m.inTitle = false
	if mochaHook().MatchString(title) {
		m.Failed.Count--
		m.breaks(title)
		return
	}
	m.Failed.name(title)
}
