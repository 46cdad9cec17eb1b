package planner_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv/corpus"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func TestEveryCorpusSpecPlans(t *testing.T) {
	seen := map[string]bool{}
	for _, path := range corpus.Markdown(t) {
		f, err := spec.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if seen[f.Path] || len(f.Demands()) == 0 {
			continue
		}
		seen[f.Path] = true
		for _, g := range []string{"fine", "medium", "coarse"} {
			p, err := planner.Plan(t.Context(), f, planner.Options{Granularity: g})
			if err != nil {
				t.Fatal(err)
			}
			checkSound(t, p.Feature, "plan/too-large")
		}
	}
	t.Logf("%d features", len(seen))
}

func TestFailingTestsStayWithTheirImplementation(t *testing.T) {
	f, err := spec.Load(filepath.Join(corpus.Dir(t), "speckit/rshade__finfocus-plugin-aws-public/specs/010-eks-cost-estimation"))
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range []string{"fine", "medium", "coarse"} {
		review, err := planner.NewReview(t.Context(), f, planner.ReviewOptions{Granularity: g})
		if err != nil {
			t.Fatal(err)
		}
		unitOf := func(id string) int {
			return slices.IndexFunc(review.Units, func(u planner.Unit) bool { return slices.Contains(u.Tasks, f.Task(id)) })
		}
		if unitOf("T007") != unitOf("T009") || unitOf("T007") != unitOf("T012") || unitOf("T007") == unitOf("T006") {
			t.Errorf("%s: the tests are in unit %d, and their implementation in %d", g, unitOf("T007"), unitOf("T012"))
		}
	}
}

// jsonTask counts the tasks and dependencies of either kind of plan.
type jsonTask struct {
	Master                       *jsonTask
	Items                        map[string]jsonTask
	Tasks, Subtasks              []jsonTask
	Dependencies, Deps           []json.RawMessage
	Title, Details, TestStrategy string
}

func (j jsonTask) flat() []jsonTask {
	var all []jsonTask
	if j.Master != nil {
		return j.Master.flat()
	}
	for _, item := range j.Items {
		all = append(all, item)
	}
	for _, child := range slices.Concat(j.Tasks, j.Subtasks) {
		all = append(append(all, child), child.flat()...)
	}
	return all
}

func TestCorpusPlansImportWhole(t *testing.T) {
	masters, _ := filepath.Glob(filepath.Join(corpus.Dir(t), "taskmaster/*/.taskmaster/tasks/tasks.json"))
	blackbirds, _ := filepath.Glob(filepath.Join(corpus.Dir(t), "blackbird/*/blackbird.plan.json"))
	paths := slices.Concat(masters, blackbirds)
	if len(paths) != 4 {
		t.Fatalf("found %d plans", len(paths))
	}
	for _, path := range paths {
		var source jsonTask
		data, _ := os.ReadFile(path)
		p, err := planner.Import(planner.Empty(t.TempDir()), path, planner.Options{})
		if err != nil || json.Unmarshal(data, &source) != nil {
			t.Fatal(path, err)
		}
		want, got := 0, 0
		for _, task := range source.flat() {
			want += len(task.Dependencies) + len(task.Deps)
			if first, _, _ := strings.Cut(strings.TrimSpace(task.Details), "\n"); !strings.Contains(string(p.Content), first) {
				t.Errorf("%s: the details of %q are lost", path, task.Title)
			}
		}
		for _, task := range p.Feature.Tasks {
			for _, ref := range task.Needs {
				if p.Feature.Task(ref.ID) != nil {
					got++
				}
			}
		}
		if len(p.Feature.Tasks) != len(source.flat()) || got != want {
			t.Errorf("%s: %d of %d tasks, and %d of %d dependencies", path, len(p.Feature.Tasks), len(source.flat()), got, want)
		}
	}
}
