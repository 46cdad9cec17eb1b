// Package testrun reads what a command's test runners say of each test. It runs nothing: [Start] gives the
// line to run and takes its output, and the [Report] can be compared with that of another run.
package testrun

import (
	"slices"

	"example.com/specvise/internal/each"
)

// Report is what one run of a command shows.
type Report struct {
	Runs []Run // one for each runner that was seen, or that the command names
	// Failed says that a runner reported a failure, whatever the exit status.
	Failed bool
	// Empty says that no test ran, and that nothing else in the command can stand for one.
	Empty bool
	// Unbuilt says that some code failed to build or load.
	Unbuilt bool
	// NotStarted says that a program is missing or cannot be run.
	NotStarted bool
}

// Run is all that one runner said.
type Run struct {
	Runner string
	// Expected says that the command names it, and Diverted that the command sends its output elsewhere.
	Expected, Diverted bool
	// Finished says that it gave a closing summary each time that it started.
	Finished bool
	// A test that is expected to fail counts as skipped.
	Passed, Failed, Skipped Tests
	// Broken names the packages, files and hooks that failed as a whole.
	Broken []string
	// Silent names the Go packages that are "ok" with no word from their tests.
	Silent []string
	// Partial says that it stopped before it had tried every test.
	Partial bool
}

// IsCompiled reports whether the run had known runners, and each compiles what it tests.
func (r Report) IsCompiled() bool {
	return len(r.Runs) > 0 && !slices.ContainsFunc(r.Runs, func(run Run) bool {
		return !slices.ContainsFunc(runners, func(known *runner) bool { return known.name == run.Runner && known.compiles })
	})
}

// Tests are those with one result. A name may occur twice, and some runners give only the count.
type Tests struct {
	Count int
	Names []string
}

// mostNames bounds the memory that a run's output can take.
const mostNames = 200_000

func (t *Tests) name(name string) { t.Names = appendName(t.Names, name) }

func appendName(names []string, name string) []string {
	if len(names) >= mostNames {
		return names
	}
	return append(names, name)
}

// add takes a test that no summary will count.
func (t *Tests) add(name string) { t.Count, t.Names = t.Count+1, appendName(t.Names, name) }

func (t Tests) areNamed() bool { return len(t.Names) >= t.Count }

func (r Run) hasFailure() bool { return r.Failed.Count > 0 || len(r.Broken) > 0 }

// Passing names the tests that were seen to pass.
func (r Report) Passing() []string { return r.names(func(run Run) Tests { return run.Passed }) }

// Failing names the tests that were seen to fail.
func (r Report) Failing() []string { return r.names(func(run Run) Tests { return run.Failed }) }

func (r Report) names(of func(Run) Tests) []string {
	return unique(slices.Concat(each.Of(r.Runs, func(run Run) []string { return of(run).Names })...))
}

// of returns a runner's run, which is blank if the report has none.
func (r Report) of(runner string) Run {
	for _, run := range r.Runs {
		if run.Runner == runner {
			return run
		}
	}
	return Run{Runner: runner}
}
