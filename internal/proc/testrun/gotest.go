package testrun

import (
	"encoding/json"
	"slices"
	"strings"
)

var goTest = runner{
	name: "go test", program: []string{"go", "test"}, closesOften: true, compiles: true,
	idle: []string{"-c", "-list", "-bench", "-fuzz", "-n"}, selectors: []string{"-run"}, bail: []string{"-failfast"},
	verbose: func(c call) (string, int) {
		switch {
		case c.has("-v", "-json"):
			return "", 0
		case len(c.args) > 1 && c.args[0] == "-C": // it must come first
			return "-v", 2
		case c.has("-C"):
			return "-v", 1
		}
		return "-v", 0
	},
	reader: func(s *sheet) reader { return &goReader{sheet: s, packages: map[string]*goPackage{}} },
}

// LacksNames reports whether it takes a second run to learn what the tests did. Without -v, go test says "ok" of
// a package that skipped its tests or exited before them; and -v would have changed what a pipe sees.
func (r *Reading) LacksNames() bool {
	s := r.sheets[&goTest]
	return s != nil && len(s.Silent) > 0 && r.isPiped()
}

// StartForNames is [Start] for that second run, whose exit status means nothing.
func StartForNames(line, dir, reports string, only ...string) *Reading {
	r := Start(line, dir, reports, only...)
	r.line = `export GOFLAGS="$(go env GOFLAGS) -test.v"; ` + r.line
	return r
}

// WithNames takes what go test said in the second run.
func (r Report) WithNames(again Report) Report {
	i := slices.IndexFunc(r.Runs, func(run Run) bool { return run.Runner == goTest.name })
	if named := again.of(goTest.name); i >= 0 && named.Finished {
		r.Runs = slices.Clone(r.Runs)
		r.Runs[i] = named
	}
	return r
}

type goReader struct {
	*sheet
	packages map[string]*goPackage // -json interleaves them; without it the only key is ""
}

// goPackage is what has been said since the last verdict on a package.
type goPackage struct {
	results []goResult
	// running holds the sheet as it was when each top-level test began that has not ended.
	running map[string]goMark
	closing string // PASS or FAIL, from the test binary itself
	// unmatched says that -run matched nothing. The parent of a subtest that does not exist has "passed" even so.
	unmatched bool
}

type goResult struct{ word, name string }

type goMark struct {
	sheet   sheet
	results []goResult
}

var (
	// A result follows a test's own output on the same line if that has no line end.
	goResultLine = pattern(`--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$`)
	goVerdict    = pattern(`^(ok  |FAIL|\?   |)\t(\S+)(?:\t+| )((?:[\d.]+s|\(cached\)|\[.* failed\]|\[no test files\]|coverage: ).*)$`)
	// With a source position in front, these are about an import and not about the package under test.
	goMissing = pattern(`^(?:stat .*: (?:directory not found|no such file or directory)$|pattern \S+: lstat |no Go files in |package \S+ is not in std |no required module provides package )`)
)

func (g *goReader) read(line string) {
	var event struct{ Package, Output string }
	if hasPrefix(line, `{"Time":`, `{"ImportPath":`) && json.Unmarshal([]byte(line), &event) == nil {
		line = strings.TrimSuffix(event.Output, "\n")
	}
	p := g.packages[event.Package]
	if p == nil {
		p = &goPackage{running: map[string]goMark{}}
		g.packages[event.Package] = p
	}
	if m := match(goVerdict, line); m != nil {
		g.judge(p, strings.TrimSpace(m[1]), m[2], m[3])
		*p = goPackage{running: p.running}
		return
	}
	if event.Package == "" {
		g.dropNested(p, line)
	}
	switch {
	case line == "no packages to test":
		g.refused = true
	case goMissing().MatchString(line):
		g.missing++
	default:
		p.read(line)
	}
}

// dropNested forgets the verdicts that a passing test printed, as one does that runs go test itself.
func (g *goReader) dropNested(p *goPackage, line string) {
	if name, ok := strings.CutPrefix(line, "=== RUN   "); ok && !strings.Contains(name, "/") && len(p.running) < mostNames {
		p.running[name] = goMark{*g.sheet, slices.Clip(p.results)}
	}
	if rest, ok := strings.CutPrefix(line, "--- PASS: "); ok {
		name, _, _ := strings.Cut(rest, " ")
		if mark, ok := p.running[name]; ok && mark.sheet.summaries < g.summaries {
			*g.sheet, *p = mark.sheet, goPackage{results: mark.results, running: p.running}
		}
		delete(p.running, name)
	}
}

func (p *goPackage) read(line string) {
	switch {
	case line == "PASS", line == "FAIL" && len(p.results) > 0:
		p.closing = line
	case line == "testing: warning: no tests to run":
		p.unmatched = true
	case strings.Contains(line, "--- "):
		if m := match(goResultLine, line); m != nil && len(p.results) < mostNames {
			p.results = append(p.results, goResult{m[1], m[2]})
		}
	}
}

// judge takes the go command's verdict on a package.
func (g *goReader) judge(p *goPackage, verdict, name, rest string) {
	tests := map[string]*Tests{"PASS": &g.Passed, "FAIL": &g.Failed, "SKIP": &g.Skipped}
	isIdle := verdict == "?" || verdict == "" || p.unmatched || strings.HasSuffix(rest, "[no tests to run]")
	failedBefore := g.Failed.Count
	for _, r := range p.results {
		// In a package that passed, a failure is something that a test printed.
		if !isIdle && (r.word != "FAIL" || verdict == "FAIL" || p.closing != "PASS") {
			tests[r.word].add(r.name)
		}
	}
	g.summaries++
	switch {
	case strings.HasSuffix(rest, " failed]"):
		g.unbuilt++
		g.breaks(name)
	case verdict == "FAIL" && g.Failed.Count == failedBefore:
		g.breaks(name)
	case verdict == "ok" && !isIdle && (p.closing == "" || len(p.results) == 0):
		g.Silent = appendName(g.Silent, name)
	}
}
