// Package page draws a report as one HTML file that runs no script and loads nothing.
package page

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
	"example.com/specvise/internal/each"
)

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	styles string
)

// view is what the template is given.
type view struct {
	*executor.Report
	Styles     template.CSS
	StylesHash string
	Concerns   []concern
	Tasks      []*task
	Context    contextBars
	HasFewRuns bool
}

// Report returns the page.
func Report(r *executor.Report) (string, error) {
	tasks, byID := newTasks(r), map[string]*task{}
	for _, t := range tasks {
		byID[t.ID] = t
	}
	t, err := template.New("report").Funcs(template.FuncMap{
		"built": render.Built, "count": render.Count, "headline": render.Headline, "metric": render.MetricValue,
		"remedies": render.Remedies, "thousands": render.Thousands, "totals": render.Totals,
		"legend":        func() string { return render.MetricLegend },
		"falsePassRate": render.FalsePassRate, "join": strings.Join, "spans": spans, "used": used,
		"task": func(id string) *task { return byID[id] },
	}).Parse(markup)
	if err != nil {
		return "", err
	}
	// Browsers hash a style sheet with its line endings normalised.
	css := strings.ReplaceAll(styles, "\r\n", "\n")
	hash := sha256.Sum256([]byte(css))
	var b strings.Builder
	err = t.Execute(&b, view{
		Report: r, Styles: template.CSS(css), StylesHash: base64.StdEncoding.EncodeToString(hash[:]),
		Concerns: newConcerns(r), Tasks: tasks, Context: newContextBars(r), HasFewRuns: len(r.Audit.Runs) <= few,
	})
	return render.Safe(b.String()), err
}

// span is plain text, and the code or the bold words that follow it.
type span struct{ Text, Code, Bold string }

// markedUp is all the Markdown that the page heeds. Only words can be bold, so that api/** and docs/** stay globs.
var markedUp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)(.*?)(?:`([^`\\n]+)`|" + `\*\*(\pL[\pL\d :]*)\*\*|\z)`)
})

func spans(text string) []span {
	return each.Of(markedUp().FindAllStringSubmatch(text, -1), func(m []string) span { return span{m[1], m[2], m[3]} })
}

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

// contextBars are each task's fullest attempt. All share one scale, in tokens.
type contextBars struct {
	Runs  []executor.AgentRun
	Scale int
}

// used is the measured peak, or the estimate where the agent reported none.
func used(run executor.AgentRun) int { return cmp.Or(run.Peak, run.Estimate) }

func newContextBars(r *executor.Report) (bars contextBars) {
	fullest := map[string]executor.AgentRun{}
	for _, run := range r.Audit.Runs {
		if used(run) >= used(fullest[run.Task]) {
			fullest[run.Task] = run
		}
		bars.Scale = max(bars.Scale, run.Budget, run.Peak, run.Estimate)
	}
	for _, t := range r.Tasks {
		if run, ran := fullest[t.ID]; ran {
			bars.Runs = append(bars.Runs, run)
		}
	}
	return bars
}
