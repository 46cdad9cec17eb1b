package source

import (
	"context"
	"path"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// commitOverlay makes the Markdown files around the feature look as they do in a commit.
func commitOverlay(ctx context.Context, repo *git.Repo, revision, feature, key string) (Overlay, error) {
	overlay := Overlay{}
	var onDisk spec.Loader
	if layout, err := onDisk.Locate(feature); err == nil {
		for _, file := range layout.Files {
			overlay.Hide(file)
		}
	}
	scope := key
	if strings.HasSuffix(scope, ".md") {
		scope = path.Dir(path.Dir(scope)) // a plan's design may lie in a neighbouring folder
	}
	files, err := repo.Files(ctx, revision, scope)
	if err != nil {
		return nil, err
	}
	root, stem := config.FindRoot(ExistingFolder(feature)), strings.TrimSuffix(path.Base(key), ".md")
	stem = strings.TrimSuffix(strings.TrimSuffix(stem, "-implementation"), "-plan")
	for file, entry := range files {
		isNear := scope == key || strings.HasPrefix(path.Base(file), stem)
		if !isNear || !strings.HasSuffix(file, ".md") {
			continue
		}
		const symlink = "120000" // whose blob holds the path of its target
		content, err := repo.Read(ctx, entry.Object)
		if err == nil && entry.Mode == symlink {
			content, err = repo.Read(ctx, revision+":"+path.Join(path.Dir(file), string(content)))
		}
		if err != nil {
			return nil, err
		}
		overlay.Put(filepath.Join(root, file), content)
	}
	return overlay, nil
}
