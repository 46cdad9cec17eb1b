package testrun

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	separators = pattern(`(?:::|[\s_/›>])+`)
	parameters = pattern(`\[.*\]$`)
)

// IsCalled reports whether a name that a runner printed is some name, or ends in it. Separators and
// a list of parameters may differ, as they do between a test's source, its runners and their reporters.
func IsCalled(printed, name string) bool {
	plain := func(s string) string { return strings.TrimSpace(separators().ReplaceAllString(s, " ")) }
	name = plain(name)
	return name != "" && slices.ContainsFunc([]string{printed, parameters().ReplaceAllString(printed, "")}, func(form string) bool {
		rest, ok := strings.CutSuffix(plain(form), name)
		last, _ := utf8.DecodeLastRuneInString(rest)
		return ok && !unicode.IsLetter(last) && !unicode.IsDigit(last)
	})
}

// NamesPasses reports whether there is a known runner, and each gave the names of the tests that passed.
func (r Report) NamesPasses() bool {
	return len(r.Runs) > 0 && !slices.ContainsFunc(r.Runs, func(run Run) bool { return !run.Passed.areNamed() })
}

// Mended names the tests that failed in red and pass now. Where passes have no names, the counts must show that.
func (r Report) Mended(red Report) []string {
	var names []string
	for _, was := range red.Runs {
		now := r.of(was.Runner)
		mended := without(unique(was.Failed.Names), slices.Concat(now.Failed.Names, now.Skipped.Names))
		switch {
		case !now.Finished:
		case now.Passed.areNamed():
			names = append(names, among(mended, now.Passed.Names)...)
		case now.Passed.Count >= was.Passed.Count+len(mended) && now.Skipped.Count <= was.Skipped.Count:
			names = append(names, mended...)
		}
	}
	return unique(names)
}

// Unreached names the tests that pass now, and that red did not get to.
func (r Report) Unreached(red Report) []string {
	reached := tally(slices.Concat(red.Passing(), red.Failing()))
	return slices.DeleteFunc(r.Passing(), func(name string) bool { return reached[name] > 0 })
}

// IsCutOff reports whether a run failed before it could try some of its tests.
func (r Report) IsCutOff() bool {
	return r.Unbuilt || len(r.Failing()) == 0 || slices.ContainsFunc(r.Runs, func(run Run) bool { return len(run.Broken) > 0 })
}
