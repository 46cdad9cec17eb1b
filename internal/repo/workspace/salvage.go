package workspace

import (
	"context"
	"os"
	"path/filepath"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/internal/text/secret"
)

// Salvage snapshots a workspace whose process has died. Base is the commit that it stood at.
func Salvage(ctx context.Context, repo *git.Repo, home, base string, secrets secret.Set) (Work, error) {
	index := filepath.Join(home, indexFile)
	_ = os.Remove(index + ".lock")
	w := Manage(repo, home, Policy{Secrets: secrets})
	if work, err := w.Collect(ctx, nil); err == nil {
		return work, nil
	}
	// The index may name objects that git has collected since, and a new one has them written again.
	_ = os.Remove(index)
	if _, err := w.root.view.Run(ctx, "read-tree", base); err != nil {
		return Work{}, err
	}
	return w.Collect(ctx, nil)
}
