package planner

import (
	"context"

	"example.com/specvise/internal/repo/git"
	"example.com/specvise/spec"
)

// ownTitles are the titles in a list that are just what the planner would write.
func ownTitles(f *spec.Feature) []string {
	var titles []string
	for _, t := range f.Tasks {
		if hasOwnTitle(f, t) {
			titles = append(titles, t.Title)
		}
	}
	return titles
}

func hasOwnTitle(f *spec.Feature, t *spec.Task) bool {
	parts := partsOf(f, t)
	return len(parts) > 0 && titleOf(parts) == t.Title
}

// generatedTitles tells the planner's titles from a person's. Once the spec has changed, that takes
// the spec as it was when the list was last committed.
func generatedTitles(ctx context.Context, f *spec.Feature) []string {
	titles := ownTitles(f)
	repo, err := git.Open(ctx, f.Dir())
	if err != nil {
		return titles
	}
	list, _ := repo.Relative(f.TaskList.Path)
	commit, _ := repo.Run(ctx, "log", "-1", "--format=%H", "--", list)
	then := f
	for _, doc := range f.Docs {
		path, _ := repo.Relative(doc.Path)
		if content, err := repo.Read(ctx, commit+":"+path); err == nil && commit != "" {
			then, _ = then.With(doc.Path, content)
		}
	}
	return append(titles, ownTitles(then)...)
}
