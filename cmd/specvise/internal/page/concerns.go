package page

import (
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
)

// concern is a list for a person. Its tail is folded away, so that it cannot bury the next list.
type concern struct {
	Title         string
	Shown, Folded []render.ConcernItem
}

func newConcerns(r *executor.Report) (concerns []concern) {
	const mostShown = 6
	for _, c := range render.Concerns(r) {
		shown := len(c.Items)
		if c.IsAside && shown > 2 {
			shown = 1
		} else if shown > mostShown {
			shown = mostShown - 1 // the line that unfolds the rest takes one place
		}
		concerns = append(concerns, concern{c.Title, c.Items[:shown], c.Items[shown:]})
	}
	return concerns
}
