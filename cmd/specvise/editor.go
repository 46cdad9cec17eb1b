package main

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/fault"
)

// edit opens a file in the user's editor, at a line if the editor is known to take one.
func (a *app) edit(ctx context.Context, path string, line int) error {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi")
	abs, _ := filepath.Abs(path)
	args := []string{"-c", editor + ` "$@"`, "editor", abs}
	if slices.Contains([]string{"vi", "vim", "nvim", "nano", "emacs", "micro", "kak"}, filepath.Base(strings.Fields(editor)[0])) && line > 0 {
		args = slices.Insert(args, 3, "+"+strconv.Itoa(line))
	}
	cmd := exec.CommandContext(ctx, "sh", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = a.in, a.log.File, a.log.File
	if err := cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fault.At(path, 0, "the editor "+editor+" failed: "+err.Error(), "set EDITOR to one that is installed")
	}
	return nil
}
