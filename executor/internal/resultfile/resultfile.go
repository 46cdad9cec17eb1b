// Package resultfile is the result file in which one machine hands its work on a task to another. Nothing in it is trusted.
package resultfile

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/versioned"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/schemas"
)

const (
	version = 1
	largest = 256 << 20
)

// Ending is how a build ended.
type Ending string

// The endings.
const (
	Passed  Ending = "passed"
	Failed  Ending = "failed"
	Waiting Ending = "waiting" // for a person
	Stopped Ending = "stopped" // by a cap, a limit or the machine, and by no fault of the task's
)

// File is the content of a result file.
type File struct {
	Version  int    `json:"version"`
	Feature  string `json:"feature"`
	Approval string `json:"approval"` // a hash of the lock
	Task     string `json:"task"`
	Run      string `json:"run"` // the id of the journal that counted Spent

	Ending     Ending            `json:"ending"`
	Evidence   result.Evidence   `json:"evidence"` // for people to read; landing works it out again
	Findings   []string          `json:"findings,omitempty"`
	Questions  []string          `json:"questions,omitempty"`
	Said       result.Checkpoint `json:"said"`
	Spent      record.Spent      `json:"spent"`
	IsConfined bool              `json:"confined,omitempty"`
	// NeededNoAgent says that the task only ran commands.
	NeededNoAgent bool `json:"needed_no_agent,omitempty"`

	Base   string `json:"base"`
	Commit string `json:"commit,omitempty"`
	Bundle []byte `json:"bundle,omitempty"` // git's
}

// ID is the same for a result that arrives twice.
func (p File) ID() string { return work.Hash(p.Run, p.Task, p.Commit, string(p.Ending))[:12] }

// Pack bundles the commit, less what the other machine has. The ref is one of ours that it may move.
func (p *File) Pack(ctx context.Context, repo *git.Repo, ref string, known ...string) (err error) {
	if err := repo.SetRef(ctx, ref, p.Commit); err != nil {
		return err
	}
	p.Bundle, err = repo.Pipe(ctx, nil, append([]string{"bundle", "create", "--quiet", "-", ref, "--not"}, known...)...)
	return err
}

// Unpack stores the bundle's objects.
func (p File) Unpack(ctx context.Context, repo *git.Repo, path string) error {
	dir, err := os.MkdirTemp("", "specvise-bundle")
	if err != nil {
		return fault.File(os.TempDir(), err)
	}
	defer os.RemoveAll(dir)
	bundle := filepath.Join(dir, "work.bundle")
	if err := os.WriteFile(bundle, p.Bundle, 0o600); err != nil {
		return fault.File(bundle, err)
	}
	if _, err = repo.Run(ctx, "bundle", "unbundle", bundle); err == nil {
		_, err = repo.Run(ctx, "rev-list", "--quiet", "--objects", p.Commit+"^{commit}", "--not", "--all")
	}
	if err != nil {
		return fault.At(path, 0, "its commits are damaged, or build on a commit that this clone lacks:", "fetch the run's branch, or else "+again).With(err.Error())
	}
	return nil
}

const again = "build the task again; `specvise dispatch next` still lists it"

// Save writes the file.
func (p File) Save(path string) error {
	p.Version = version
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Save(path, append(data, '\n'))
}

// Read checks a file's form, and nothing that it says.
func Read(path string) (p File, _ error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return p, fault.At(path, 0, "there is no such result file, so its job may have been lost", again)
	} else if err == nil && info.Size() > largest {
		return p, fault.At(path, 0, "the result file is over 256 MiB", "build this task with `specvise run`")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return p, fault.File(path, err)
	}
	if err := versioned.Check(path, data, "version", version); err != nil {
		return p, err
	}
	if err = json.Unmarshal(data, &p); err == nil {
		err = schemas.Validate("dispatch-result", data)
	}
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return p, fault.At(path, 0, "the result file is damaged: "+cause, "fetch it again, or else "+again)
	}
	return p, nil
}
