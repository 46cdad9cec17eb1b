package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// resetRepository writes what `git clone --shared` would, without a process and without a remote
// through which the user's repository could be pushed to.
func (w *Workspace) resetRepository(commit string) error {
	dir := filepath.Join(w.Dir, ".git")
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	settings := "[core]\n\trepositoryformatversion = 0\n"
	if sha256Length := 64; len(commit) == sha256Length {
		settings = "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
	}
	settings += fmt.Sprintf("[core]\n\thooksPath = %q\n[commit]\n\tgpgSign = false\n[gc]\n\tauto = 0\n"+
		"[user]\n\tname = specvise\n\temail = specvise@invalid\n", filepath.ToSlash(os.DevNull))
	index, err := os.ReadFile(w.index())
	if err != nil {
		return err
	}
	files := map[string]string{
		"HEAD":                    "ref: refs/heads/work\n",
		"refs/heads/work":         commit + "\n",
		"config":                  settings,
		"index":                   string(index),
		"objects/info/alternates": filepath.ToSlash(filepath.Join(w.repo.CommonDir, "objects")) + "\n",
	}
	if commit == "" {
		delete(files, "refs/heads/work") // the user's repository has no commit yet
		files["refs/.keep"] = ""
	}
	if shallow, err := os.ReadFile(filepath.Join(w.repo.CommonDir, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return os.WriteFile(w.globalConfig(), []byte(includeGlobalConfig()), 0o644)
}

func (w *Workspace) globalConfig() string { return filepath.Join(w.home, ".gitconfig") }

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
