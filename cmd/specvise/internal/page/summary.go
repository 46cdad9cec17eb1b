package page

import (
	"fmt"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
)

// summary is the figures at the top of the page.
type summary struct {
	Done          int
	Shares        []share
	FalsePassRate string // empty without a holdout
}

// share is the tasks with one badge, as a stretch of a bar.
type share struct {
	Badge    badge
	Tasks    int
	X, Width string
}

func newSummary(tasks taskList, holdout executor.Holdout) summary {
	var s summary
	counts := map[badge]int{}
	for _, t := range tasks.all {
		counts[t.Badge]++
		if t.Status == executor.Done {
			s.Done++
		}
	}
	before := 0
	for _, badge := range badges {
		if n := counts[badge]; n > 0 {
			s.Shares = append(s.Shares, share{badge, n, percent(before, len(tasks.all)), percent(n, len(tasks.all))})
			before += n
		}
	}
	if holdout.Checked > 0 {
		s.FalsePassRate = render.FalsePassRate(holdout)
	}
	return s
}

// percent is a length in a drawing that stretches with the page.
func percent(part, whole int) string {
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(max(whole, 1)))
}

// concern is a list for a person. Its tail is folded away, so that it cannot bury the next list.
type concern struct {
	Title         string
	Shown, Folded []concernItem
}

// concernItem is a line about a subject, and the task where more is said of it, if there is one.
type concernItem struct {
	Subject, Text string
	Task          *task
}

func newConcerns(r *executor.Report, tasks taskList) []concern {
	const mostShown = 6
	var concerns []concern
	for _, c := range render.Concerns(r) {
		var items []concernItem
		for _, item := range c.Items {
			items = append(items, concernItem{item.Subject, item.Text, tasks.byID[item.Task]})
		}
		shown := len(items)
		if c.IsAside && shown > 2 {
			shown = 1
		} else if shown > mostShown {
			shown = mostShown - 1 // the line that unfolds the rest takes one place
		}
		concerns = append(concerns, concern{c.Title, items[:shown], items[shown:]})
	}
	return concerns
}
