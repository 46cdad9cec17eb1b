package rules_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A program that only checks text should not have to build what talks to agents.
func TestRulesNeedNoAgent(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	packages := strings.Fields(string(out))
	if err != nil || !slices.Contains(packages, "example.com/specvise/spec") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, name := range packages {
		if strings.Contains(name, "/acp-go-sdk") || name == "example.com/specvise/internal/agent" {
			t.Errorf("rules depends on %s", name)
		}
	}
}
