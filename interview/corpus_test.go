package interview

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/spec"
)

// TestCorpusFeatures answers the lenses of one real feature per dialect.
func TestCorpusFeatures(t *testing.T) {
	for repo, feature := range map[string]string{
		"speckit/0mega__worldtides":                   "specs/001-support-heights-api",
		"kiro/gotalab__cc-sdd":                        ".kiro/specs/photo-albums-en",
		"openspec/Fission-AI__OpenSpec":               "openspec/changes/add-change-stacking-awareness",
		"openspec/156554395__claude-account-switcher": "openspec/changes/refactor-to-settings-file",
		"superpowers/obra__episodic-memory":           "docs/superpowers/plans/2026-05-12-codex-support.md",
		"freeform/jbonatakis__blackbird":              "specs/phase_2/EXECUTION_DISPATCH.md",
	} {
		t.Run(repo, func(t *testing.T) {
			root := t.TempDir()
			if err := os.CopyFS(root, os.DirFS(filepath.Join(corpus.Dir(t), repo))); err != nil {
				t.Fatal(err)
			}
			path := filepath.Join(root, feature)
			validated := strings.HasPrefix(repo, "openspec/Fission") && validateOpenSpec(t, root, feature)
			s := open(t, path)
			before, answers := s.saved, map[string]string{tasksID: "yes"}
			for _, q := range s.Questions() {
				if q.Lens != otherLens && !q.Optional {
					answers[q.ID] = q.Choices[len(q.Choices)-1]
				}
			}
			if refusals, err := s.AnswerAll(answers); err != nil || len(refusals) > 0 {
				t.Fatal(err, refusals)
			}
			changes := save(t, s)
			after := checkLenses(t, repo, path)
			checkOnlyAdded(t, before, after, changes)
			if got, want := len(after.Requirements), len(before.Requirements)+len(answers)-1; got != want {
				t.Errorf("%d requirements, want %d", got, want)
			}
			if got, want := len(after.Tasks), len(before.Tasks)+len(answers)-1; got != want && len(before.Tasks) > 0 {
				t.Errorf("%d tasks, want %d", got, want)
			}
			if validated {
				validateOpenSpec(t, root, feature)
			}
		})
	}
}

func checkOnlyAdded(t *testing.T, before, after *spec.Feature, shown []Change) {
	t.Helper()
	for i, doc := range before.Docs {
		diff := udiff.Unified(doc.Path, doc.Path, string(before.Bytes(doc.Path)), string(after.Bytes(doc.Path)))
		if diff != "" && !slices.ContainsFunc(shown, func(c Change) bool { return c.Diff == diff }) {
			t.Errorf("a change that was not shown:\n%s", diff)
		}
		rest := after.Docs[i].Text
		for line := range strings.SplitSeq(doc.Text, "\n") {
			var found bool
			_, rest, found = strings.Cut(rest, line)
			if !found {
				t.Fatalf("%s lost the line %q", doc.Path, line)
			}
		}
	}
	for _, req := range before.Requirements {
		if s, now := after.Statement(req.ID); s == nil || s.Text != req.Text || now.Kind != req.Kind {
			t.Errorf("%s is no longer read as it was", req.ID)
		}
	}
}

// validateOpenSpec runs OpenSpec's own validator, and reports whether it is installed.
func validateOpenSpec(t *testing.T, root, change string) bool {
	t.Helper()
	if testenv.NPMBin() == "" {
		t.Log("SPECVISE_NPM_BIN is not set, so openspec validate is not run")
		return false
	}
	cmd := exec.CommandContext(t.Context(), testenv.Node, filepath.Join(testenv.NPMBin(), "openspec"), "validate", filepath.Base(change), "--strict")
	cmd.Dir, cmd.Env = root, append(os.Environ(), "OPENSPEC_TELEMETRY=0", "DO_NOT_TRACK=1", "CI=true")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("openspec validate: %v\n%s", err, out)
	}
	return true
}
