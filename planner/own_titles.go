package planner

import (
	"context"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// hasOwnTitle reports whether a task's title is just what the planner would write.
func hasOwnTitle(f *spec.Feature, t *spec.Task) bool {
	parts := partsOf(f, t)
	return len(parts) > 0 && titleOf(parts) == t.Title
}

// asLastCommitted is the feature as it was when its list was last committed, or else as it is.
// Once the spec has changed, only that tells the planner's titles from a person's.
func asLastCommitted(ctx context.Context, f *spec.Feature) *spec.Feature {
	repo, err := git.Open(ctx, f.Dir())
	if err != nil {
		return f
	}
	list, _ := repo.Relative(f.TaskList.Path)
	commit, _ := repo.Run(ctx, "log", "-1", "--format=%H", "--", list)
	for _, doc := range f.Docs {
		path, _ := repo.Relative(doc.Path)
		if content, err := repo.Read(ctx, commit+":"+path); err == nil && commit != "" {
			f, _ = f.With(doc.Path, content)
		}
	}
	return f
}
