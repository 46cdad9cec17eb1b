// Package rules holds the lint rules. Each is one value with its reason, its examples and its
// check. Rules neither open files nor print: package lint does that.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// Severity is how much a finding matters.
type Severity string

// The severities. Off is for settings only.
const (
	Off     Severity = "off"
	Info    Severity = "info"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// AtLeast reports whether s matters as much as other, or more.
func (s Severity) AtLeast(other Severity) bool {
	order := []Severity{Off, Info, Warning, Error}
	return slices.Index(order, s) >= slices.Index(order, other)
}

// Rule is one check.
type Rule struct {
	ID       string
	Summary  string
	Why      string
	Hint     string // the decision to make; a finding may have a more specific one
	Severity Severity
	// Bad and Good are parts of a spec in our dialect that the rule reports and accepts.
	Bad, Good string

	run func(*pass)
}

// Finding is one thing that a rule reports.
type Finding struct {
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint"`

	Place spec.Place `json:"-"`
	// Fix repairs the finding without changing what the text means. Most findings have none.
	Fix []spec.Edit `json:"-"`
}

// All returns every rule, sorted by id.
func All() []Rule {
	all := slices.Concat(vagueRules, riskRules, planRules)
	slices.SortFunc(all, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// At returns a finding of the rule at a place.
func (r Rule) At(at spec.Place, message string) Finding {
	return Finding{
		Path: at.Doc.Path, Line: at.Line(), Column: at.Column(), Place: at,
		Rule: r.ID, Severity: r.Severity, Message: message, Hint: r.Hint,
	}
}

// Check runs every rule on a feature.
func Check(f *spec.Feature) []Finding {
	p := &pass{Feature: f, graph: f.Graph()}
	for _, p.rule = range All() {
		p.rule.run(p)
	}
	return p.findings
}

// pass is one feature on its way through the rules.
type pass struct {
	*spec.Feature
	graph    *spec.Graph
	rule     Rule
	findings []Finding
}

// reportf adds a finding, which the caller may refine until the next one.
func (p *pass) reportf(at spec.Place, format string, args ...any) *Finding {
	p.findings = append(p.findings, p.rule.At(at, fmt.Sprintf(format, args...)))
	return &p.findings[len(p.findings)-1]
}
