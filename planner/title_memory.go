package planner

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/atomicfile"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/userdirs"
	"example.com/specvise/internal/work"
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
// a memory: this machine's own, or the spec as it was when the list was last committed.
func generatedTitles(ctx context.Context, f *spec.Feature) []string {
	titles := slices.Concat(ownTitles(f), rememberedTitles(f))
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

func titlesPath(f *spec.Feature) string {
	abs, _ := filepath.Abs(f.Path)
	return filepath.Join(userdirs.Cache(), "titles", work.Hash(abs)+".json")
}

func rememberedTitles(f *spec.Feature) (titles []string) {
	if data, err := os.ReadFile(titlesPath(f)); err == nil {
		_ = json.Unmarshal(data, &titles)
	}
	return titles
}

// rememberTitles may fail unnoticed: the worst that follows is a title that is kept as a person's.
func rememberTitles(f *spec.Feature) {
	stillThere := slices.DeleteFunc(rememberedTitles(f), func(title string) bool {
		return !strings.Contains(f.TaskList.Text, title)
	})
	if data, err := json.Marshal(distinct.Append(ownTitles(f), stillThere...)); err == nil {
		_ = atomicfile.Save(titlesPath(f), data)
	}
}
