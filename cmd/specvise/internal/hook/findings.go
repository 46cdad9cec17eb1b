package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

const advice = "Repair what the person has already decided. Where a finding needs a new decision, ask them; do not invent one. " +
	"If you think that a finding is wrong, leave it and tell them."

// mostBytes keeps an answer under the 10,000 characters at which Claude Code cuts it off.
const mostBytes = 8000

// describe lints, and lists as many errors and then warnings as fit, under the names that the agent knows their files by.
// Its error also says why any file could not be linted.
func describe(ctx context.Context, opts lint.Options, name func(path string) string) (string, error) {
	report, err := lint.Run(ctx, opts)
	if err != nil {
		return "", err
	}
	var findings []lint.Finding
	for _, severity := range []rules.Severity{rules.Error, rules.Warning} {
		findings = append(findings, slices.DeleteFunc(slices.Clone(report.Findings), func(f lint.Finding) bool { return f.Severity != severity })...)
	}
	var b strings.Builder
	for i, f := range findings {
		entry := fmt.Sprintf("%s:%d:%d: %s: %s [%s]\n  hint: %s\n", name(f.Path), f.Line, f.Column, f.Severity, f.Message, f.Rule, f.Hint)
		if b.Len()+len(entry) > mostBytes {
			fmt.Fprintf(&b, "and %d more, which `specvise lint` lists\n", len(findings)-i)
			break
		}
		b.WriteString(entry)
	}
	return b.String(), errors.Join(report.Refused...)
}
