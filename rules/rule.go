// Package rules holds the lint rules. Each is one value with its reason, its examples and its
// check. Rules neither open files nor print: package lint does that.
//
// [All] and [Find] describe the rules, and a [Checker] runs them on a feature. It knows nothing of
// the config, suppressions or the baseline.
package rules

import (
	"slices"
	"strings"
	"sync"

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
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
	Why      string   `json:"why"`
	Hint     string   `json:"hint"` // the decision to make; a finding may have a more specific one
	// Bad and Good are parts of a spec in our dialect that the rule reports and accepts.
	Bad  string `json:"bad"`
	Good string `json:"good"`

	folds bool        // many warnings of it in one feature have one cause, as a rule
	run   func(*pass) // nil for the rules about suppressions, which package lint applies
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
	// ID is set on a review's finding, and stays the same for as long as the text that it quotes does.
	ID string `json:"id,omitempty"`

	Place spec.Place `json:"-"`
	// Fix repairs the finding without changing what the text means. Most findings have none.
	Fix []spec.Edit `json:"-"`
	// Minor marks a note about words that are plainly vague, but seldom worth rewording.
	Minor bool `json:"-"`
}

// All returns every rule, sorted by id.
func All() []Rule { return slices.Clone(all()) }

var all = sync.OnceValue(func() []Rule {
	list := slices.Concat(vagueRules, riskRules, specRules, planRules, reviewRules)
	slices.SortFunc(list, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return list
})

// At returns a finding of the rule at a place.
func (r Rule) At(at spec.Place, message string) Finding {
	return Finding{
		Path: at.Doc.Path, Line: at.Line(), Column: at.Column(), Place: at,
		Rule: r.ID, Severity: r.Severity, Message: message, Hint: r.Hint,
	}
}

// IsRetired reports whether an id is that of a rule which an earlier release had. Stored configs and suppressions may name it.
func IsRetired(id string) bool {
	return slices.Contains([]string{"plan/made-later", "plan/ends-red", "plan/parallel-claim", "spec/drift"}, id)
}

// Find returns the rule with an id.
func Find(id string) (Rule, bool) {
	if i := slices.IndexFunc(all(), func(r Rule) bool { return r.ID == id }); i >= 0 {
		return all()[i], true
	}
	return Rule{}, false
}
