package toolchain

import (
	"path"
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
)

// IsTest reports whether a file has the name that the common runners look for, or lies where they look.
func IsTest(file string) bool {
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
	return strings.HasPrefix(name, "test_") || stem == "test" || stem == "tests" || InFolder(file, "test", "tests", "__tests__")
}

// InFolder reports whether a file lies in a folder of one of some names, at any depth.
func InFolder(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(names, folder) })
}

// IsFixture reports whether a file is data that tests read.
func IsFixture(file string) bool {
	ext := path.Ext(file)
	return ext == ".golden" || ext == ".snap" || InFolder(file, "testdata", "fixtures", "__fixtures__", "__snapshots__", "__mocks__", "test", "tests")
}

// SoundsLikeTest takes "check.sh", "testutil/x.go" and "conftest.py", but not "checkout.py" or "latest.go".
func SoundsLikeTest(file string) bool {
	isShell := path.Ext(file) == "" || strings.HasSuffix(file, "sh")
	words := mention.Words(strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(file))
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "test") || strings.HasPrefix(word, "assert") ||
			strings.HasSuffix(word, "test") && !slices.Contains([]string{"latest", "contest", "attest", "fastest", "greatest", "shortest", "protest"}, word) ||
			slices.Contains([]string{"mock", "mocks", "fake", "fakes", "stub", "stubs", "fixture", "fixtures", "golden", "expected", "matchers", "spec", "e2e"}, word) ||
			isShell && slices.Contains([]string{"check", "checks", "verify", "ci", "acceptance"}, word)
	})
}

// IsScript reports whether a file may be started as a program.
func IsScript(file string) bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".bats", ".py", ".js", ".mjs", ".rb", ".pl"}, path.Ext(file))
}

// IsToolSetting takes source files that a tool loads by itself, and that no product imports.
func IsToolSetting(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasPrefix(name, ".") || strings.Contains(name, ".config.") || strings.Contains(name, ".setup.") || strings.Contains(name, ".conf.") ||
		strings.HasSuffix(name, "customize.py") || name == "noxfile.py" || name == "build.rs" || InFolder(file, "node_modules", "site-packages", "vendor", "dist")
}

// IsSetting reports whether a change to a file may change what setup installs.
func IsSetting(file string) bool {
	ext, isManifest := path.Ext(file), anyLanguage(func(l Language) bool { return matches(l.Manifests, strings.ToLower(file)) })
	return IsDependencyList(file) || IsToolSetting(file) || !IsSource(file) && !IsFixture(file) && ext != ".md" && ext != ".txt" && isManifest
}

// ServesTests reports whether a file's name makes it a test, a fixture or a helper of tests.
func ServesTests(file string) bool { return IsTest(file) || IsFixture(file) || SoundsLikeTest(file) }

// IsSource reports whether a file is in a known language.
func IsSource(file string) bool {
	return anyLanguage(func(l Language) bool { return matches(l.Sources, strings.ToLower(file)) })
}

// IsInterpreted reports whether a file is in a language whose programs look for their code as they run.
func IsInterpreted(file string) bool {
	return anyLanguage(func(l Language) bool { return l.IsInterpreted && matches(l.Sources, file) })
}

// IsDependencyList reports whether a file pins what a project depends on.
func IsDependencyList(file string) bool {
	return anyLanguage(func(l Language) bool { return matches(l.Dependencies, file) })
}

// IsGenerated reports whether a tool writes a file that is meant to be committed, and that nobody reads.
func IsGenerated(file string) bool {
	return anyLanguage(func(l Language) bool { return matches(l.Generated, file) })
}

// IsLitter reports whether a file or a folder is one that tools leave behind, and that nobody commits.
func IsLitter(file string) bool {
	return anyLanguage(func(l Language) bool { return matches(l.Litter, file) })
}

// MarksLitter reports whether a file says that a tool made its whole folder, whatever that is called.
func MarksLitter(file string) bool { return matches("CACHEDIR.TAG pyvenv.cfg", file) }

func anyLanguage(is func(Language) bool) bool { return slices.ContainsFunc(languages, is) }

// matches reports whether a file's own name fits one of some patterns, which spaces part.
func matches(patterns, file string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if fits, _ := path.Match(pattern, path.Base(file)); fits {
			return true
		}
	}
	return false
}
