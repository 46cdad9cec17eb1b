package hook

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/userdirs"
	"example.com/specvise/lint"
)

// answerPlan sends a plan from Claude Code's plan mode back if it has findings, but never twice in a row.
// It allows nothing: whether a plan is accepted is the person's to say.
func answerPlan(ctx context.Context, e event) (string, error) {
	marker := filepath.Join(userdirs.Cache(), "plans-sent-back", fmt.Sprintf("%x", sha256.Sum256([]byte(e.Session))))
	_, err := os.Stat(marker)
	wasSentBack := err == nil
	if wasSentBack {
		_ = os.Remove(marker) // one that stays only lets later plans through
	}
	findings, err := lintPlan(ctx, e)
	switch {
	case findings == "":
		return "", err
	case wasSentBack:
		return `{"systemMessage":` + quote("specvise lint still finds this in the plan:\n"+findings) + `}`, nil
	}
	// Without the marker the next try would be sent back too, and so on for ever.
	if err := atomicfile.Save(marker, nil); err != nil {
		return "", err
	}
	message := "The person has not seen the plan yet. specvise lint found this in it:\n\n" + findings + "\n" + advice +
		" Then offer the plan again; it will not be sent back a second time."
	return `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny","message":` + quote(message) + `}}}`, nil
}

// lintPlan reads the plan as a file of the project, so that the project's config and files count.
func lintPlan(ctx context.Context, e event) (findings string, err error) {
	plan, file := []byte(e.ToolInput.Plan), e.ToolInput.PlanFile
	if len(plan) == 0 && file != "" {
		plan, err = textfile.ReadBytes(e.resolve(file))
	}
	if len(plan) == 0 {
		return "", err
	}
	standIn := filepath.Join(config.FindRoot(e.Dir), ".claude", "plans", "plan-mode.md")
	return describe(ctx, lint.Options{Paths: []string{standIn}, Content: plan}, func(string) string { return cmp.Or(file, "plan") })
}
