package testrun

import (
	"slices"
	"strings"
)

var jest = runner{
	name: "Jest", program: []string{"jest"},
	idle: []string{"--listTests", "--showConfig", "--clearCache"}, selectors: []string{"-t", "--testNamePattern"}, bail: []string{"--bail", "-b"},
	verbose: func(c call) (string, int) {
		if c.has("--verbose", "--no-verbose") {
			return "", 0
		}
		return "--verbose", c.lastFlag()
	},
	reader: func(s *sheet) reader { return &jestReader{sheet: s} },
}

type jestReader struct {
	*sheet
	file string
	// inTree says that the lines are a file's list of tests, and groups holds the describe blocks around them.
	inTree bool
	groups []string
	// failures holds each failure's file and name. One is printed for each error, and again at the end.
	failures, unloaded []string
}

var (
	jestFile    = pattern(`^ ?(?:PASS|FAIL) +(\S.*?)(?: \([\d.]+ m?s.*\))?$`)
	jestTest    = pattern(`^(✓|√|✕|×|○ skipped|✎ todo) (.*?)(?: \([\d.]+ m?s\))?$`)
	jestSummary = pattern(`^Tests: +((?:\d+ \w+, )*\d+ total)$`)
)

func (j *jestReader) read(line string) {
	if m := match(jestFile, line); m != nil {
		j.file, j.inTree, j.groups = m[1], true, nil
		return
	}
	title, isFailure := strings.CutPrefix(line, "  ● ")
	j.inTree = j.inTree && !isFailure && strings.HasPrefix(line, "  ")
	switch {
	case j.inTree:
		j.readTree(line)
	case title == "Test suite failed to run" && !slices.Contains(j.unloaded, j.file):
		j.unloaded = appendName(j.unloaded, j.file)
	case isFailure && title != "Console" && title != "Test suite failed to run":
		j.failures = appendName(j.failures, j.file+"\n"+title)
	case strings.HasPrefix(line, "    Your test suite must contain at least one test"):
		j.missing++
	case strings.HasPrefix(line, "No tests found, exiting with code"):
		j.refused = j.refused || !strings.HasSuffix(line, " 0")
		j.summary(0, 0, 0)
	}
	if m := match(jestSummary, line); m != nil {
		j.close(counts(m[1]))
	}
}

func (j *jestReader) readTree(line string) {
	text := strings.TrimLeft(line, " ")
	j.groups = j.groups[:min(len(j.groups), (len(line)-len(text))/2-1)]
	m := match(jestTest, text)
	if m == nil {
		j.groups = append(j.groups, text)
		return
	}
	name := strings.Join(append(slices.Clip(j.groups), m[2]), " › ")
	switch m[1] {
	case "✓", "√":
		j.Passed.name(name)
	case "○ skipped", "✎ todo":
		j.Skipped.name(name)
	}
}

func (j *jestReader) close(n map[string]int) {
	if n["failed"] > 0 {
		for _, failure := range unique(j.failures) {
			_, name, _ := strings.Cut(failure, "\n")
			j.Failed.name(name)
		}
	}
	j.Broken = append(j.Broken, j.unloaded...)
	j.unbuilt += len(j.unloaded)
	j.summary(n["passed"], n["failed"], n["skipped"]+n["todo"])
	j.endsWell = j.endsWell && len(j.unloaded) == 0
	j.failures, j.unloaded = nil, nil
}
