package testrun

import (
	"fmt"
	"slices"
	"strings"
)

// Doubt says why a run that ended well does not show that the tests passed which failed in red.
// It is empty if the run does show that, or if neither run has a known runner.
func (r Report) Doubt(red Report) string {
	if doubt := r.cutShort(red); doubt != "" {
		return doubt
	}
	for _, was := range red.Runs {
		if doubt := r.of(was.Runner).doubt(was); doubt != "" {
			return doubt
		}
	}
	for _, now := range r.Runs {
		// Of tests that could not be tried before, any may have been red.
		was := red.of(now.Runner)
		if (red.Unbuilt || was.Partial || len(was.Broken) > 0) && now.Skipped.Count > was.Skipped.Count {
			return now.Runner + " skipped tests that could not run before"
		}
	}
	return ""
}

// cutShort finds a runner of either report that did not get to the end, without a failure, in this one.
func (r Report) cutShort(before Report) string {
	for _, run := range slices.Concat(r.Runs, before.Runs) {
		now := r.of(run.Runner)
		silent := without(now.Silent, before.of(run.Runner).Silent)
		switch {
		case !run.Finished && !now.Finished && r.hasJUnit():
		case !now.Finished:
			return now.Runner + " gave no closing summary"
		case len(silent) > 0:
			return now.Runner + " reported on no test in " + some(silent)
		case now.hasFailure():
			return now.Runner + " reported a failure"
		}
	}
	return ""
}

// hasJUnit reports whether a report file stands in for a runner that printed no summary.
func (r Report) hasJUnit() bool { return r.of(junitName).Finished }

func (r Run) doubt(red Run) string {
	ran := red.Passed.Count + red.Failed.Count
	if len(red.Broken) > 0 && r.Passed.Count <= red.Passed.Count {
		return fmt.Sprintf("no test of %s is seen to pass", some(red.Broken))
	}
	if r.Passed.areNamed() && red.Failed.areNamed() {
		// Tests that share a name must all pass.
		unseen := without(slices.Concat(red.Failed.Names, among(red.Passed.Names, red.Failed.Names)), r.Passed.Names)
		if len(unseen) > 0 {
			return some(unseen) + " failed before and is not seen to pass"
		}
		return ""
	}
	if skipped := among(r.Skipped.Names, red.Failed.Names); len(skipped) > 0 {
		return some(skipped) + " failed before and is now skipped"
	}
	switch {
	case r.Passed.Count < ran:
		return fmt.Sprintf("%s ran %d tests before, and only %d pass now", r.Runner, ran, r.Passed.Count)
	case r.Skipped.Count > red.Skipped.Count:
		return r.Runner + " skipped more tests than before"
	}
	return ""
}

// Unfinished says why a run that ended well is no pass even by itself. Output that the command diverts is not missed.
func (r Report) Unfinished() string {
	r.Runs = slices.DeleteFunc(slices.Clone(r.Runs), func(run Run) bool { return run.Diverted })
	return r.cutShort(Report{})
}

// Lost names the tests that passed before, and that are now seen neither to pass nor to fail. Where there are no names it counts them.
// A test that has only moved, or whose cases have other values, still has as many passes under its title.
func (r Report) Lost(before Report) (names []string) {
	for _, was := range before.Runs {
		now := r.of(was.Runner)
		if !now.Passed.areNamed() || !was.Passed.areNamed() {
			if n := max(was.Passed.Count-now.Passed.Count-now.Failed.Count, now.Skipped.Count-was.Skipped.Count); n > 0 {
				names = append(names, fmt.Sprintf("%d of the tests of %s", n, was.Runner))
			}
			continue
		}
		seen, spare := slices.Concat(now.Passed.Names, now.Failed.Names), map[string]int{}
		for _, name := range without(now.Passed.Names, slices.Concat(was.Passed.Names, was.Failed.Names, was.Skipped.Names)) {
			spare[Title(name)]++
		}
		for _, name := range without(was.Passed.Names, seen) {
			if spare[Title(name)]--; spare[Title(name)] < 0 || slices.Contains(now.Skipped.Names, name) {
				names = append(names, name)
			}
		}
	}
	return unique(names)
}

// Blindness says why a red run would not show a new failure, or is empty if it ran to its end and named each failure.
func (r Report) Blindness() string {
	for _, run := range r.Runs {
		switch {
		case len(run.Broken) > 0:
			return "it cannot load " + some(run.Broken)
		case run.Partial:
			return "it stops at a failure, and runs nothing after that"
		case !run.Finished && !r.Unbuilt && !r.hasJUnit():
			return run.Runner + " gave no closing summary"
		}
	}
	switch {
	case r.Unbuilt:
		return "its tests do not load"
	case len(r.Failing()) == 0:
		return "it fails without naming a test"
	}
	return ""
}

// Breaks names what newly fails in a suite that was red already, or is empty.
func (r Report) Breaks(before Report) string {
	for _, was := range before.Runs {
		now := r.of(was.Runner)
		failed := without(now.Failed.Names, was.Failed.Names)
		broken := without(now.Broken, was.Broken)
		if before.Unbuilt || was.Partial || len(was.Broken) > 0 || !was.Failed.areNamed() || !was.Finished {
			// A test that could not be tried before may have been red all along.
			failed = among(failed, was.Passed.Names)
		}
		switch {
		case len(failed) > 0:
			return some(failed)
		case len(broken) > 0 && was.Finished && !was.Partial && len(was.Broken) <= len(now.Broken):
			return some(broken)
		case now.Failed.Count > was.Failed.Count && !now.Failed.areNamed(), !now.Finished && was.Finished:
			return "tests of " + now.Runner
		}
	}
	return ""
}

// without takes one occurrence from names for each in others.
func without(names, others []string) []string {
	left := tally(others)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		left[name]--
		return left[name] >= 0
	})
}

// among keeps the names that are in others.
func among(names, others []string) []string {
	present := tally(others)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return present[name] == 0 })
}

func tally(names []string) map[string]int {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	return counts
}

func unique(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// some lists a few names for a message.
func some(names []string) string {
	const most = 5
	names = unique(names)
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
