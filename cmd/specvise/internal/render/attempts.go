package render

import (
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/specvise/cmd/specvise/internal/setup"
	"example.com/specvise/executor"
)

// Attempts prints a line per attempt, and with logs all that was recorded of it.
func (p *Printer) Attempts(attempts []executor.Attempt, withLogs bool) {
	if len(attempts) == 0 {
		p.Linef("There are no attempts yet.")
	}
	for _, a := range attempts {
		p.write(p.paint(bold, fmt.Sprintf("%s, attempt %d: %s", a.Task, a.Number, a.Outcome)), p.paint(dim, "  "+a.Started.Local().Format(time.DateTime)), "\n")
		for _, finding := range a.Findings {
			if !withLogs {
				finding, _, _ = strings.Cut(finding, "\n")
			}
			p.write("  ", Safe(indent(finding, "  ")), "\n")
		}
		for _, log := range a.Logs {
			if !withLogs {
				break
			}
			if content, err := os.ReadFile(log.Path); err == nil {
				p.write("\n", p.paint(cyan, "── "+log.Name), "\n", Safe(strings.TrimRight(string(content), "\n")), "\n\n")
			}
		}
	}
}

// Estimate prints every brief of a dry run, and what they come to.
func (p *Printer) Estimate(e *executor.Estimate) {
	for _, b := range e.Briefs {
		p.write(p.paint(cyan, fmt.Sprintf("── %s: about %s of %s tokens", b.Task, Thousands(b.Tokens), Thousands(b.Budget))), "\n")
		if b.TooLarge != "" {
			p.write(p.paint(red, "It would not be dispatched: "+b.TooLarge), "\n")
		}
		p.write(Safe(b.Text))
	}
	p.Linef("%s: %s and about %s tokens if each passes first time.", Count(len(e.Briefs), "task"), Count(e.Calls, "agent call"), Thousands(e.Tokens))
}

// Checks prints what the doctor found.
func (p *Printer) Checks(checks []setup.Check) {
	styles := map[string]style{setup.OK: green, setup.Warning: yellow, setup.Problem: red}
	const margin = 19
	for _, c := range checks {
		p.write(p.paint(styles[c.Status], fmt.Sprintf("%-8s", c.Status)), p.paint(bold, fmt.Sprintf("%-11s", c.Name)), Safe(p.wrap(c.Detail, margin)), "\n")
		if c.Hint != "" {
			p.write(strings.Repeat(" ", margin), p.paint(dim, p.wrap(c.Hint, margin)), "\n")
		}
	}
}
