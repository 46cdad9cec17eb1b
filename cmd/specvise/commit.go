package main

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// offerCommit commits a feature's files, its lock and the config if the person agrees, and nothing else that they have staged.
func (a *app) offerCommit(ctx context.Context, f *spec.Feature) error {
	repo, err := git.Open(ctx, f.Dir())
	if err != nil {
		return err
	}
	files := append(slices.Clone(f.Files), approval.Path(f.Layout))
	if settings := filepath.Join(repo.Root, config.FileName); exists(settings) {
		files = append(files, settings)
	}
	for i := range files {
		if files[i], err = repo.Relative(files[i]); err != nil {
			return err
		}
	}
	if files, err = repo.Uncommitted(ctx, files...); err != nil || len(files) == 0 {
		return err
	}
	if err := repo.CheckNotIgnored(ctx, files...); err != nil {
		return err
	}
	a.log.Heading(4, chainLength, "Commit", "A run builds on the last commit, and sees nothing that is not in it.")
	a.log.Linef("  %s", strings.Join(files, "\n  "))
	again := "`specvise start " + suggest.ShellWord(f.Path) + "`"
	if yes, err := a.forms.Confirm(ctx, "Commit these files?", "Yes, only these", "No, I will do it myself"); err != nil || !yes {
		return cmp.Or[error](err, fault.New("nothing was committed", "commit them, then run "+again).WithKind(fault.Waiting))
	}
	message := "Plan " + sentence.OneLine(f.Title)
	for _, args := range [][]string{{"add"}, {"commit", "--quiet", "--message", message}} {
		// This is the person's own commit, so their hooks run and their signing program may ask.
		cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{"--literal-pathspecs"}, args, []string{"--"}, files)...)
		cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = repo.Root, a.in, a.log.File, a.log.File
		if err := cmd.Run(); err != nil {
			return cmp.Or[error](ctx.Err(), fault.New("git "+args[0]+" failed: "+err.Error(), "put right what git says above, then run "+again))
		}
	}
	a.log.Linef("Committed: %s", message)
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
