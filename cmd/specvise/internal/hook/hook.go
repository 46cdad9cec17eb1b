// Package hook answers a coding agent's hook events with what lint finds in the spec or plan that it wrote.
package hook

import (
	"context"
	"encoding/json"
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
