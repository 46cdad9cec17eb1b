package brief

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/repo/git"
)

// Guides is the context that every task gets.
type Guides struct{ Project, Architecture string }

// ReadGuides reads them as the user committed them, so that no agent can write later briefs.
func ReadGuides(ctx context.Context, repo *git.Repo, revision string) Guides {
	return Guides{
		firstGuide(ctx, repo, revision, "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".specify/memory/constitution.md", "openspec/project.md", ".kiro/steering/tech.md", "CONTRIBUTING.md"),
		firstGuide(ctx, repo, revision, "ARCHITECTURE.md", "docs/architecture.md", "docs/ARCHITECTURE.md", ".kiro/steering/structure.md"),
	}
}

func firstGuide(ctx context.Context, repo *git.Repo, revision string, names ...string) string {
	const symlink = "120000"
	files, _ := repo.Files(ctx, revision, names...)
	for _, name := range names {
		if !files[name].Exists() || files[name].Mode == symlink {
			continue
		}
		content, _ := repo.Read(ctx, files[name].Object) // one that cannot be read counts as empty
		if text := opening(name, string(content)); strings.TrimSpace(text) != "" {
			return text
		}
	}
	return ""
}

// unseen matches front matter and comments, which a reader of the page is not shown.
var unseen = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?sm)\A\x{feff}?---\r?\n.*?^---\r?$|^[ \t]*<!--.*?-->\s*?\n*|<!--[^\n]*?-->[ \t]*\r?$`)
})

func opening(name, content string) string {
	const mostTokens = 500
	var text strings.Builder
	for line := range strings.Lines(strings.TrimSpace(unseen().ReplaceAllString(content, "")) + "\n") {
		if budget.Tokens(text.String()+line) > mostTokens {
			return text.String() + "(The rest is in " + name + ".)"
		}
		text.WriteString(line)
	}
	return text.String()
}
