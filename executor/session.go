package executor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// session is a feature, its approval and its progress, as one command sees them.
type session struct {
	repo    *git.Repo
	path    string // as the user named it
	key     string // the feature's path from the repository's root
	dir     string // holds the journal, the run lock and the logs
	journal *journal.Journal
	*source
	plan *work.Plan

	guidesOnce sync.Once
	guides     guides

	mu     sync.Mutex // guards what follows
	tip    string     // of the run's branch; empty if there is none
	landed map[string]landing
	done   []*work.Unit // worked out from landed when needed
}

func open(ctx context.Context, path string) (*session, error) {
	var loader spec.Loader
	layout, missing := loader.Locate(path)
	if missing != nil {
		// The feature may exist only on the branch that its run started from.
		layout.Path = filepath.Clean(path)
	}
	repo, err := git.Open(ctx, existingFolder(path))
	if err != nil {
		return nil, firstError(missing, err)
	}
	s := &session{repo: repo, path: path}
	if s.key, err = repo.Relative(layout.Path); err != nil {
		return nil, firstError(missing, err)
	}
	s.dir = filepath.Join(repo.CommonDir, "specvise", git.SafeName(layout.Name())+"-"+work.Hash(s.key)[:8])
	if missing != nil {
		matches, _ := filepath.Glob(filepath.Join(repo.CommonDir, "specvise", "*-"+work.Hash(s.key)[:8]))
		if len(matches) == 0 {
			return nil, missing
		}
		s.dir = matches[0]
	}
	if s.journal, err = journal.Open(filepath.Join(s.dir, "journal.jsonl")); err != nil {
		return nil, err
	}
	if s.source, err = s.readSource(ctx); err != nil {
		return nil, err
	}
	if err := s.readPlan(); err != nil {
		return nil, err
	}
	return s, s.readBranch(ctx)
}

func firstError(first, second error) error {
	if first != nil {
		return first
	}
	return second
}

func existingFolder(path string) string {
	dir, _ := filepath.Abs(path)
	for dir != filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// readPlan takes the approved units. Where there are none, or they no longer fit the task list,
// it forms those that an approval would, so that there is still a status to show.
func (s *session) readPlan() (err error) {
	if err := work.CheckHasTasks(s.feature); err != nil {
		return err
	}
	if s.lock != nil {
		if s.plan, err = s.lock.Plan(s.feature); err == nil {
			return nil
		}
	}
	s.plan, err = work.NewPlan(s.feature, work.Group(s.feature, s.config.LimitsOf(s.config.Granularity), false), nil)
	return err
}

func (s *session) history(u *work.Unit) journal.Task { return s.journal.Task(u.ID, u.Hash) }

func (s *session) record(u *work.Unit, e journal.Event) error {
	e.Task, e.Hash = u.ID, u.Hash
	return s.journal.Append(e)
}

// pinnedPaths are the files that a person approved, from the repository's root.
func (s *session) pinnedPaths() ([]string, error) {
	var paths []string
	for _, file := range s.files() {
		path, err := s.repo.Relative(file)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// isPinned also covers files that would join the feature, and any other feature's lock.
func (s *session) isPinned(pinned []string) func(path string) bool {
	return func(path string) bool {
		for _, p := range pinned {
			if strings.EqualFold(p, path) {
				return true
			}
		}
		if path == config.FileName || strings.HasSuffix(path, "specvise.lock") {
			return true
		}
		if !strings.HasSuffix(path, ".md") || s.key != "." && !strings.HasPrefix(path, filepath.ToSlash(filepath.Dir(s.key))+"/") {
			return false
		}
		file := filepath.Join(s.repo.Root, path)
		loader := spec.Loader{Overlay: map[string][]byte{file: {}}}
		layout, _ := loader.Locate(file)
		return layout.Path == filepath.Join(s.repo.Root, s.key)
	}
}
