package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/fault"
)

// resetRepository writes what `git clone --shared` would, without a process and without a remote
// through which the user's repository could be pushed to.
func (c *clone) resetRepository(ctx context.Context) error {
	if c.refs == nil {
		refs, err := c.readRefs(ctx)
		if err != nil {
			return err
		}
		c.refs = &refs
	}
	if err := c.writeRepository(); err != nil {
		return err
	}
	for _, module := range c.modules {
		if module == nil {
			continue
		}
		if err := module.resetRepository(ctx); err != nil {
			return err
		}
	}
	return nil
}

// readRefs lists what builds take a version from or compare with: the tags, the branch that the
// work started from, and the default branch.
func (c *clone) readRefs(ctx context.Context) (string, error) {
	current, err := c.repo.Branch(ctx)
	if err != nil {
		return "", err
	}
	args := []string{"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"}
	for _, branch := range []string{cmp.Or(c.base, current, "HEAD"), "HEAD", "main", "master"} {
		args = append(args, "refs/heads/"+branch, "refs/remotes/*/"+branch)
	}
	refs, err := c.repo.Pipe(ctx, nil, args...)
	return string(refs), err
}

func (c *clone) writeRepository() error {
	dir, commit := filepath.Join(c.dir, ".git"), c.commit
	if err := c.removeRepository(dir); err != nil {
		return err
	}
	settings := "[core]\n\trepositoryformatversion = 0\n"
	if sha256Length := 64; len(commit) == sha256Length {
		settings = "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
	}
	settings += fmt.Sprintf("[core]\n\thooksPath = %q\n[commit]\n\tgpgSign = false\n[gc]\n\tauto = 0\n"+
		"[user]\n\tname = specvise\n\temail = specvise@invalid\n", filepath.ToSlash(os.DevNull))
	if len(c.modules) > 0 {
		settings += "[submodule]\n\tactive = .\n"
	}
	index, err := os.ReadFile(c.index)
	if err != nil {
		return fault.File(c.index, err)
	}
	files := map[string]string{
		"HEAD":                    "ref: refs/heads/work\n",
		"refs/heads/work":         commit + "\n",
		"packed-refs":             *c.refs,
		"config":                  settings,
		"index":                   string(index),
		"objects/info/alternates": filepath.ToSlash(c.repo.Objects) + "\n",
	}
	if commit == "" {
		delete(files, "refs/heads/work") // the user's repository has no commit yet
		files["refs/.keep"] = ""
	}
	if shallow, err := os.ReadFile(filepath.Join(c.repo.CommonDir, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	return writeFiles(dir, files)
}

// removeRepository spares the submodules that setup has fetched.
func (c *clone) removeRepository(dir string) error {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !c.hasFetchedModules {
		return Remove(dir)
	}
	parts, err := os.ReadDir(dir)
	for _, part := range parts {
		if err == nil && part.Name() != "modules" {
			err = Remove(filepath.Join(dir, part.Name()))
		}
	}
	return err
}

// includeGlobalConfig lets git read the user's settings, while `git config --global` writes elsewhere.
func includeGlobalConfig() string {
	paths := []string{"~/.config/git/config", "~/.gitconfig"}
	if xdg := os.Getenv("XDG_CONFIG_HOME"); xdg != "" {
		paths[0] = filepath.Join(xdg, "git", "config")
	}
	if named := os.Getenv("GIT_CONFIG_GLOBAL"); named != "" {
		paths = []string{named}
	} else if _, err := os.UserHomeDir(); err != nil {
		return ""
	}
	var b strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&b, "[include]\n\tpath = %q\n", filepath.ToSlash(path))
	}
	return b.String()
}
