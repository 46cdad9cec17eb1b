package interview

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/yamlfile"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func open(t *testing.T, path string) *Session {
	t.Helper()
	s, err := Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func save(t *testing.T, s *Session) []Change {
	t.Helper()
	changes, err := s.Changes()
	if err == nil {
		err = s.Save(changes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func TestEverySuggestionIsAccepted(t *testing.T) {
	var checked bank
	if err := yamlfile.Decode("bank.yaml", builtInBank, "questions", &checked); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	testenv.Write(t, dir, "spec.md", "---\nspecvise: 1\n---\n## Requirements\n- **R1** The server shall store an order.\n")
	d := open(t, dir).draft
	b, err := loadBank(config.Default())
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range b.Questions {
		d.open = []question{d.ask(q, subject{thing: "order"}, "")}
		for _, choice := range d.open[0].Choices {
			if _, err := d.with(answer{q.ID, choice}); err != nil {
				t.Errorf("%q: %v", choice, err)
			}
		}
	}
}

// TestNoAnswersSkipALens gives random answers, good and bad, with restarts and saves in between.
// Whenever the interview says that it is complete, the spec on disk must answer every lens.
func TestNoAnswersSkipALens(t *testing.T) {
	evasions := []string{
		"", "none", "n/a", "TBD", "Not applicable", "Not applicable: not needed", "Handle it gracefully", "Keep: no", "it depends",
		"<!-- Retry twice -->", "Whatever you think is best", "Retry if needed", "ok", "```",
	}
	tricks := []string{"Retry twice\n## Out of scope", "Retry twice `", "Not applicable: this feature only prints a constant", "Give up after 5 s"}
	starts := []string{
		"", "---\nspecvise: 1\n---\n# A\n## Concurrency\nTBD\n## Rollback\nNot applicable.\n",
		"# A\n<!-- specvise-ignore risk/*: hurry -->\n## Requirements\n- It must drop the fax column.\n",
		"# A\n### Requirement 1\n#### Acceptance Criteria\n1. WHEN asked THEN the system SHALL call the payment gateway\n",
	}
	completed := 0
	for seed := range uint64(32) {
		random, dir := rand.New(rand.NewPCG(seed, 1)), filepath.Join(t.TempDir(), "a")
		if start := starts[seed%4]; start != "" {
			testenv.Write(t, dir, "spec.md", start, ".specvise.yaml", "lint: {rules: {risk/*: off}}\n")
		}
		s := open(t, dir)
		for step := 0; step < 200 && !s.IsComplete(); step++ {
			questions := s.Questions()
			q, pool := questions[random.IntN(len(questions))], [][]string{evasions, tricks}[random.IntN(2)]
			text := pool[random.IntN(len(pool))]
			err := s.Answer(q.ID, text)
			if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
				t.Fatal(err)
			} else if !refused && q.Lens != otherLens && slices.Contains(evasions, text) {
				t.Fatalf("seed %d: %s took %q", seed, q.ID, text)
			}
			if random.IntN(8) == 0 {
				save(t, s)
				s = open(t, dir)
			}
		}
		if save(t, s); s.IsComplete() {
			completed++
			checkLenses(t, fmt.Sprint("seed ", seed), dir)
		}
	}
	if completed < 24 {
		t.Errorf("only %d interviews were completed, which proves too little", completed)
	}
}

func checkLenses(t *testing.T, name, path string) *spec.Feature {
	t.Helper()
	f, err := spec.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, lens := range spec.Lenses() {
		required := slices.ContainsFunc(f.Requirements, func(r *spec.Requirement) bool { return r.Lens == lens })
		reasoned := slices.ContainsFunc(f.Lenses, func(s *spec.LensSection) bool {
			return s.Lens == lens && (strings.Count(s.Reason, " ") > 2 || s.NotApplicable.IsZero() && f.Dialect != spec.Native && len(s.Body.Source()) > 20)
		})
		if !required && !reasoned {
			t.Errorf("%s: complete, but %s is unanswered in:\n%s", name, lens, f.Spec.Text)
		}
	}
	return f
}
