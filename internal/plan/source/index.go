package source

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/repo/git"
)

// Index is what git has staged for the next commit.
type Index struct {
	// Overlay makes every Markdown file look as it is staged.
	Overlay Overlay
	Root    string
	// Changed are the files that the commit adds or changes, as absolute paths.
	Changed []string
}

// ReadIndex reads the index of the repository that holds a folder.
func ReadIndex(ctx context.Context, dir string) (*Index, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	// `git commit -a` and `git commit FILE` hand their hook an index of its own.
	if file := os.Getenv("GIT_INDEX_FILE"); file != "" {
		repo = repo.With("GIT_INDEX_FILE=" + absolute(file))
	}
	root := config.FindRoot(dir)
	overlay, err := indexOverlay(ctx, repo, root)
	if err != nil {
		return nil, err
	}
	names, err := repo.List(ctx, "diff", "--cached", "--name-only", "-z", "--no-renames", "--diff-filter=d")
	return &Index{Overlay: overlay, Root: root, Changed: each.Of(names, func(name string) string { return filepath.Join(root, name) })}, err
}

func indexOverlay(ctx context.Context, repo *git.Repo, root string) (Overlay, error) {
	entries, err := repo.List(ctx, "ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	overlay := Overlay{}
	for _, entry := range entries {
		const untracked = "?"
		tag, name, _ := strings.Cut(entry, " ")
		switch {
		case !IsMarkdown(name):
		case tag == untracked:
			overlay.Hide(filepath.Join(root, name))
		default:
			content, err := repo.Read(ctx, ":0:"+name)
			if err != nil {
				return nil, err
			}
			overlay.Put(filepath.Join(root, name), content)
		}
	}
	return overlay, nil
}

// IsMarkdown goes by a file's name.
func IsMarkdown(path string) bool {
	ext := filepath.Ext(path)
	return strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}
