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

var goName = pattern(`^(?:Test|Example|Fuzz)\w*`)

// Title is what a test's source calls it: a name that a runner printed, without its file, its group, its subtest and its parameters.
func Title(name string) string {
	if base, _, isSubtest := strings.Cut(name, "/"); isSubtest && goName().FindString(base) == base {
		return base
	}
	if base, _, hasParameters := strings.Cut(name, "["); hasParameters && !strings.Contains(base, " ") {
		name = base
	}
	for _, separator := range []string{"::", " > ", " › ", when(!strings.Contains(name, " "), ".")} {
		if i := strings.LastIndex(name, separator); i >= 0 && separator != "" {
			name = name[i+len(separator):]
		}
	}
	return strings.TrimSuffix(name, "()")
}

var missingName = pattern(`\b(?:AttributeError|ImportError|ModuleNotFoundError|NameError|ReferenceError|NoMethodError|NotImplementedError)\b|` +
	`is not a (?:function|constructor)|Cannot find (?:module|package)|unexpected keyword argument|positional arguments? but`)

// Stumbled picks the failing tests that did not get as far as an assertion, since a name that they use is missing. Such an error
// in the output belongs to the failing test that was named last.
func (r Report) Stumbled(output string) (names []string) {
	failing, last := r.Failing(), ""
	for line := range strings.Lines(output) {
		longest := 0
		for _, name := range failing[:min(len(failing), 200)] {
			if title := Title(name); len(title) > longest && strings.Contains(line, title) {
				last, longest = title, len(title)
			}
		}
		if last != "" && missingName().MatchString(line) && !strings.Contains(line, "raises") {
			names = append(names, slices.DeleteFunc(slices.Clone(failing), func(name string) bool { return Title(name) != last })...)
		}
	}
	return unique(names)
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
		case !now.Passed.areNamed() && now.Passed.Count >= was.Passed.Count+len(mended) && now.Skipped.Count <= was.Skipped.Count:
			names = append(names, mended...)
		default:
			names = append(names, among(mended, now.Passed.Names)...)
		}
	}
	return unique(names)
}

// IsCutOff reports whether a run failed before it could try some of its tests.
func (r Report) IsCutOff() bool {
	return r.Unbuilt || len(r.Failing()) == 0 || slices.ContainsFunc(r.Runs, func(run Run) bool { return len(run.Broken) > 0 })
}
