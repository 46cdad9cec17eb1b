package executor

import (
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/work"
)

// signals lists the signs that a task is beyond its agent or its spec.
func signals(h journal.Task) []string {
	var found []string
	rounds, seen := map[string]int{}, map[string]bool{}
	note := func(is bool, signal string) {
		if is && !slices.Contains(found, signal) {
			found = append(found, signal)
		}
	}
	note(h.Questions > 3, "more than 3 questions")
	for _, e := range h.Refusals {
		rounds[e.Stage]++
		note(strings.HasSuffix(e.Stage, "-review") && rounds[e.Stage] > 2, "more than 2 rounds of "+e.Stage)
		note(e.Result != nil && slices.ContainsFunc(e.Result.Criteria, func(c journal.Criterion) bool { return c.Verdict == "missing" }), "a requirement found missing")
		for _, finding := range e.Findings {
			note(seen[firstLine(finding)], "the same finding twice")
			seen[firstLine(finding)] = true
		}
	}
	return found
}

// diagnose warns later briefs once a task shows two signals.
func (r *run) diagnose(u *work.Unit) error {
	h := r.history(u)
	found := signals(h)
	if len(found) < 2 || slices.ContainsFunc(r.journal.Totals().Warnings, func(w string) bool { return strings.HasPrefix(w, u.ID+" ") }) {
		return nil
	}
	cause := "the task is probably too large for one context: split it"
	if h.Questions > 3 {
		cause = "the spec probably leaves too much open: run `specvise interview`"
	}
	r.reportf(u.ID, StepWarning, "%s; %s", strings.Join(found, " and "), cause)
	text := u.ID + " went wrong more than once; check your work against every criterion"
	if len(h.Findings) > 0 {
		text = u.ID + " kept being refused: " + sentence.Shorten(firstLine(h.Findings[0]), 120)
	}
	return r.journal.Append(journal.Event{Type: journal.Warned, Text: text})
}
