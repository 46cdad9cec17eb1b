// Package page draws a report as one HTML file that runs no script and loads nothing.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/executor"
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
