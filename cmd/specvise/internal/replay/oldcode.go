package main

import (
	"context"
	"slices"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/repo/git"
)

// outcome is what a commit's tests do on the old code.
type outcome string

const (
	fail    outcome = "fail"
	pass    outcome = "pass"
	unknown outcome = "unknown"
)

// tryOnOldCode lays a commit's test files over its parent, and goes by exit statuses alone. It uses
// nothing of the gate. The checkout is overwritten.
func tryOnOldCode(ctx context.Context, repo *git.Repo, c commit, settings *config.Config) (outcome, error) {
	if len(settings.Keep) == 0 || !slices.ContainsFunc(c.files, file.isTest) {
		return unknown, nil
	}
	if now, err := runSuite(ctx, repo, c.id, settings); err != nil || now != pass {
		return unknown, err
	}
	entries, err := repo.Files(ctx, c.id)
	if err != nil {
		return unknown, err
	}
	tests := map[string]git.Entry{}
	for _, f := range c.files {
		if f.isTest() {
			tests[f.path] = entries[f.path]
		}
	}
	tree, err := repo.Edit(ctx, c.parent, tests)
	if err != nil {
		return unknown, err
	}
	before, err := runSuite(ctx, repo, tree, settings)
	if before == pass && slices.ContainsFunc(c.files, file.changesInlineTests) {
		return unknown, err
	}
	return before, err
}

// runSuite runs the config's commands on a clean checkout of a tree. A setup that fails says nothing of the tests.
func runSuite(ctx context.Context, repo *git.Repo, tree string, settings *config.Config) (outcome, error) {
	if _, err := repo.Run(ctx, "read-tree", "--reset", "-u", tree); err != nil {
		return unknown, err
	}
	if _, err := repo.Run(ctx, "clean", "-ffdxq"); err != nil {
		return unknown, err
	}
	for i, line := range slices.Concat(settings.Setup, settings.Build, settings.Keep) {
		exit, err := proc.Run(ctx, proc.Command{Args: proc.Shell(line), Dir: repo.Root, Env: append(git.Environ(), "PWD="+repo.Root), Timeout: settings.Run.CheckTimeout})
		switch failed := exit.Code != 0 || exit.TimedOut; {
		case err != nil, failed && i < len(settings.Setup):
			return unknown, err
		case failed:
			return fail, nil
		}
	}
	return pass, nil
}
