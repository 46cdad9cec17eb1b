package lint

import (
	"context"
	"path/filepath"
	"slices"

	"example.com/specvise/internal/plan/source"
)

// findStaged takes the files of the next commit, and makes every Markdown file look as the index has it.
func (f *finder) findStaged(ctx context.Context) error {
	index, err := source.ReadIndex(ctx, ".")
	if err != nil {
		return err
	}
	f.loader.Overlay = index.Overlay
	p, err := f.projectFor(index.Root)
	if err != nil {
		return err
	}
	here, _ := filepath.Abs(".")
	for _, file := range index.Changed {
		path, _ := filepath.Rel(here, file)
		if slices.ContainsFunc(f.opts.Paths, func(within string) bool { return isWithin(path, within) }) {
			f.consider(path, p)
		}
	}
	return nil
}

func isWithin(path, folder string) bool {
	path, _ = filepath.Abs(path)
	folder, _ = filepath.Abs(folder)
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}
