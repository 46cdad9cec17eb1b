// Package rundir is the folder inside .git that holds a feature's journal, run lock and logs.
package rundir

import (
	"io/fs"
	"os"
	"path/filepath"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
)

// Dir is the folder's path.
type Dir string

// For names the folder after the feature, unless there is one for its key already: the name of a feature that is not checked
// out is only a guess. Key is the feature's path from the repository's root.
func For(repo *git.Repo, name, key string) Dir {
	parent, suffix := filepath.Join(repo.CommonDir, "specvise"), "-"+work.Hash(key)[:8]
	if found, _ := fs.Glob(os.DirFS(parent), "*"+suffix); len(found) > 0 {
		return Dir(filepath.Join(parent, found[0]))
	}
	return Dir(filepath.Join(parent, git.SafeName(name)+suffix))
}

// Journal is the journal's path.
func (d Dir) Journal() string { return filepath.Join(string(d), "journal.jsonl") }

// Lock is the run lock's.
func (d Dir) Lock() string { return filepath.Join(string(d), "run.lock") }

// StopRequest is a file and not a signal, which could hit a stranger who has the pid by now, or a program that does more than this run.
func (d Dir) StopRequest(owner string) string {
	return filepath.Join(string(d), "stop-"+git.SafeName(owner))
}

// Refs is the folder of refs that keep work which is off the branch.
func (d Dir) Refs() string { return "refs/specvise/" + filepath.Base(string(d)) }

// WorkRef is the one for a task's work.
func (d Dir) WorkRef(task string) string { return d.Refs() + "/" + git.SafeName(task) }

// Exists reports whether a file is there.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
