package testrun

import (
	"slices"
	"strings"
)

var cargo = runner{
	name: "cargo test", program: []string{"cargo", "test"}, closesOften: true, compiles: true,
	idle: []string{"--no-run", "--list"},
	verbose: func(c call) (string, int) {
		if c.only.areWords() && !slices.ContainsFunc(c.args, func(arg string) bool { return arg == "--" || !strings.HasPrefix(arg, "-") }) {
			return when(!c.has("--no-fail-fast"), "--no-fail-fast ") + "-- " + strings.Join(c.only, " "), len(c.args)
		}
		return when(!c.has("--no-fail-fast"), "--no-fail-fast"), c.lastFlag()
	},
	reader: func(s *sheet) reader { return cargoReader{s} },
}

type cargoReader struct{ *sheet }

var (
	cargoStart = pattern(`^running \d+ tests?$`)
	// A doctest's line is left out of its name, since any edit above it moves it.
	cargoTest    = pattern(`^test (.+?)(?: \(line \d+\))?(?: - should panic| - compile(?: fail)?)? \.\.\. (ok$|FAILED$|ignored)|^(.+?)(?: \(line \d+\))? --- (FAILED)$`)
	cargoSummary = pattern(`^test result: \w+\. (\d+ passed; .*)`)
	cargoMissing = pattern("^error: (?:no test target named|no library targets found|package ID specification .* did not match)")
)

func (c cargoReader) read(line string) {
	switch {
	case cargoStart().MatchString(line):
		c.starts++
	case strings.HasPrefix(line, "error: could not compile"):
		c.unbuilt++
	case cargoMissing().MatchString(line):
		c.refused = true
	case hasPrefix(line, "error: test failed", "error: doctest failed") && c.starts > c.summaries:
		c.breaks("a test binary")
	}
	if strings.HasPrefix(line, "test ") || strings.HasSuffix(line, " --- FAILED") {
		if m := match(cargoTest, line); m != nil {
			map[string]*Tests{"ok": &c.Passed, "FAILED": &c.Failed, "ignored": &c.Skipped}[m[2]+m[4]].name(m[1] + m[3])
		}
	}
	c.readNextest(line)
	if m := match(cargoSummary, line); m != nil {
		n := counts(m[1])
		c.summary(n["passed"], n["failed"], n["ignored"])
		c.selects = c.selects || c.Expected && n["filtered out"] > 0
	}
}

var (
	nextestTest    = pattern(`^ +(PASS|FAIL) \[ *[\d.]+s\] (?:\([ \d/]+\) )?\S+ (.+)$`)
	nextestSummary = pattern(`^ +Summary \[ *[\d.]+s\] \d+(/\d+)? tests? run: (.*)`)
)

// readNextest reads cargo-nextest, which lists the failures again after its summary.
func (c cargoReader) readNextest(line string) {
	if m := match(nextestTest, line); m != nil && !slices.Contains(c.Failed.Names, m[2]) {
		map[string]*Tests{"PASS": &c.Passed, "FAIL": &c.Failed}[m[1]].name(m[2])
	} else if m := match(nextestSummary, line); m != nil {
		n := counts(m[2])
		c.summary(n["passed"], n["failed"], n["skipped"])
		c.Partial = c.Partial || m[1] != ""
	}
}
