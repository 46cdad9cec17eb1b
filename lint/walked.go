package lint

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// isPutAway reports whether a file's folders say that nothing is to be built from it: it is kept for
// the record, or it is one of the rules and templates in a tool's own hidden folder.
func isPutAway(folders []string) bool {
	for i, folder := range folders {
		if slices.Contains([]string{"archive", "archived", "completed", "templates", "testdata"}, strings.Trim(folder, "_.")) {
			return true
		}
		isToolsOwn := i > 0 && strings.HasPrefix(folders[i-1], ".")
		if isToolsOwn && slices.Contains([]string{"settings", "rules", "commands", "skills", "extensions"}, folder) {
			return true
		}
	}
	return false
}

// hasSummary knows a GSD plan that was run. GSD ticks nothing, and writes 01-SUMMARY.md beside 01-PLAN.md.
func hasSummary(file string) bool {
	stem, isPlan := strings.CutSuffix(file, "-PLAN.md")
	return isPlan && exists(stem+"-SUMMARY.md")
}

// isBackground knows a lone file in a subfolder of a feature, such as research/stores.md.
func isBackground(layout spec.Layout) bool {
	if len(layout.Files) != 1 || strings.EqualFold(filepath.Base(layout.Files[0]), "spec.md") {
		return false
	}
	above := filepath.Join(filepath.Dir(layout.Files[0]), "..")
	return exists(filepath.Join(above, "tasks.md")) && exists(filepath.Join(above, "spec.md"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

var closedStatus = regexp.MustCompile(`(?im)^\W*status\W+(done|completed?|implemented|shipped|superseded|abandoned|cancell?ed|obsolete)\b[ *_]*($|[^\w ]|by |on )`)

// saysClosed reports whether another tool's plan opens by saying that it is over, whatever its boxes show.
func saysClosed(f *spec.Feature) bool {
	const opening = 600
	if len(f.Tasks) == 0 || f.TaskList.Dialect == spec.Native {
		return false
	}
	return closedStatus.MatchString(f.TaskList.Text[:min(f.Tasks[0].Whole.Start, opening)])
}

// isGuide knows the files from which coding agents take a project's standing instructions.
func isGuide(path string) bool {
	path = "/" + filepath.ToSlash(path)
	return slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md", "copilot-instructions.md"}, filepath.Base(path)) ||
		slices.ContainsFunc([]string{"/.claude/rules/", "/.cursor/rules/", "/.kiro/steering/", "/.github/instructions/"}, func(dir string) bool { return strings.Contains(path, dir) })
}
