//go:build unix

package executor

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

func TestAcceptSaysWhenThePausedWorkIsGone(t *testing.T) {
	t.Parallel()
	dir := project(t, "- **R1** The folder shall hold a note.\n", "- [ ] **T1** Write a note\n  - Covers: R1\n")
	feature, opts := filepath.Join(dir, "f"), Options{Reviews: []string{}, AgentCommand: "echo hello >note", Pause: true}
	if _, err := Run(t.Context(), feature, opts); err != nil {
		t.Fatal(err)
	}
	testenv.Sh(t, dir, "git update-ref -d $(git for-each-ref --format='%(refname)' refs/specvise); git prune")

	if landed, err := Accept(t.Context(), feature, "T1"); landed || err == nil || !strings.Contains(err.Error(), "no longer in the repository") {
		t.Fatalf("landed: %t, error %v", landed, err)
	}
	opts.Pause = false
	if status, err := Run(t.Context(), feature, opts); err != nil || status.Count(Done) != 1 {
		t.Errorf("%+v, error %v", status, err)
	}
}
