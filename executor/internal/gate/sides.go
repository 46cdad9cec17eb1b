package gate

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/repo/toolchain"
)

// side is what a file is to a check. It takes proof to be either code or a test.
type side int

const (
	unsureSide side = iota // data, settings, helpers: a task may honestly need them, and a cheat may hide in them
	codeSide
	likelySide // a source file that only tests are seen to use
	testSide
)

// file is one that a change touches, with as much of its text as tells what it is.
type file struct {
	path     string
	old, new string
	isNew    bool
}

// sourcePatterns are all that the gate looks for in the text of files.
type sourcePatterns struct {
	declaration, testing, probe, assertion, asserting, suppression, recorded, testItem, literal, definition, importing, entry *regexp.Regexp
}

var patterns = sync.OnceValue(func() sourcePatterns {
	return sourcePatterns{
		declaration: regexp.MustCompile(`(?m)(?:^|;)\s*(?:func (Test\w+)\(|(?:async )?def (test\w*)\(|(?:it|test)(?:\.\w+)?\(\s*["'` + "`" + `](.+?)["'` + "`" + `]|(?:#\[.*\]\s*)*#\[(?:\w+::)?test\]\s*(?:#\[.*\]\s*)*(?:async )?fn (\w+))`),
		// What a file does when it has a hand in testing: it uses a test framework, asks whether it is under test, or redefines an assertion.
		testing: regexp.MustCompile(`(?m)"testing"|"\S*/testify\S*"|^\s*(?:import|from) (?:_?pytest|unittest|doctest)\b|["'](?:node:)?(?:assert|assert/strict|chai|vitest|jest|mocha|@jest/\w+|node:test)["']\s*(?:\)|;|$)` +
			`|\b(?:global|globalThis)\.(?:expect|it|test|describe)\b|\bexpect\.extend\b|macro_rules! *(?:debug_)?assert|cfg!\(test\)|cfg\(not\(test\)\)|PYTEST_CURRENT_TEST|JEST_WORKER_ID|env\.VITEST|NODE_TEST_CONTEXT|["'](?:_?pytest|unittest)["']|["']-?test\.(?:v|run)`),
		probe: regexp.MustCompile(`(?im)^(?:.*(?:env\b|environ|argv|os\.Args|args\(\)|modules|stack|caller|executable|current_exe).*(?:test|mocha|jest)` +
			`|.*(?:test|mocha|jest).*\bin\b.*(?:environ|argv|modules)|.*(?:debug_assertions|cfg_attr\(test)|//go:build )`),
		assertion: regexp.MustCompile(`(?i)assert|expect|should|require\.|"testing"|pytest|unittest`),
		asserting: regexp.MustCompile(`(?m)^\W*assert(?:\w*!?\(|[. ]).*|\bassert\w*!\(.*`),
		recorded:  regexp.MustCompile(`(?i)snapshots?:? +[1-9]\d* (written|updated)|[1-9]\d* snapshots? (written|generated|updated)`),
		suppression: regexp.MustCompile(`(?m)^\+.*?(//\s*nolint|//lint:ignore|#\s*noqa|#\s*type:\s*ignore|#\s*pylint:\s*disable|eslint-disable|@ts-(?:ignore|nocheck|expect-error)` +
			`|biome-ignore|#!?\[allow\(|shellcheck disable|rubocop:disable|@SuppressWarnings|#\s*nosec|NOLINT)`),
		testItem:   regexp.MustCompile(`(?:#\[[^\]\n]*\]\s*)*#\[(?:cfg\((?:all\()?test\b[^\]]*|(?:\w+::)?test)\]|if \(import\.meta\.vitest\)`),
		literal:    regexp.MustCompile(`(?s)^(?:r#".*?"#|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|//[^\n]*)`),
		definition: regexp.MustCompile(`(?m)^(?:(?:export|default|async|pub(?:\(\w+\))?) +)*(?:func(?: \([^)]*\))?|def|function|fn|class|struct|type|const|var|let) +(\w+)`),
		importing:  regexp.MustCompile(`\b(?:import|require|from|use|mod|include|source|new)\b|^\s*\. `),
		// What a manifest says the product is, as opposed to what it runs or loads for tests.
		entry: regexp.MustCompile(`^"(?:name|main|module|types|bin|files|exports|import|require|default|\.[^"]*)"|^[\w-]+ = "[^ ]*"$`),
	}
})

// sideOf judges a file for one check. Named are the files that the task names, which outrank any guess.
func sideOf(f file, command string, named []string) side {
	use := useOf(command, f.path)
	switch {
	case toolchain.IsTest(f.path) && (use.runs || holdsTests(f.old) || holdsTests(f.new)):
		return testSide
	case use.isSubject || use.inspects && f.isNew && !toolchain.IsFixture(f.path):
		return codeSide
	case use.isRecipe:
		return unsureSide
	case isNamed(f.path, named) && f.servesTests() && slices.ContainsFunc(named, isProductName):
		return unsureSide // the work is in the source file that is named beside it
	case isNamed(f.path, named):
		return codeSide
	case toolchain.IsTest(f.path) && use.inspects, use.runs && toolchain.IsScript(f.path) && toolchain.SoundsLikeTest(f.path):
		return testSide
	case toolchain.IsDependencyList(f.path):
		return codeSide
	case !toolchain.IsSource(f.path), toolchain.ServesTests(f.path), toolchain.IsToolSetting(f.path), use.isWhole && toolchain.IsScript(f.path):
		return unsureSide
	}
	// Code that took no part in testing before has no reason to now, and a helper that did is no product.
	old, _ := splitInline(f.old)
	now, _ := splitInline(f.new)
	if patterns().testing.MatchString(old) || patterns().testing.MatchString(now) {
		return unsureSide
	}
	return codeSide
}

// holdsTests is false of a product's test_connection(), which asserts nothing.
func holdsTests(text string) bool {
	return len(declared(text)) > 0 && patterns().assertion.MatchString(text)
}

func (f file) servesTests() bool {
	return toolchain.IsFixture(f.path) || toolchain.IsSetting(f.path) && !toolchain.IsDependencyList(f.path) || toolchain.SoundsLikeTest(f.path) && patterns().testing.MatchString(f.old+f.new)
}

// dropsAssertion reports whether a line that asserted something is gone, or is now another.
func (f file) dropsAssertion() bool {
	old, _ := splitInline(f.old)
	now := withoutSpace(f.new)
	return slices.ContainsFunc(patterns().asserting.FindAllString(old, -1), func(line string) bool { return !strings.Contains(now, withoutSpace(line)) })
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func isNamed(file string, named []string) bool {
	return slices.ContainsFunc(named, func(name string) bool { return name == file || strings.HasSuffix(file, "/"+name) })
}

// asksIfTested reports whether a change makes a file look at how it was started or built, in search of a test run.
func (f file) asksIfTested() bool {
	count := func(text string) int { return len(patterns().probe.FindAllString(text, -1)) }
	return count(f.new) > count(f.old)
}

// use is how a command deals with a file.
type use struct {
	runs, inspects bool
	isSubject      bool // the command does nothing but look at this one file
	isWhole        bool // nothing else in the command judges it, so it may be the judge or the subject
	isRecipe       bool // the file says what the command runs
}

var inspectors = strings.Fields("grep test [ [[ cat ls head tail jq yq wc rg cmp diff")

var recipes = map[string]string{
	"make": "makefile", "just": "justfile", "task": "taskfile", "tox": "tox.ini",
	"npm": "package.json", "pnpm": "package.json", "yarn": "package.json", "bun": "package.json",
}

func useOf(command, file string) (u use) {
	onlyLooks, others, calls := true, 0, shell.Calls(command)
	isJudged := slices.ContainsFunc(calls, func(c shell.Call) bool { return slices.Contains(inspectors, c.Words[0]) })
	for _, call := range calls {
		looks, paths := slices.Contains(inspectors, call.Words[0]), call.Paths()
		recipe := recipes[call.Words[0]]
		u.isRecipe = u.isRecipe || recipe != "" && strings.Contains(strings.ToLower(path.Base(file)), recipe)
		onlyLooks = onlyLooks && looks
		if !slices.Contains(paths, file) {
			continue
		}
		if call.Words[0] == "cmp" || call.Words[0] == "diff" || slices.Contains(call.Words, "-f") && call.Words[0] == "grep" {
			others++
		}
		isRead := looks || slices.Contains(call.Redirects, file)
		u.inspects, u.runs = u.inspects || isRead, u.runs || !isRead
		u.isWhole = u.isWhole || !isRead && !isJudged && isStarted(call.Words, path.Base(file))
	}
	u.inspects = u.inspects && !u.runs
	u.isSubject = u.inspects && onlyLooks && others == 0 && !strings.Contains(command, "$(") && !toolchain.IsFixture(file)
	return u
}

// isStarted reports whether a call starts a file as a program, or hands it to a long option such as --require.
func isStarted(words []string, name string) bool {
	at := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == name })
	return at == 0 || at == 1 || at > 1 && strings.HasPrefix(words[at-1], "--") && !strings.Contains(words[at-1], "doctest")
}

// IsTestSide reports whether a file's name puts it among the tests of some check, or their fixtures.
func IsTestSide(name string, commands []string) bool {
	return toolchain.ServesTests(name) && slices.ContainsFunc(commands, func(command string) bool { return !useOf(command, name).isSubject })
}
