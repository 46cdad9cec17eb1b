package planner

import (
	"fmt"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

// titleOf says what to do, in the words of the requirements.
func titleOf(parts []part) string {
	runs := byRequirement(parts)
	first := runs[0]
	req := first[0].req
	switch {
	case len(runs) > 1 && stageOf(req) == outcomes:
		return fmt.Sprintf("Show that %d success criteria hold, and close any gap", len(runs))
	case len(runs) == 2:
		return sentence.Shorten(titleOf(first), longestTitle/2+10) + ", and " + sentence.Shorten(sentence.LowerFirst(titleOf(runs[1])), longestTitle/2+10)
	case len(runs) > 2:
		return fmt.Sprintf("%s (and %d more requirements)", titleOf(first), len(runs)-1)
	case isWhole(first):
		return sentence.Shorten(requirementTitle(req), longestTitle)
	}
	var names []string
	for _, p := range first {
		if name, isScenario := strings.CutPrefix(p.criterion.ID, req.ID+"/"); isScenario {
			names = append(names, name)
		}
	}
	if len(names) > 0 {
		return sentence.Shorten(requirementTitle(req)+": "+strings.Join(names, "; "), longestTitle)
	}
	if len(first) == 1 {
		return sentence.Shorten(sentence.Imperative(first[0].criterion.Text), longestTitle)
	}
	return fmt.Sprintf("%s (%s to %s)", sentence.Shorten(requirementTitle(req), longestTitle-15), first[0].criterion.ID, first[len(first)-1].criterion.ID)
}

const longestTitle = 140

func requirementTitle(req *spec.Requirement) string {
	title := sentence.Plain(req.Title)
	if i := strings.LastIndex(title, " ("); i >= 0 && strings.HasPrefix(strings.ToLower(title[i:]), " (priority") {
		title = title[:i]
	}
	switch {
	case req.Change == "removed":
		return "Remove " + title
	case req.Change == "modified":
		return "Update " + title
	case title == "":
		return sentence.Imperative(req.Text)
	case req.Kind == spec.Story:
		return "Make this story work end to end: " + title
	}
	return "Implement " + title
}
