package toolchain

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// Detect returns the kind of project at a root, or the zero Project.
func Detect(root string) Project {
	var projects []Project
	for _, l := range languages {
		projects = append(projects, l.Projects...)
	}
	for _, t := range projects {
		if content, err := os.ReadFile(filepath.Join(root, t.File)); err == nil && strings.Contains("\n"+string(content), t.Holds) && t.fits(root) {
			return t.in(root)
		}
	}
	return Project{}
}

// fits is false of a package.json with no test script, or with the one that npm writes to fail.
func (t Project) fits(root string) bool {
	if !strings.HasSuffix(t.Test, "npm test") && t.Test != "yarn test" {
		return true
	}
	var manifest struct{ Scripts struct{ Test string } }
	content, _ := os.ReadFile(filepath.Join(root, "package.json")) // one that is missing has no script
	return json.Unmarshal(content, &manifest) == nil && manifest.Scripts.Test != "" && !strings.Contains(manifest.Scripts.Test, "no test specified")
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
