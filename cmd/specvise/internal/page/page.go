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
	Summary    summary
	Concerns   []concern
	Tasks      []*task
	Matrix     []matrixRow
	Graphs     []graph
	Context    []contextBar
	HasFewRuns bool
}

// Report returns the page.
func Report(r *executor.Report) (string, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"built": render.Built, "count": render.Count, "headline": render.Headline, "metric": render.MetricValue,
		"remedies": render.Remedies, "thousands": render.Thousands, "totals": render.Totals,
		"metricLegend": func() string { return render.MetricLegend },
		"join":         strings.Join, "spans": spans, "proof": proofOf,
	}).Parse(markup)
	if err != nil {
		return "", err
	}
	// Browsers hash a style sheet with its line endings normalised.
	css := strings.ReplaceAll(styles, "\r\n", "\n")
	hash, tasks := sha256.Sum256([]byte(css)), newTasks(r)
	var b strings.Builder
	err = t.Execute(&b, view{
		Report: r, Styles: template.CSS(css), StylesHash: base64.StdEncoding.EncodeToString(hash[:]),
		Summary: newSummary(tasks, r.Holdout), Concerns: newConcerns(r, tasks), Tasks: tasks.all,
		Matrix: newMatrix(r.Coverage, tasks), Graphs: newGraphs(tasks), Context: newContextBars(r.Audit.Runs, tasks),
		HasFewRuns: len(r.Audit.Runs) <= few,
	})
	return render.Safe(b.String()), err
}
