package testrun

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/proc/shell"
)

// Reading follows one run of a command. Write gives it the output, with no colour codes.
type Reading struct {
	line    string
	command command
	// isPlain says that the command calls runners and does nothing else.
	isPlain bool
	sheets  map[*runner]*sheet
	readers []reader
	junit   junitFiles
	only    selection
	prelude string // see exports
	// prefixed holds the lines that a wrapper has marked with their package, until they can be read apart.
	prefixed map[string][]string

	lines      proc.Lines
	count      int
	announced  bool // the last line was npm's name for a script
	notStarted bool
}

// Start begins the reading of a command that will run in a folder. Reports is a folder in which it may leave one.
// With the names of some tests, it runs only those where it can.
func Start(line, dir, reports string, only ...string) *Reading {
	r := &Reading{command: parseCommand(line), only: selectionOf(only), sheets: map[*runner]*sheet{}, junit: findJUnit(line, dir, reports)}
	r.line = r.command.verbose(line, r.only)
	r.lines = proc.Lines{Limit: 4096, Line: r.read}
	r.isPlain = r.command.isPlain()
	if r.command.expectsFailure {
		r.command = command{others: 1}
		return r
	}
	for _, runner := range runners {
		// What looks like another runner's output then comes from inside a test.
		if r.isPlain && !slices.ContainsFunc(r.command.calls, func(c call) bool { return c.runner == runner }) {
			continue
		}
		r.sheets[runner] = &sheet{Run: Run{Runner: runner.name}, dir: dir}
		r.readers = append(r.readers, runner.reader(r.sheets[runner]))
	}
	r.expect(r.command.calls)
	r.prelude, r.prefixed = r.exports(dir, reports), map[string][]string{}
	return r
}

// Line is the shell to run: the command, with flags that only add output, and with SPECVISE_JUNIT set.
func (r *Reading) Line() string { return r.junit.export() + r.prelude + r.line }

func (r *Reading) Write(p []byte) (int, error) { return r.lines.Write(p) }

func (r *Reading) expect(calls []call) {
	for _, c := range calls {
		s := r.sheets[c.runner]
		s.calls++
		s.Expected = true
		s.Diverted = s.Diverted || c.step.Flow == shell.Diverted
		s.selects = s.selects || c.has(c.runner.selectors...)
		s.bails = s.bails || c.has(c.runner.bail...) || !c.isLast
	}
}

// mostLines are read in full. A check may print gigabytes, so later ones must pass a cheap test.
const mostLines = 100_000

func mayTellResult(line []byte) bool {
	return slices.ContainsFunc([]string{"FAIL", "PASS", "SKIP", "fail", "pass", "skip", "ok", "OK", "Ran ", "running", "duration_ms", "✓", "✔"},
		func(word string) bool { return bytes.Contains(line, []byte(word)) })
}

var notInstalled = pattern(`^\S*python[\d.]*: No module named '?(?:pytest|coverage)\b|` +
	`^\S+: (?:(?:line )?\d+: )?(?:\S*/)?(?:go|python[\d.]*|pytest|node|np[mx]|jest|vitest|mocha|cargo): (?:command )?not found$|` +
	`^g?make(?:\[\d+\])?: \*\*\* .* Error 12[67]$|^npm (?:error|ERR!) (?:could not determine executable|npx canceled due to missing)|` +
	`^Error: Cannot find module '\S*node_modules/(?:\.bin/)?(?:jest|vitest|mocha)\b`)

func (r *Reading) read(raw []byte) {
	r.count++
	if len(r.readers) == 0 || r.count > mostLines && !mayTellResult(raw) {
		return
	}
	line := string(raw)
	if m := match(packagePrefix, line); m != nil && !r.isPlain && r.count <= mostLines {
		r.prefixed[m[1]] = append(r.prefixed[m[1]], m[2])
		return
	}
	r.readLine(strings.Replace(line, "npm notice run ", "> ", 1))
}

// packagePrefix is what pnpm -r and turbo put before each line: a package and its script.
var packagePrefix = pattern(`^([\w@.][\w@/.-]*[ :](?:[\w.-]+:)*test[\w.-]*(?::[\w.-]+)*): ?(.*)$`)

func (r *Reading) isPiped() bool {
	return slices.ContainsFunc(r.command.calls, func(c call) bool { return c.step.Flow != shell.Shown })
}

func (r *Reading) readLine(line string) {
	if line == "" {
		return
	}
	if !r.hasHeardRunner() {
		r.notStarted = r.notStarted || notInstalled().MatchString(line)
		r.readEcho(line)
	}
	for _, reader := range r.readers {
		reader.read(line)
	}
}

func (r *Reading) hasHeardRunner() bool {
	for _, s := range r.sheets {
		if s.starts+s.summaries > 0 {
			return true
		}
	}
	return false
}

var scriptName = pattern(`^> (?:\S+@\S* )?[\w:.-]+(?: /.*)?$`)

// readEcho learns of runners from the commands that npm, yarn and make print before they run them.
func (r *Reading) readEcho(line string) {
	const mostEchoes = 20
	if r.isPlain || r.count > mostEchoes || len(r.command.calls) > 0 {
		return
	}
	wasAnnounced := r.announced
	r.announced = !wasAnnounced && scriptName().MatchString(line)
	if r.announced {
		return
	}
	script, isYarn := strings.CutPrefix(line, "$ ")
	echoed := parseCommand(strings.TrimPrefix(script, "> "))
	if line[0] == ' ' || line[0] == '\t' {
		return
	}
	if r.command.scripts > 0 && (wasAnnounced || isYarn) {
		r.command.scripts += echoed.scripts - 1
		r.command.others += echoed.others
	}
	r.command.calls = echoed.calls
	r.expect(echoed.calls)
}

// Report ends the reading, given the command's exit status.
func (r *Reading) Report(status int) Report {
	r.lines.Flush()
	for _, prefix := range slices.Sorted(maps.Keys(r.prefixed)) {
		for _, line := range r.prefixed[prefix] {
			r.readLine(line)
		}
	}
	report := Report{NotStarted: status == 126 || status == 127 || r.notStarted && !r.hasHeardRunner()}
	var sheets []*sheet
	for _, runner := range runners {
		s := r.sheets[runner]
		if s == nil {
			continue
		}
		sheets = append(sheets, s)
		s.Finished = s.summaries >= max(s.calls, s.starts, 1)
		s.Partial = s.Partial || s.bails && s.hasFailure()
		report.Failed = report.Failed || r.hasFailed(runner, s)
	}
	if s := r.junit.read(r.isPlain && !slices.ContainsFunc(sheets, func(s *sheet) bool { return !s.Finished })); s != nil {
		sheets = append(sheets, s)
		report.Failed = report.Failed || s.hasFailure()
	}
	for _, s := range sheets {
		if s.isPresent() {
			report.Runs = append(report.Runs, s.Run)
		}
	}
	report.Failed = report.Failed || report.NotStarted && slices.ContainsFunc(report.Runs, func(run Run) bool { return run.Expected })
	isRed := status != 0 || report.Failed
	report.Unbuilt = isRed && slices.ContainsFunc(sheets, func(s *sheet) bool { return s.unbuilt > 0 })
	report.Empty = !report.NotStarted && r.isEmpty(sheets, status)
	return report
}

func (r *Reading) hasFailed(runner *runner, s *sheet) bool {
	// One call gives one summary, so an earlier one was printed by a test.
	if r.isPlain && s.calls == 1 && s.summaries > 1 && s.endsWell && !runner.closesOften {
		return false
	}
	return s.isPresent() && s.hasFailure() || s.Expected && s.unbuilt > 0 && s.summaries == 0
}

func (r *Reading) isEmpty(sheets []*sheet, status int) bool {
	var refused, idle, unmatched bool
	for _, s := range sheets {
		if s.isPresent() && s.ranTests() || s.unbuilt > s.missing && (status != 0 || s.Expected) {
			return false
		}
		refused = refused || (s.refused || s.missing > 0) && (status != 0 || s.Expected)
		idle = idle || s.Finished
		unmatched = unmatched || s.Finished && s.selects
	}
	return refused || idle && r.command.isPlain() || unmatched && status == 0
}
