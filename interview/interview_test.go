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
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

func open(t *testing.T, path string) *Session {
	t.Helper()
	return openWithNotes(t, path, "")
}

// openWithNotes takes the notes as text.
func openWithNotes(t *testing.T, path, text string) *Session {
	t.Helper()
	file := ""
	if text != "" {
		dir := t.TempDir()
		testenv.Write(t, dir, "idea.md", text)
		file = filepath.Join(dir, "idea.md")
	}
	s, err := Open(path, file)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// give takes pairs of an id and an answer.
func give(t *testing.T, s *Session, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if err := s.Answer(pair[0], pair[1]); err != nil {
			t.Fatal(err)
		}
	}
}

func ids(s *Session) []string {
	var open []string
	for _, q := range s.Questions() {
		open = append(open, q.ID)
	}
	return open
}

func asked(t *testing.T, s *Session, id string) Question {
	t.Helper()
	i := slices.Index(ids(s), id)
	if i < 0 {
		t.Fatalf("%s is not among %v", id, ids(s))
	}
	return s.Questions()[i]
}

func wantInSpec(t *testing.T, s *Session, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(s.draft.feature.Spec.Text, text) {
			t.Errorf("no %q in:\n%s", text, s.draft.feature.Spec.Text)
		}
	}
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
	dir := t.TempDir()
	testenv.Write(t, dir, "spec.md", "---\nspecvise: 1\n---\n## Requirements\n- **R1** The server shall store an order.\n")
	d := open(t, dir).draft
	b, err := loadBank(config.Default())
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range b.Questions {
		for _, topic := range b.topicNames() {
			w := q.wordingFor([]string{topic})
			if topic != "ui" && w.Text == q.wordingFor([]string{"ui"}).Text {
				continue
			}
			d.topics.names = []string{topic}
			d.open = []question{d.ask(q)}
			for _, choice := range w.Answers {
				next, err := d.with(q.ID, choice)
				if err != nil || next.lensProblem(q.Lens) != "" || strings.Contains(next.feature.Spec.Text, "Decided:") {
					t.Errorf("%q is not taken as it is: %v", choice, err)
				}
			}
		}
	}
}

// TestNoAnswersSkipALens gives random answers, good and bad, with restarts and saves in between.
// Whenever the interview says that it is complete, the spec on disk must answer every lens.
func TestNoAnswersSkipALens(t *testing.T) {
	evasions := []string{
		"", "none", "n/a", "TBD", "Not applicable", "Not applicable: not needed", "Handle it gracefully", "Keep: no", "it depends",
		"<!-- Retry twice -->", "Whatever you think is best", "Retry if needed", "ok", "```", "no idea", "asdf asdf", "We'll figure it out later",
		"Not applicable: because I said so",
	}
	tricks := []string{"Retry twice\n## Out of scope", "Retry twice `", "Not applicable: this feature only prints a constant", "Give up after 5 s", "Defer: Ana"}
	starts := []string{
		"", "---\nspecvise: 1\n---\n# A\n## Concurrency\nTBD\n## Rollback\nNot applicable.\n",
		"# A\n<!-- specvise-ignore risk/*: hurry -->\n## Requirements\n- It must drop the fax column.\n",
		"# A\n### Requirement 1\n#### Acceptance Criteria\n1. WHEN asked THEN the system SHALL call the payment gateway\n",
	}
	completed := 0
	for seed := range uint64(12) {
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
			} else if !refused && q.Lens != otherLens && !q.Optional && slices.Contains(evasions, text) {
				t.Fatalf("seed %d: %s took %q", seed, q.ID, text)
			}
			if random.IntN(4) == 0 {
				save(t, s)
				s = open(t, dir)
			}
		}
		save(t, s)
		if s.IsComplete() {
			completed++
			checkLenses(t, fmt.Sprint("seed ", seed), dir)
		}
	}
	if completed < 9 {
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
			return s.Lens == lens && (strings.Count(s.Reason, " ") > 2 || len(s.Unchanged) > 0 || s.NotApplicable.IsZero() && f.Dialect != spec.Native && len(s.Body.Source()) > 20)
		})
		if !required && !reasoned {
			t.Errorf("%s: complete, but %s is unanswered in:\n%s", name, lens, f.Spec.Text)
		}
	}
	return f
}
