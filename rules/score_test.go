package rules_test

import (
	"path/filepath"
	"testing"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

func TestAPlanWithNoCriteriaIsScoredByItsTasks(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, "tasks.md", "- [ ] T001 Add the due date\n- [ ] T002 Keep loans for TBD days\n")
	f, err := spec.Load(filepath.Join(dir, "tasks.md"))
	if err != nil {
		t.Fatal(err)
	}
	checker, err := rules.NewChecker(rules.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if _, score := checker.Check(f); score.Concrete != 0.5 || score.Q == 0 {
		t.Errorf("got %+v, want half of it concrete", score)
	}
}
