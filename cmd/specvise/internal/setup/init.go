// Package setup sets a repository up for specvise.
package setup

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/repo/workspace"
)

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
func HasTests(root string) bool { return toolchain.Detect(root).Test != "" }

// WriteConfig writes a first config, unless there is one already.
func WriteConfig(ctx context.Context, root string) (File, error) {
	list := func(key, example string, values ...string) string {
		if values = slices.DeleteFunc(values, func(value string) bool { return value == "" }); len(values) == 0 {
			return "# " + key + ":\n#   - " + example + "\n"
		}
		return key + ":\n  - " + strings.Join(each.Of(values, strconv.Quote), "\n  - ") + "\n"
	}
	t := toolchain.Detect(root)
	text := "version: 1\n\n# Commands that must stay green after every task.\n" + list("keep", "make test", append([]string{t.Test}, toolchain.Checkers(root, t)...)...) +
		"\n# Commands that prepare a fresh checkout.\n" + list("setup", "npm ci", t.Setup)
	if repo, err := git.Open(ctx, root); err == nil {
		text += "\n# Ignored files that a fresh checkout needs.\n" + list("copy", ".env.test", workspace.Included(ctx, repo)...)
	}
	return create(filepath.Join(root, config.FileName), []byte(text))
}

const hookCommand = "specvise lint --staged"

// InstallHook writes a pre-commit hook that lints what is staged. It never replaces another hook.
func InstallHook(ctx context.Context, root string) (string, error) {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return "", err
	}
	path, isShared := repo.Hook(ctx, "pre-commit")
	if isShared {
		return "", fault.At(path, 0, "core.hooksPath gives this hook to other repositories too", "add this line to it: test ! -e "+config.FileName+" || "+hookCommand)
	}
	if existing, err := os.ReadFile(path); err == nil {
		if strings.Contains(string(existing), hookCommand) {
			return path, nil
		}
		return "", fault.At(path, 0, "there is a pre-commit hook already", "add this line to it: "+hookCommand)
	}
	return path, atomicfile.SaveMode(path, []byte("#!/bin/sh\nexec "+hookCommand+"\n"), 0o755)
}
