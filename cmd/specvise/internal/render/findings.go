package render

import (
	"fmt"
	"strings"

	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

var severityStyles = map[rules.Severity]style{rules.Error: red, rules.Warning: yellow, rules.Info: cyan}

// Findings prints findings for a person.
func (p *Printer) Findings(findings []rules.Finding) {
	for _, f := range findings {
		p.write(p.paint(bold, fmt.Sprintf("%s:%d:%d:", f.Path, f.Line, f.Column)), " ", p.paint(severityStyles[f.Severity], string(f.Severity)+":"),
			" ", Safe(f.Message), " ", p.paint(dim, "["+f.Rule+"]"), "\n  ", p.paint(cyan, "hint:"), " ", Safe(f.Hint), "\n")
	}
}

// FindingsJSON prints findings for a program.
func (p *Printer) FindingsJSON(findings []rules.Finding) error {
	return p.JSON(struct {
		Findings []rules.Finding `json:"findings"`
	}{orEmpty(findings)})
}

// LintSummary prints the counts.
func (p *Printer) LintSummary(report *lint.Report) {
	counts := map[rules.Severity]int{}
	for _, f := range report.Findings {
		counts[f.Severity]++
	}
	parts := []string{Count(counts[rules.Error], "error"), Count(counts[rules.Warning], "warning")}
	if len(report.Findings) == 0 {
		parts = []string{"No findings"}
	}
	p.Linef("%s in %s.", strings.Join(parts, ", "), Count(report.Files, "file"))
}
