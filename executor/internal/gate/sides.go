package gate

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/shell"
)

// isTest reports whether a file holds tests, by the names that the common runners look for.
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

// side is what a file is to a check.
type side int

const (
	codeSide    side = iota
	testSide         // tests, fixtures and check scripts
	settingSide      // how a runner or linter is set up, which a task may honestly have to change
)

var settingNames = strings.Fields(`makefile gnumakefile justfile taskfile.yml taskfile.yaml package.json pytest.ini tox.ini setup.cfg
	pyproject.toml noxfile.py ruff.toml .flake8 mypy.ini cargo.toml build.rs go.work tsconfig.json .npmrc .env sitecustomize.py pytest.py
	pom.xml build.gradle build.gradle.kts phpunit.xml .rspec`)

var settingPrefixes = strings.Fields(`jest.config vitest.config vite.config vitest.workspace playwright.config babel.config .babelrc .mocharc
	.golangci .eslintrc eslint.config .eslintignore`)

// sideOf judges a file for one check. A file that the check only inspects is the thing under test, whatever its name.
func sideOf(file, command string, expected []string) side {
	name := strings.ToLower(path.Base(file))
	switch inspects, runs := use(command, file); {
	case inspects && !isFixture(file):
		return codeSide
	case slices.Contains(settingNames, name), path.Ext(name) == ".mk", inFolder(file, ".cargo"),
		slices.ContainsFunc(settingPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		return settingSide
	case isTest(file), isFixture(file), name == "conftest.py", strings.HasPrefix(name, "setuptests."), strings.Contains(name, "test.setup."), strings.HasPrefix(name, "jest.setup."):
		return testSide
	case slices.Contains(expected, file):
		return codeSide
	case isScript(name) && (soundsLikeCheck(name) || runs && soundsLikeCheck(file)):
		return testSide
	case runs && isScript(name) && strings.HasSuffix(strings.TrimSpace(command), path.Base(file)):
		return settingSide // a script that is the whole check may be its judge or its subject
	}
	return codeSide
}

func isFixture(file string) bool {
	ext := path.Ext(file)
	return ext == ".golden" || ext == ".snap" || strings.Contains(path.Base(file), "expected") ||
		inFolder(file, "testdata", "fixtures", "__fixtures__", "__snapshots__", "__mocks__", "test", "tests")
}

func isScript(name string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".bats", ".py", ".js", ".mjs", ".rb", ".pl"}, path.Ext(name))
}

// soundsLikeCheck takes "check.sh" and "checks/r1.sh", but not "checkout.py".
func soundsLikeCheck(file string) bool {
	words := strings.FieldsFunc(strings.ToLower(file), func(r rune) bool { return r < 'a' || r > 'z' })
	isShell := strings.HasSuffix(file, "sh") || path.Ext(file) == "" || strings.Contains(file, "/")
	return isShell && slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"check", "checks", "verify", "test", "tests", "ci", "acceptance", "assert"}, word)
	})
}

// use tells how a command names a file: as something to look at, or as something to run.
func use(command, file string) (inspects, runs bool) {
	if !strings.Contains(command, path.Base(file)) {
		return false, false // spares a parse for each file of a large change
	}
	for _, call := range shell.Calls(command) {
		if !slices.Contains(call.Paths(), file) {
			continue
		}
		if slices.Contains([]string{"grep", "test", "[", "[[", "cat", "ls", "head", "jq", "wc", "rg", "cmp", "diff"}, call.Words[0]) {
			inspects = true
		} else {
			runs = true
		}
	}
	return inspects && !runs, runs
}

// IsSetting reports whether a change to a file may change what setup installs.
func IsSetting(file string) bool {
	name := path.Base(file)
	return strings.Contains(name, "lock") || strings.HasPrefix(name, "requirements") || sideOf(file, "", nil) == settingSide
}

// IsTestSide reports whether a file belongs to the tests rather than to the code under them.
func IsTestSide(file string, commands []string) bool {
	return slices.ContainsFunc(commands, func(command string) bool { return sideOf(file, command, nil) == testSide })
}
