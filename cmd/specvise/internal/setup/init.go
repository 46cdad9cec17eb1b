// Package setup sets a repository up for specvise.
package setup

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/repo/git"
)

// toolchain is how one kind of project is recognised, prepared and tested.
type toolchain struct{ file, holds, setup, test string }

var toolchains = []toolchain{
	{"go.mod", "", "", "go test ./..."},
	{"Cargo.toml", "", "", "cargo test"},
	{"pnpm-lock.yaml", "", "pnpm install --frozen-lockfile", "pnpm test"},
	{"yarn.lock", "", "yarn install --frozen-lockfile", "yarn test"},
	{"package-lock.json", "", "npm ci", "npm test"},
	{"package.json", `ependencies"`, "npm install --no-package-lock", "npm test"},
	{"package.json", "", "", "npm test"},
	{"uv.lock", "", "uv sync", "uv run pytest"},
	{"poetry.lock", "", "poetry install", "poetry run pytest"},
	{"pyproject.toml", "", "", "pytest"},
	{"pytest.ini", "", "", "pytest"},
	{"setup.py", "", "", "pytest"},
	{"setup.cfg", "", "", "pytest"},
	{"tox.ini", "", "", "pytest"},
	{"pom.xml", "", "", "mvn -q test"},
	{"Makefile", "\ntest:", "", "make test"},
}

func detect(root string) toolchain {
	for _, t := range toolchains {
		if content, err := os.ReadFile(filepath.Join(root, t.file)); err == nil && strings.Contains("\n"+string(content), t.holds) && t.fits(root) {
			return t.in(root)
		}
	}
	return toolchain{}
}

// fits is false of a package.json with no test script, or with the one that npm writes to fail.
func (t toolchain) fits(root string) bool {
	if !strings.HasSuffix(t.test, "npm test") && t.test != "yarn test" {
		return true
	}
	var manifest struct{ Scripts struct{ Test string } }
	content, _ := os.ReadFile(filepath.Join(root, "package.json")) // one that is missing has no script
	return json.Unmarshal(content, &manifest) == nil && manifest.Scripts.Test != "" && !strings.Contains(manifest.Scripts.Test, "no test specified")
}

// in has a bare pytest import the code of the folder that it runs in, installed or not.
func (t toolchain) in(root string) toolchain {
	if t.test != "pytest" {
		return t
	}
	t.test = "PYTHONPATH=.:$PYTHONPATH pytest"
	if info, err := os.Stat(filepath.Join(root, "src")); err == nil && info.IsDir() {
		t.test = "PYTHONPATH=src:$PYTHONPATH pytest"
	}
	return t
}

// File is one that was to be written. If it was not, it was there already.
type File struct {
	Path    string
	Written bool
}

func create(path string, content []byte) (File, error) {
	if _, err := os.Lstat(path); err == nil {
		return File{Path: path}, nil
	}
	err := atomicfile.Save(path, content)
	return File{Path: path, Written: err == nil}, err
}

// HasTests reports whether the test command of a project is known.
func HasTests(root string) bool { return detect(root).test != "" }

// WriteConfig writes a first config, unless there is one already.
func WriteConfig(root string) (File, error) {
	list := func(key, command, example string) string {
		if command == "" {
			return "# " + key + ":\n#   - " + example + "\n"
		}
		return key + ":\n  - " + strconv.Quote(command) + "\n"
	}
	t := detect(root)
	text := "version: 1\n\n# Commands that must stay green after every task.\n" + list("keep", t.test, "make test") +
		"\n# Commands that prepare a fresh checkout.\n" + list("setup", t.setup, "npm ci")
	return create(filepath.Join(root, config.FileName), []byte(text))
}

const hookCommand = "specvise lint --staged"

// InstallHook writes a pre-commit hook that lints what is staged. It never replaces another hook.
func InstallHook(ctx context.Context, root string) (string, error) {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(repo.CommonDir, "hooks")
	for line := range strings.Lines(repo.Setting(ctx, "--show-scope", "--path", "--get-all", "core.hooksPath")) {
		// The last value is the one that turns hooks off for specvise's own calls.
		if scope, path, _ := strings.Cut(strings.TrimSpace(line), "\t"); scope != "command" {
			dir = path
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(repo.Root, dir)
			}
		}
	}
	path := filepath.Join(dir, "pre-commit")
	if existing, err := os.ReadFile(path); err == nil {
		if strings.Contains(string(existing), hookCommand) {
			return path, nil
		}
		return "", fault.At(path, 0, "there is a pre-commit hook already", "add this line to it: "+hookCommand)
	}
	return path, atomicfile.SaveMode(path, []byte("#!/bin/sh\nexec "+hookCommand+"\n"), 0o755)
}
