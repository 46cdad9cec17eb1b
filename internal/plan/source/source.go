// Package source reads features from the disk, git's index, a commit or unsaved buffers. Each of the
// last three is an [Overlay] on the disk, so one loader reads them all.
package source

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// Bundle is a feature with its config and its lock.
type Bundle struct {
	Feature *spec.Feature
	Config  *config.Config
	Lock    *approval.Lock // nil before the first approval
	Record  []byte         // nil until work has been merged

	lockText []byte
}

// FromDisk reads the feature that a path names.
func FromDisk(feature string) (*Bundle, error) { return load(feature, nil, readIfThere) }

// FromCommit reads it as a revision has it. Key is the feature's path from the repository's root.
func FromCommit(ctx context.Context, repo *git.Repo, revision, feature, key string) (*Bundle, error) {
	overlay, err := commitOverlay(ctx, repo, revision, feature, key)
	if err != nil {
		return nil, err
	}
	return load(feature, overlay, func(file string) ([]byte, error) {
		rel, _ := repo.Relative(file)
		if blob, err := repo.Resolve(ctx, revision+":"+rel); err != nil || blob == "" {
			return nil, err
		}
		return repo.Read(ctx, revision+":"+rel)
	})
}

func load(feature string, overlay Overlay, read func(string) ([]byte, error)) (*Bundle, error) {
	b, loader := &Bundle{}, overlay.Loader()
	layout, err := loader.Locate(feature)
	if err != nil {
		return nil, err
	}
	if b.Feature, err = loader.Read(layout); err != nil {
		return nil, err
	}
	root := config.FindRoot(ExistingFolder(feature))
	settings, err := read(filepath.Join(root, config.FileName))
	if err != nil {
		return nil, err
	}
	if b.Config, err = config.Parse(root, settings); err != nil {
		return nil, err
	}
	if b.Record, err = read(approval.RecordPath(layout)); err != nil {
		return nil, err
	}
	if b.lockText, err = read(approval.Path(layout)); err != nil || b.lockText == nil {
		return b, err
	}
	if b.Lock, err = approval.Parse(layout, b.lockText); err == nil {
		b.Feature = b.Lock.Reading(b.Feature)
	}
	return b, err
}

// IsOnDisk reports whether the disk holds the same bytes, which spares parsing a large plan again.
func (b *Bundle) IsOnDisk(feature string) bool {
	var loader spec.Loader
	layout, err := loader.Locate(feature)
	if err != nil || !slices.Equal(layout.Files, b.Feature.Files) {
		return false
	}
	same := func(file string, want []byte) bool {
		got, err := readIfThere(file)
		return err == nil && bytes.Equal(got, want)
	}
	return same(approval.Path(layout), b.lockText) && same(b.Config.Path(), b.Config.Source) &&
		!slices.ContainsFunc(layout.Files, func(file string) bool { return !same(file, b.Feature.Bytes(file)) })
}

// ExistingFolder is the nearest folder on disk that holds a path.
func ExistingFolder(path string) string {
	dir := absolute(path)
	for dir != filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

func readIfThere(file string) ([]byte, error) {
	data, err := textfile.ReadBytes(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
