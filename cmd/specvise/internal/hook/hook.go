// Package hook answers a coding agent's hook events with what lint finds in the spec or plan that it wrote.
package hook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/source"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

// answers word findings as each agent expects them after one of its tools has written a file.
var answers = map[string]func(findings string) string{
	"claude": contextFor("PostToolUse"),
	"codex":  contextFor("PostToolUse"),
	"gemini": contextFor("AfterTool"),
	"cursor": func(findings string) string { return `{"additional_context":` + quote(findings) + `}` },
	"copilot": func(findings string) string { // its CLI reads the one key, and VS Code the other
		return `{"additionalContext":` + quote(findings) + `,` + contextFor("PostToolUse")(findings)[1:]
	},
	"kiro":     plainText,
	"opencode": plainText,
}

func contextFor(event string) func(string) string {
	return func(findings string) string {
		return `{"hookSpecificOutput":{"hookEventName":` + quote(event) + `,"additionalContext":` + quote(findings) + `}}`
	}
}

func plainText(findings string) string { return findings }

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

// Agents names those whose events are understood.
func Agents() []string { return slices.Sorted(maps.Keys(answers)) }

// Answer reads one event and returns what to print, which is "" when there is nothing to say.
func Answer(ctx context.Context, agent string, input io.Reader) (string, error) {
	answer, ok := answers[agent]
	if !ok {
		return "", fault.New("there is no hook for "+quote(agent), suggest.Choice(agent, Agents()))
	}
	e, err := readEvent(input)
	switch {
	case err != nil:
		return "", err
	case e.ToolName == "ExitPlanMode" && e.Name == "PermissionRequest":
		return answerPlan(ctx, e)
	case strings.Contains(strings.ToLower(e.ToolName), "read"): // VS Code ignores a hook's matcher
		return "", nil
	case e.PermissionMode == "plan": // the draft lies outside the project, and is linted when it is offered
		return "", nil
	}
	findings, err := lintWritten(ctx, e)
	if findings == "" {
		return "", err
	}
	return answer("specvise lint found this in what you just wrote:\n\n" + findings + "\n" + advice), nil
}

// lintWritten describes the findings in those written files that a walk of the project would lint.
func lintWritten(ctx context.Context, e event) (string, error) {
	files := slices.DeleteFunc(e.written(), func(file string) bool {
		info, err := os.Stat(file)
		return !source.IsMarkdown(file) || err != nil || info.IsDir()
	})
	if len(files) == 0 {
		return "", nil
	}
	project := config.Config{Root: config.FindRoot(e.Dir)}
	return describe(ctx, lint.Options{Paths: files, ForceExclude: true}, project.Relative)
}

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
