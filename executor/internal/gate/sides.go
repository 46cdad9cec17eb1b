package gate

import (
	"path"
	"slices"
	"strings"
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
