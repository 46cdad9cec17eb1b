package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

const longestTitle = 140

// titleOf names a task in the spec's own words. Lens answers that have joined it go unnamed.
func titleOf(parts []part) string {
	built := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.req.IsAnswer() || p.req.InPassage })
	if len(built) > 0 {
		parts = built
	}
	runs := byRequirement(parts)
	req := parts[0].req
	switch {
	case len(runs) == 1 && isWhole(parts):
		return requirementTitle(req)
	case len(runs) == 1:
		return pieceTitle(parts)
	case stageOf(req) == outcomes:
		return fmt.Sprintf("Show that %d success criteria hold, and close any gap", len(runs))
	}
	titles := each.Of(runs, titleOf)
	if req.IsAnswer() && utf8.RuneCountInString(strings.Join(titles, "; ")) > longestTitle {
		return lensesTitle(parts)
	}
	return listed(titles, longestTitle)
}

// listed joins as many titles as fit, and counts the rest.
func listed(titles []string, limit int) string {
	n := 1
	for n < len(titles) && utf8.RuneCountInString(strings.Join(titles[:n+1], "; ")) <= limit {
		n++
	}
	if n == len(titles) {
		return strings.Join(titles, "; ")
	}
	return fmt.Sprintf("%s (and %d more)", strings.Join(titles[:n], "; "), len(titles)-n)
}

// pieceTitle names some of a requirement's criteria, after the requirement if that is short.
func pieceTitle(parts []part) string {
	req := parts[0].req
	lead := requirementTitle(req) + ": "
	if utf8.RuneCountInString(lead) > longestTitle/2 {
		lead = ""
	}
	titles := each.Of(parts, func(p part) string {
		if scenario, ok := strings.CutPrefix(p.criterion.ID, req.ID+"/"); ok {
			return scenario
		}
		return sentence.Title(p.criterion.Text, longestTitle)
	})
	return lead + listed(titles, longestTitle-utf8.RuneCountInString(lead))
}

// lensesTitle names several lens answers by the headings that they stand under.
func lensesTitle(parts []part) string {
	var headings []string
	for _, p := range parts {
		headings = distinct.Append(headings, strings.ToLower(cmp.Or(p.req.Lens.Heading(), p.req.Section)))
	}
	return "Handle the cases of " + sentence.Shorten(strings.Join(coverIDs(parts), ", "), longestTitle/2) + " (" + strings.Join(headings, ", ") + ")"
}

func requirementTitle(req *spec.Requirement) string {
	title := sentence.Plain(req.Title)
	if i := strings.LastIndex(title, " ("); i >= 0 && strings.HasPrefix(strings.ToLower(title[i:]), " (priority") {
		title = title[:i]
	}
	title = sentence.Shorten(title, longestTitle)
	switch {
	case title == "" && req.Text == "":
		return "Requirement " + req.ID
	case title == "":
		return sentence.Title(req.Text, longestTitle)
	case req.Change == "removed":
		return "Remove: " + title
	case req.Change == "modified":
		return "Update: " + title
	case req.Kind == spec.Story:
		return "End to end: " + title
	}
	return title
}
