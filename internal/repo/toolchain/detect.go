package toolchain

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
)

// Detect returns the kind of project at a root, or the zero Project.
func Detect(root string) Project {
	for _, l := range languages {
		if i := slices.IndexFunc(l.Projects, func(p Project) bool { return p.isAt(root) && p.fits(root) }); i >= 0 {
			return l.Projects[i].in(root)
		}
	}
	return Project{}
}

func (t Project) isAt(root string) bool {
	files, _ := fs.Glob(os.DirFS(root), t.File) // the table's patterns are valid
	return slices.ContainsFunc(files, func(file string) bool {
		content, err := os.ReadFile(filepath.Join(root, file))
		return err == nil && strings.Contains("\n"+string(content), t.Holds)
	})
}

// fits is false of a package.json with no test script, or with the one that npm writes to fail.
func (t Project) fits(root string) bool {
	test := scripts(root)["test"]
	return !t.hasScripts() || test != "" && !strings.Contains(test, "no test specified")
}

func (t Project) hasScripts() bool {
	return strings.HasSuffix(t.Test, "npm test") || t.Test == "yarn test"
}

func scripts(root string) map[string]string {
	var manifest struct{ Scripts map[string]string }
	content, _ := os.ReadFile(filepath.Join(root, "package.json")) // one that is missing or broken has no script
	_ = json.Unmarshal(content, &manifest)
	return manifest.Scripts
}

// Checkers lists what a project runs beside its tests: its build, type check, linter and commit hook, as far as they are installed.
func Checkers(root string, p Project) (commands []string) {
	for _, name := range checkerScripts {
		if p.hasScripts() && scripts(root)[name] != "" {
			commands = append(commands, strings.TrimSuffix(p.Test, "test")+"run "+name)
		}
	}
	for _, l := range languages {
		for _, c := range l.Checkers {
			if runner, isWrapped := strings.CutSuffix(p.Test, " run pytest"); isWrapped && l.IsInterpreted {
				c.Test = runner + " run " + c.Test
			}
			if _, err := exec.LookPath(strings.Fields(c.Test)[0]); err == nil && c.isAt(root) {
				commands = distinct.Append(commands, c.Test)
			}
		}
	}
	return commands
}

// OnlyChecks reports whether a command is one that [Checkers] may list. It runs no test, so it can be no witness.
func OnlyChecks(command string) bool {
	_, script, _ := strings.Cut(command, " run ")
	return slices.Contains(checkerScripts, script) || anyLanguage(func(l Language) bool {
		return slices.ContainsFunc(l.Checkers, func(c Project) bool { return c.Test == command || c.Test == script })
	})
}

// in has a bare pytest import the code of the folder that it runs in, installed or not.
func (t Project) in(root string) Project {
	if t.Test != "pytest" {
		return t
	}
	t.Test = "PYTHONPATH=.:$PYTHONPATH pytest"
	if info, err := os.Stat(filepath.Join(root, "src")); err == nil && info.IsDir() {
		t.Test = "PYTHONPATH=src:$PYTHONPATH pytest"
	}
	return t
}

var checkerScripts = []string{"build", "typecheck", "type-check", "lint"}
