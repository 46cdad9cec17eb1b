package state

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/text/sentence"
)

const mostQuestions = 3

// Diagnose returns advice for the person and a warning for later briefs, once a task shows two signs of being beyond its agent or its spec.
func Diagnose(id string, h journal.History) (advice, warning string) {
	signs := signsOfTrouble(h)
	if len(signs) < 2 {
		return "", ""
	}
	cause := "the task is probably too large for one context: split it"
	if h.Questions > mostQuestions {
		cause = "the spec probably leaves too much open: run `specvise interview`"
	}
	warning = id + " went wrong more than once; check your work against every criterion"
	if len(h.Findings) > 0 {
		warning = id + " kept being refused: " + sentence.Shorten(firstLine(h.Findings[0]), 120)
	}
	return strings.Join(signs, " and ") + "; " + cause, warning
}

func signsOfTrouble(h journal.History) []string {
	var signs []string
	note := func(is bool, sign string) {
		if is {
			signs = distinct.Append(signs, sign)
		}
	}
	rounds, seen := map[string]int{}, map[string]bool{}
	note(h.Questions > mostQuestions, "more than 3 questions")
	for _, r := range h.Refusals {
		rounds[r.Stage]++
		note(strings.HasSuffix(r.Stage, "-review") && rounds[r.Stage] > 2, "more than 2 rounds of "+r.Stage)
		note(r.Result != nil && slices.ContainsFunc(r.Result.Criteria, func(c result.Criterion) bool { return c.Verdict == "missing" }), "a requirement found missing")
		for _, finding := range r.Findings {
			note(seen[firstLine(finding)], "the same finding twice")
			seen[firstLine(finding)] = true
		}
	}
	return signs
}
