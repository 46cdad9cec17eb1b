package testrun

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/proc/shell"
)

// call is a step of a command that runs a known runner.
type call struct {
	runner *runner
	args   []string
	step   shell.Call
	isLast bool
	only   selection
}

// has reports whether an argument is one of these flags, with or without a value.
func (c call) has(flags ...string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(flags, name) || slices.Contains(flags, arg)
	})
}

// lastFlag is the number of arguments before the last place for a flag.
func (c call) lastFlag() int {
	if i := slices.Index(c.args, "--"); i >= 0 {
		return i
	}
	return len(c.args)
}

// command is what a line of shell is seen to run.
type command struct {
	calls []call
	// scripts counts the calls of npm and its like, which print the script that they run.
	scripts int
	// others counts the steps that may check anything, or call a runner out of sight.
	others int
	// expectsFailure says that the line passes when a runner fails.
	expectsFailure bool
}

// isPlain reports whether it calls runners and does nothing else.
func (c command) isPlain() bool { return c.others+c.scripts == 0 }

var (
	// launcher matches the words in front of the program that they start. It is strict, since a flag is
	// added to what follows.
	launcher = pattern(`^(?:(?:\w+=\S*|env|exec|time|nice|cross-env|c8|nyc|timeout \d\S*|(?:npx|bunx)(?: -y| --yes| --no| --no-install)*|` +
		`(?:pnpm|yarn)(?: exec)?|(?:uv|poetry|pipenv|pdm|hatch) run|(?:\S*/)?(?:python[\d.]*|coverage run)(?: -[BISsuOb]+| -[WX] ?\S+| --\S+)* -m) )+`)
	packageScript = pattern(`^(?:npm|pnpm|yarn) (?:test|t|run|run-script)\b`)
)

func parseCommand(line string) command {
	var c command
	steps := shell.Calls(line)
	if len(steps) == 0 {
		c.others++
	}
	for i, step := range steps {
		found, ok := callOf(step)
		switch {
		case step.IsNegated && ok:
			c.others, c.expectsFailure = c.others+1, true
		case ok:
			found.isLast = i == len(steps)-1
			c.calls = append(c.calls, found)
		case step.IsFilter, slices.Contains([]string{"cd", "set", "export", "echo", "true", "mkdir", "rm", ".", "source"}, step.Words[0]):
		case packageScript().MatchString(strings.Join(step.Words, " ")):
			c.scripts++
		default:
			c.others++
		}
	}
	return c
}

func callOf(step shell.Call) (call, bool) {
	plain := each.Of(step.Words, func(word string) string { return strings.ReplaceAll(word, " ", "_") })
	words := step.Words[strings.Count(launcher().FindString(strings.Join(plain, " ")), " "):]
	// A script of the project's own may share a runner's name, and not its flags.
	if dir := path.Base(path.Dir(words[0])); strings.Contains(words[0], "/") && dir != "bin" && dir != ".bin" {
		return call{}, false
	}
	words = slices.Concat([]string{path.Base(words[0])}, words[1:])
	for _, r := range runners {
		n := len(r.program)
		if len(words) < n || !slices.Equal(words[:n], r.program) {
			continue
		}
		c := call{runner: r, args: words[n:], step: step}
		return c, (r.needs == nil || c.has(r.needs...)) && !c.has(r.idle...) && !c.has("--help", "--version") && !c.selectsNothing()
	}
	return call{}, false
}

// selectsNothing spots the idiom for building tests and running none.
func (c call) selectsNothing() bool {
	return slices.ContainsFunc(c.args, func(arg string) bool { return arg == "^$" || strings.HasSuffix(arg, "=^$") })
}

// verbose adds to a line the flags that make its runners name each test, where no other program reads their output.
func (c command) verbose(line string, only selection) string {
	for _, call := range slices.Backward(c.calls) {
		call.only = only
		if call.runner.verbose == nil || call.step.Flow != shell.Shown {
			continue
		}
		if flag, after := call.runner.verbose(call); flag != "" {
			at := call.step.Ends[len(call.step.Words)-len(call.args)+after-1]
			line = line[:at] + " " + flag + line[at:]
		}
	}
	return line
}

// OnlyRunsTests reports whether a line is seen to call known runners, and nothing else that could fail it.
func OnlyRunsTests(line string) bool {
	c := parseCommand(line)
	return len(c.calls) > 0 && c.isPlain()
}

var wholeSuite = pattern(`^(?:make|just|(?:npm|pnpm|yarn|bun)(?: run)?) (?:t|test|lint|build|check)$`)

// RunsWholeSuite reports whether a line runs a project's tests, and selects none of them.
func RunsWholeSuite(line string) bool {
	selects := func(arg string) bool {
		return !strings.HasPrefix(arg, "-") && arg != "./..." && arg != "run" && arg != "discover" || strings.Contains(arg, "=") && !strings.HasPrefix(arg, "-count=")
	}
	return wholeSuite().MatchString(strings.TrimSpace(line)) ||
		OnlyRunsTests(line) && !slices.ContainsFunc(parseCommand(line).calls, func(c call) bool { return slices.ContainsFunc(c.args, selects) })
}

// MayCallRunner is false of a line that only looks at files.
func MayCallRunner(line string) bool {
	steps := shell.Calls(line)
	return len(steps) == 0 || slices.ContainsFunc(steps, func(step shell.Call) bool {
		return !slices.Contains([]string{"test", "[", "[[", "grep", "cmp", "diff", "cat", "ls", "cd", "true"}, step.Words[0])
	})
}
