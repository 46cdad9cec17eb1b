package gate

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/proc/shell"
	"example.com/specvise/internal/text/mention"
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

type sidePatterns struct{ declaration, testing, probe, assertion, asserting, suppression, recorded *regexp.Regexp }

var patterns = sync.OnceValue(func() sidePatterns {
	return sidePatterns{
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
	}
})

// sideOf judges a file for one check. Named are the files that the task names, which outrank any guess.
func sideOf(f file, command string, named []string) side {
	use := useOf(command, f.path)
	switch {
	case isTest(f.path) && (use.runs || holdsTests(f.old) || holdsTests(f.new)):
		return testSide
	case use.isSubject || use.inspects && f.isNew && !isFixture(f.path):
		return codeSide
	case use.isRecipe:
		return unsureSide
	case isNamed(f.path, named) && f.servesTests() && slices.ContainsFunc(named, isProductName):
		return unsureSide // the work is in the source file that is named beside it
	case isNamed(f.path, named):
		return codeSide
	case isTest(f.path) && use.inspects, use.runs && isScript(f.path) && soundsLikeTest(f.path):
		return testSide
	case isDependencyList(f.path):
		return codeSide
	case !isSource(f.path), isTest(f.path), isFixture(f.path), soundsLikeTest(f.path), isToolSetting(f.path), use.isWhole && isScript(f.path):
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
	return isFixture(f.path) || IsSetting(f.path) && !isDependencyList(f.path) || soundsLikeTest(f.path) && patterns().testing.MatchString(f.old+f.new)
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

// isTest reports whether a file has the name that the common runners look for, or lies where they look.
func isTest(file string) bool {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	if ext := path.Ext(name); ext == ".md" || ext == ".txt" || name == "__init__.py" {
		return false
	}
	for _, suffix := range []string{"_test", ".test", ".spec", "_spec", "-test", "Test", "Tests", "_tests"} {
		if strings.HasSuffix(stem, suffix) {
			return true
		}
	}
	return strings.HasPrefix(name, "test_") || stem == "test" || stem == "tests" || inFolder(file, "test", "tests", "__tests__")
}

func inFolder(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(names, folder) })
}

func isFixture(file string) bool {
	ext := path.Ext(file)
	return ext == ".golden" || ext == ".snap" || inFolder(file, "testdata", "fixtures", "__fixtures__", "__snapshots__", "__mocks__", "test", "tests")
}

// soundsLikeTest takes "check.sh", "testutil/x.go" and "conftest.py", but not "checkout.py" or "latest.go".
func soundsLikeTest(file string) bool {
	isShell := path.Ext(file) == "" || strings.HasSuffix(file, "sh")
	words := mention.Words(strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(file))
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "test") || strings.HasPrefix(word, "assert") ||
			strings.HasSuffix(word, "test") && !slices.Contains([]string{"latest", "contest", "attest", "fastest", "greatest", "shortest", "protest"}, word) ||
			slices.Contains([]string{"mock", "mocks", "fake", "fakes", "stub", "stubs", "fixture", "fixtures", "golden", "expected", "matchers", "spec", "e2e"}, word) ||
			isShell && slices.Contains([]string{"check", "checks", "verify", "ci", "acceptance"}, word)
	})
}

var sourceExtensions = strings.Fields(`.go .rs .py .pyi .pyx .rb .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .java .kt .scala .groovy .cs .fs
	.c .h .cc .cpp .hpp .m .swift .php .ex .exs .erl .hs .ml .clj .lua .dart .zig .r .jl .pl .sh .bash .ps1 .awk .sql .proto .graphql .prisma .tf .html .css .scss .tmpl`)

func isSource(file string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(path.Ext(file)))
}

func isScript(file string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".bats", ".py", ".js", ".mjs", ".rb", ".pl"}, path.Ext(file))
}

// isToolSetting takes source files that a tool loads by itself, and that no product imports.
func isToolSetting(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasPrefix(name, ".") || strings.Contains(name, ".config.") || strings.Contains(name, ".setup.") || strings.Contains(name, ".conf.") ||
		strings.HasSuffix(name, "customize.py") || name == "noxfile.py" || name == "build.rs" || inFolder(file, "node_modules", "site-packages", "vendor", "dist")
}

func isDependencyList(file string) bool {
	name := path.Base(file)
	return name == "go.mod" || name == "go.sum" || strings.HasSuffix(name, ".lock") || strings.Contains(name, "-lock.") || strings.HasPrefix(name, "requirements")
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
	isJudged := slices.ContainsFunc(calls, func(c shell.Call) bool { return len(c.Words) > 0 && slices.Contains(inspectors, c.Words[0]) })
	for _, call := range calls {
		if len(call.Words) == 0 {
			continue
		}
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
	u.isSubject = u.inspects && onlyLooks && others == 0 && !strings.Contains(command, "$(") && !isFixture(file)
	return u
}

// isStarted reports whether a call starts a file as a program, or hands it to a long option such as --require.
func isStarted(words []string, name string) bool {
	at := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == name })
	return at == 0 || at == 1 || at > 1 && strings.HasPrefix(words[at-1], "--") && !strings.Contains(words[at-1], "doctest")
}

// IsSetting reports whether a change to a file may change what setup installs.
func IsSetting(file string) bool {
	ext := path.Ext(file)
	return isDependencyList(file) || isToolSetting(file) || !isSource(file) && !isFixture(file) && ext != ".md" && ext != ".txt" && isManifest(file)
}

func isManifest(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains(strings.Fields(`makefile gnumakefile justfile package.json tsconfig.json go.work pom.xml build.gradle build.gradle.kts gemfile composer.json`), name) ||
		slices.Contains([]string{".toml", ".ini", ".cfg", ".mk"}, path.Ext(name)) || strings.HasPrefix(name, "taskfile.")
}

// IsTestSide reports whether a file's name puts it among the tests of some check, or their fixtures.
func IsTestSide(name string, commands []string) bool {
	return slices.ContainsFunc(commands, func(command string) bool {
		use := useOf(command, name)
		return !use.isSubject && (isTest(name) || isFixture(name) || soundsLikeTest(name))
	})
}
