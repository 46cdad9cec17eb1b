package attempt

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/spec"
)

// reviewOf is a review of R1, in a feature that also has the constraint C1 and the task T1.
func reviewOf(t *testing.T) brief.Review {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "f/spec.md", "---\nspecvise: 1\n---\n# F\n## Requirements\n- **R1** It shall add.\n## Constraints\n- **C1** The API stays.\n",
		"f/tasks.md", "- [ ] **T1** Add\n  - Covers: R1\n")
	f, err := spec.Load(filepath.Join(dir, "f"))
	if err != nil {
		t.Fatal(err)
	}
	return brief.Review{Feature: f, Criteria: []work.Criterion{{ID: "R1"}}}
}

// ruled checks a reply against a tree that holds only add.go, of three lines.
func ruled(t *testing.T, review brief.Review, text string) Ruling {
	t.Helper()
	var reply specReply
	if err := json.Unmarshal([]byte(text), &reply); err != nil {
		t.Fatal(err)
	}
	return reply.checked(review, func(file string) int { return map[string]int{"add.go": 3}[file] })
}

func TestWhichVerdictsCount(t *testing.T) {
	const met = `{"id":"R1","verdict":"met","evidence":["add.go:3"]}`
	const partial = `{"id":"R1","verdict":"partial","gap":"no carry"}`
	base := reviewOf(t)
	mayPassOver := func(r *brief.Review) { r.MayPassOver = true }
	settled := func(r *brief.Review) { r.Criteria, r.Settled = nil, r.Criteria }
	constrained := func(r *brief.Review) { r.Constraints = r.Feature.Constraints }
	for name, c := range map[string]struct {
		review        func(*brief.Review)
		said          string
		verdict       string // on R1
		void, finding string
	}{
		"the last line is cited":     {said: met, verdict: "met"},
		"the id is spelled loosely":  {said: `{"id":" r1","verdict":"met","evidence":["./add.go:1-2 the sum"]}`, verdict: "met"},
		"a line past the end":        {said: `{"id":"R1","verdict":"met","evidence":["add.go:4"]}`, void: "not a line that exists"},
		"a file that is not there":   {said: `{"id":"R1","verdict":"met","evidence":["sum.go:1"]}`, void: "not a line that exists"},
		"no line is cited":           {said: `{"id":"R1","verdict":"met"}`, void: "without a line"},
		"a gap needs no line":        {said: partial, verdict: "partial", finding: "R1 partial: no carry"},
		"the worse comes last":       {said: met + "," + partial, verdict: "partial", finding: "no carry"},
		"the worse comes first":      {said: partial + "," + met, verdict: "partial", finding: "no carry"},
		"no verdict":                 {void: "no verdict on R1"},
		"none where that is allowed": {review: mayPassOver},
		"a requirement as context":   {said: `{"id":"R1","verdict":"context"}`, void: "no verdict on R1"},
		"a gap that nobody asked of": {said: met + `,{"id":"R9","verdict":"missing"}`, verdict: "met"},
		"settled, and left out":      {review: settled},
		"settled, and broken since":  {review: settled, said: partial, verdict: "partial", finding: "no carry"},
		"a constraint is left out":   {review: constrained, said: met, verdict: "met", void: "no verdict on C1"},
		"a constraint is broken":     {review: constrained, said: met + `,{"id":"C1","verdict":"missing"}`, verdict: "met", finding: "C1 missing"},
	} {
		review := base
		if c.review != nil {
			c.review(&review)
		}
		r := ruled(t, review, `{"criteria":[`+c.said+`]}`)
		if result.Find(r.Criteria, "R1").Verdict != c.verdict || !says(r.Void, c.void) || !says(strings.Join(r.findings(), "\n"), c.finding) {
			t.Errorf("%s: %+v, findings %q", name, r, r.findings())
		}
	}
}

func TestWhatAllowsALostTest(t *testing.T) {
	review := reviewOf(t)
	review.MayPassOver, review.Changes = true, []brief.Change{{Test: "add_test.py::test_old", IsLost: true}}
	for said, want := range map[string]string{
		`{"test":"add_test.py::test_old","criterion":"R1"}`: "R1",
		`{"test":"test_old","criterion":"task T1"}`:         "task T1",
		`{"test":"test_old","criterion":"R9"}`:              "",
		`{"test":"test_old","criterion":"refactored"}`:      "refactored",
		`{"test":"test_old"}`:                               "",
		`{"test":"test_other","criterion":"R1"}`:            "",
	} {
		o := Outcome{Reached: result.Checkpoint{SpecReview: new(ruled(t, review, `{"changes":[`+said+`]}`).SpecReview)}}
		o = o.weighed(task{unit: &work.Unit{}}, gate.Verdict{Changes: []result.Change{{Test: review.Changes[0].Test, IsLost: true}}})
		if got, refusals := o.Result.Changes[0].Criterion, lostTests(o.Result.Changes); got != want || (len(refusals) == 0) != (want != "") {
			t.Errorf("%s: allowed by %q, refused with %q", said, got, refusals)
		}
	}
}

// says reports whether a text holds another, or both are empty.
func says(text, part string) bool {
	return strings.Contains(text, part) && (text == "") == (part == "")
}
