package lint

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/git"
)

// findStaged takes the files of the next commit, and makes every Markdown file look as the index has it.
func (f *finder) findStaged(ctx context.Context) error {
	repo, err := git.Open(ctx, ".")
	if err != nil {
		return err
	}
	// `git commit -a` and `git commit FILE` hand their hook an index of its own.
	if index := os.Getenv("GIT_INDEX_FILE"); index != "" {
		abs, _ := filepath.Abs(index)
		repo = repo.With("GIT_INDEX_FILE=" + abs)
	}
	root := config.FindRoot(".")
	if f.loader.Overlay, err = indexOverlay(ctx, repo, root); err != nil {
		return err
	}
	p, err := f.projectFor(root)
	if err != nil {
		return err
	}
	staged, err := repo.List(ctx, "diff", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=d")
	here, _ := filepath.Abs(".")
	for _, name := range staged {
		path, _ := filepath.Rel(here, filepath.Join(root, name))
		if slices.ContainsFunc(f.opts.Paths, func(within string) bool { return isWithin(path, within) }) {
			f.consider(path, p)
		}
	}
	return err
}

func isWithin(path, folder string) bool {
	path, _ = filepath.Abs(path)
	folder, _ = filepath.Abs(folder)
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

func indexOverlay(ctx context.Context, repo *git.Repo, root string) (map[string][]byte, error) {
	overlay := map[string][]byte{}
	entries, err := repo.List(ctx, "ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
	for _, entry := range entries {
		tag, name, _ := strings.Cut(entry, " ")
		if !isMarkdown(name) || err != nil {
			continue
		}
		var content []byte
		if untracked := tag == "?"; !untracked {
			content, err = repo.Read(ctx, ":0:"+name)
			content = append([]byte{}, content...)
		}
		overlay[filepath.Join(root, name)] = content
	}
	return overlay, err
}
