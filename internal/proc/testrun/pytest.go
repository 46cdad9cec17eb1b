package testrun

import "strings"

var pytest = runner{
	name: "pytest", program: []string{"pytest"},
	idle: []string{"--collect-only", "--co", "--fixtures", "-h"}, selectors: []string{"-k", "-m"},
	verbose: func(c call) (string, int) {
		if c.has("no:terminal", "-pno:terminal") {
			return "", 0
		}
		return "-rfEp", c.lastFlag() // lists the failed, the erring and the passed
	},
	reader: func(s *sheet) reader { return &pytestReader{sheet: s} },
}

type pytestReader struct {
	*sheet
	passed, failed []string
	broken         int
	// listed says that the list of results has begun. With -qq no counts follow it.
	listed bool
	before sheet // as it was when the list began
}

var (
	pytestSummary = pattern(`^(?:=+ )?(no tests ran|\d+ [a-z ]+(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \(.*\))?(?: =+)?$`)
	pytestResult  = pattern(`^(PASSED|FAILED|ERROR|SUBFAILED)(?:[(\[].*?[)\]])? ([^\s\[]+(?:\[.*?\])?)(?: - .*)?$`)
	pytestUnbuilt = pattern(`^_* ?ERROR collecting |^E +(?:ImportError|ModuleNotFoundError)|^ImportError while loading conftest`)
)

func (p *pytestReader) read(line string) {
	switch {
	case line[0] == '=' && strings.Contains(line, "= test session starts ="):
		p.starts = max(p.starts, p.summaries) + 1
		p.listed = false
	case line[0] == '=' && strings.Contains(line, "= short test summary info ="):
		p.before, p.listed, p.passed, p.failed, p.broken = *p.sheet, true, nil, nil, 0
		p.summaries++
	case line[0] == '!' && (strings.Contains(line, "! stopping after ") || strings.Contains(line, "! Interrupted: ")):
		p.Partial = true
	case line[0] == '!' && (strings.Contains(line, "Exit: ") || strings.Contains(line, "KeyboardInterrupt")):
		// pytest.exit() ends the session early, with a summary and any status.
		p.Partial = true
		p.starts = max(p.starts, p.summaries) + 2
	case hasPrefix(line, "ERROR: not found: ", "ERROR: file or directory not found: "):
		p.refused = true
	case pytestUnbuilt().MatchString(line):
		p.unbuilt++
	}
	if m := match(pytestResult, line); m != nil && p.listed {
		p.list(m[1], m[2])
	}
	if m := match(pytestSummary, line); m != nil {
		p.close(counts(m[1]))
	}
}

func (p *pytestReader) list(word, name string) {
	switch {
	case word == "PASSED":
		p.passed = appendName(p.passed, name)
		p.Passed.add(name)
	case strings.Contains(name, "::"):
		p.failed = appendName(p.failed, name)
		p.Failed.add(name)
	default:
		p.broken++
		p.breaks(name)
	}
}

func (p *pytestReader) close(n map[string]int) {
	if p.listed {
		p.summaries, p.Passed, p.Failed = p.before.summaries, p.before.Passed, p.before.Failed
	}
	// A test that passes and then errs in its teardown is listed, and counted, twice.
	failed := unique(p.failed)
	passed := without(p.passed, failed) // so is one whose subtest fails
	p.Passed.Names = append(p.Passed.Names, passed...)
	p.Failed.Names = append(p.Failed.Names, failed...)
	failures := n["failed"] + n["error"] + n["errors"] - p.broken
	if len(failed) > 0 {
		failures = len(failed)
	}
	expected := n["xfailed"] + n["xpassed"] // neither could have failed the run, and neither is listed
	p.summary(n["passed"]-(len(p.passed)-len(passed)), max(failures, 0), n["skipped"]+expected)
	p.endsWell = p.endsWell && p.broken == 0
	p.expectedFailures += expected
	p.refused = p.refused || n["passed"]+n["skipped"]+expected+failures+p.broken == 0
	p.listed, p.passed, p.failed, p.broken = false, nil, nil, 0
}
