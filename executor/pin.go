package executor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/approval"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/spec"
)

// source is a feature, its lock and the config as the user has them.
type source struct {
	feature  *spec.Feature
	config   *config.Config
	lock     *approval.Lock // nil before the first approval
	lockText []byte
	revision string // where they are committed: HEAD, or the starting branch if the user has left it
}

func (s *source) files() []string {
	return append(slices.Clone(s.feature.Files), approval.Path(s.feature.Layout))
}

// currentRevision returns where the feature is to be read from.
func (s *session) currentRevision(ctx context.Context) (string, error) {
	run := s.journal.Run()
	branch, err := s.repo.Branch(ctx)
	if err != nil || run == nil || run.From == "" || run.From == branch {
		return "HEAD", err
	}
	// Once either branch is gone, the run is over and the checkout counts again.
	for _, name := range []string{run.From, run.Branch} {
		if commit, err := s.repo.Resolve(ctx, "refs/heads/"+name); err != nil || commit == "" {
			return "HEAD", err
		}
	}
	return "refs/heads/" + run.From, nil
}

func (s *session) readSource(ctx context.Context) (*source, error) {
	revision, err := s.currentRevision(ctx)
	if err != nil {
		return nil, err
	}
	src, loader, read := &source{revision: revision}, &spec.Loader{}, readIfThere
	if revision != "HEAD" {
		if loader.Overlay, err = s.overlay(ctx, revision); err != nil {
			return nil, err
		}
		read = func(file string) ([]byte, error) {
			rel, _ := s.repo.Relative(file)
			if blob, err := s.repo.Resolve(ctx, revision+":"+rel); err != nil || blob == "" {
				return nil, err
			}
			return s.repo.Read(ctx, revision+":"+rel)
		}
	}
	layout, err := loader.Locate(s.path)
	if err != nil {
		return nil, err
	}
	if src.feature, err = loader.Read(layout); err != nil {
		return nil, err
	}
	root := config.FindRoot(existingFolder(s.path))
	settings, err := read(filepath.Join(root, config.FileName))
	if err != nil {
		return nil, err
	}
	if src.config, err = config.Parse(root, settings); err != nil {
		return nil, err
	}
	if src.lockText, err = read(approval.Path(layout)); err != nil || src.lockText == nil {
		return src, err
	}
	src.lock, err = approval.Parse(layout, src.lockText)
	return src, err
}

func readIfThere(file string) ([]byte, error) {
	data, err := textfile.ReadBytes(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// overlay makes the Markdown files around the feature look as they do in a commit.
func (s *session) overlay(ctx context.Context, revision string) (map[string][]byte, error) {
	overlay := map[string][]byte{}
	var onDisk spec.Loader
	if layout, err := onDisk.Locate(s.path); err == nil {
		for _, file := range layout.Files {
			abs, _ := filepath.Abs(file)
			overlay[abs] = nil
		}
	}
	scope := s.key
	if strings.HasSuffix(scope, ".md") {
		scope = path.Dir(path.Dir(scope)) // a plan's design may lie in a neighbouring folder
	}
	files, err := s.repo.Files(ctx, revision, scope)
	root, stem := config.FindRoot(existingFolder(s.path)), strings.TrimSuffix(path.Base(s.key), ".md")
	stem = strings.TrimSuffix(strings.TrimSuffix(stem, "-implementation"), "-plan")
	for file, entry := range files {
		if err == nil && strings.HasSuffix(file, ".md") && (scope == s.key || strings.HasPrefix(path.Base(file), stem)) {
			var content []byte
			if content, err = s.repo.Read(ctx, entry.Object); err == nil && entry.Mode == "120000" { // a symlink holds its target's path
				content, err = s.repo.Read(ctx, revision+":"+path.Join(path.Dir(file), string(content)))
			}
			overlay[filepath.Join(root, file)] = append([]byte{}, content...)
		}
	}
	return overlay, err
}

// checkApproval returns an error unless the feature, as it was opened, is what its lock says.
func (s *session) checkApproval(ctx context.Context) error {
	if s.lock == nil {
		return fault.At(s.feature.Path, 0, "the feature is not approved", "run `specvise approve "+suggest.ShellWord(s.path)+"`").WithKind(fault.Waiting)
	}
	if err := s.lock.Check(ctx, s.feature, s.config); err != nil {
		return err
	}
	_, err := s.lock.Plan(s.feature)
	return err
}

// trusted makes sure that a lock which came with a clone runs nothing until this user has agreed.
func (s *session) trusted(ask func(commands []string) (bool, error)) error {
	if s.lock.IsTrusted() {
		return nil
	}
	if ask != nil {
		if agreed, err := ask(s.lock.Commands); err != nil {
			return err
		} else if agreed {
			return s.lock.Trust(s.feature)
		}
	}
	return fault.At(approval.Path(s.feature.Layout), 0, "this lock was not approved on this machine. It allows these commands:",
		"read them, then pass --trust").With("  " + cmp.Or(strings.Join(s.lock.Commands, "\n  "), "(none)")).WithKind(fault.Waiting)
}

// pin reads the feature again, and returns an error if it has left its approval since the session began.
func (s *session) pin(ctx context.Context) error {
	if s.untouched(ctx) {
		return nil
	}
	now, err := s.readSource(ctx)
	if err != nil {
		return err
	}
	if now.lock == nil || !bytes.Equal(now.lock.Bytes(), s.lock.Bytes()) {
		return fault.At(approval.Path(s.feature.Layout), 0, "the approval changed during the run",
			"run `specvise run "+suggest.ShellWord(s.path)+"` again to go on under the new one").WithKind(fault.Waiting)
	}
	return s.lock.Check(ctx, now.feature, now.config)
}

// untouched compares bytes, which spares parsing a large plan twice for every task.
func (s *session) untouched(ctx context.Context) bool {
	var loader spec.Loader
	revision, err := s.currentRevision(ctx)
	layout, locateErr := loader.Locate(s.path)
	if err != nil || locateErr != nil || revision != "HEAD" || !slices.Equal(layout.Files, s.feature.Files) {
		return false
	}
	same := func(file string, want []byte) bool {
		got, err := readIfThere(file)
		return err == nil && bytes.Equal(got, want)
	}
	return same(approval.Path(layout), s.lockText) && same(s.config.Path(), s.config.Source) &&
		!slices.ContainsFunc(layout.Files, func(file string) bool { return !same(file, s.feature.Bytes(file)) })
}

// committed returns an error unless the feature's files and its lock are in the commit that a run builds on.
func (s *session) committed(ctx context.Context) error {
	paths, err := s.pinnedPaths()
	if err != nil || s.revision != "HEAD" {
		return err
	}
	changed, err := s.repo.Uncommitted(ctx, paths...)
	if err != nil || len(changed) == 0 {
		return err
	}
	return fault.New("a run builds on what is committed, and these files are not: "+strings.Join(changed, ", "),
		"commit them, then run the command again")
}
