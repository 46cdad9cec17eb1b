package testrun

import "strings"

var vitest = runner{
	name: "Vitest", program: []string{"vitest"},
	idle: []string{"list", "bench", "init"}, selectors: []string{"-t", "--testNamePattern"}, bail: []string{"--bail"},
	verbose: func(c call) (string, int) {
		// The flag replaces the reporters of the settings, whose files a later step may read.
		if c.has("--reporter") || !c.isLast {
			return "", 0
		}
		return "--reporter=verbose", c.lastFlag()
	},
	reader: func(s *sheet) reader { return &vitestReader{sheet: s} },
}

type vitestReader struct {
	*sheet
	failed, unloaded []string
	// inSuites says that the failures being listed are those of whole files and describe blocks.
	inSuites bool
}

var (
	vitestStart   = pattern(`^ RUN +v\d`)
	vitestTest    = pattern(`^ +(✓|↓) +(.+ > .+?)(?: \d+ms)?(?: \(retry x\d+\))?$`)
	vitestFailure = pattern(`^ FAIL +(.+?)(?: \[ .* \])?$`)
	vitestSummary = pattern(`^ +Tests {2}(no tests|\d+ [a-z].*\((\d+)\))$`)
	vitestErrors  = pattern(`^ +Errors {2}\d+ errors?$`)
)

func (v *vitestReader) read(line string) {
	switch {
	case vitestStart().MatchString(line):
		v.starts++
	case strings.HasPrefix(line, "⎯") && strings.Contains(line, " Failed "):
		v.inSuites = strings.Contains(line, " Failed Suites ")
	case strings.HasPrefix(line, "Error: No test suite found in file "):
		v.missing++
	case strings.HasPrefix(line, "No test files found, exiting with code"):
		v.refused = v.refused || !strings.HasSuffix(line, " 0")
		v.summary(0, 0, 0)
	case v.summaries > 0 && vitestErrors().MatchString(line):
		v.breaks("an unhandled error")
		v.endsWell = false
	}
	if m := match(vitestTest, line); m != nil {
		map[string]*Tests{"✓": &v.Passed, "↓": &v.Skipped}[m[1]].name(m[2])
	}
	if m := match(vitestFailure, line); m != nil && v.inSuites {
		v.unloaded = appendName(v.unloaded, m[1])
	} else if m != nil {
		v.failed = appendName(v.failed, m[1])
	}
	if m := match(vitestSummary, line); m != nil {
		v.close(counts(m[1]), number(m[2]))
	}
}

func (v *vitestReader) close(n map[string]int, total int) {
	v.Failed.Names = append(v.Failed.Names, unique(v.failed)...)
	v.Broken = append(v.Broken, unique(v.unloaded)...)
	v.unbuilt += len(unique(v.unloaded))
	v.summary(n["passed"], n["failed"], total-n["passed"]-n["failed"])
	v.endsWell = v.endsWell && len(v.unloaded) == 0
	v.expectedFailures += n["expected fail"]
	v.failed, v.unloaded, v.inSuites = nil, nil, false
}
