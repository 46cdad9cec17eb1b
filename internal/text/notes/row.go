package notes

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/suggest"
)

// Kind is the place of a row in a spec.
type Kind string

// The kinds.
const (
	Requirement Kind = "requirement"
	Criterion   Kind = "criterion" // of the requirement above it
	Constraint  Kind = "constraint"
	Protect     Kind = "protect" // a constraint whose paths no task may touch
	Check       Kind = "check"
	OutOfScope  Kind = "out-of-scope"
	Open        Kind = "open"
	Intent      Kind = "intent"
	Title       Kind = "title"
	Heading     Kind = "heading" // over the requirements that follow
	Note        Kind = "note"    // kept as it was written
	Drop        Kind = "drop"
)

// Kinds lists the kinds, the most used first.
func Kinds() []Kind {
	return []Kind{Requirement, Criterion, Constraint, Protect, Check, OutOfScope, Open, Intent, Title, Heading, Note, Drop}
}

// Row is one line of a sorting.
type Row struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
}

func (r Row) String() string { return string(r.Kind) + ": " + r.Text }

// ParseRow is the reverse of [Row.String].
func ParseRow(line string) (Row, error) {
	label, text, _ := strings.Cut(line, ":")
	row := Row{Kind(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(label)), " ", "-")), strings.TrimSpace(text)}
	if slices.Contains(Kinds(), row.Kind) && row.Text != "" {
		return row, nil
	}
	var names []string
	for _, kind := range Kinds() {
		names = append(names, string(kind))
	}
	return row, fmt.Errorf("%q is not of the form KIND: TEXT; %s", line, suggest.Choice(string(row.Kind), names))
}
