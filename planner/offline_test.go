package planner_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata/plans")

// Each archive is a repository with the feature specs/f, and ends in the plan that it must get.
func TestOfflinePlans(t *testing.T) {
	paths, _ := filepath.Glob("testdata/plans/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir, want := t.TempDir(), &archive.Files[len(archive.Files)-1]
			for _, file := range archive.Files {
				testenv.Write(t, dir, file.Name, string(file.Data))
			}
			if out, err := exec.CommandContext(t.Context(), "git", "init", "-q", dir).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			f, err := spec.Load(filepath.Join(dir, "specs/f"))
			if err != nil {
				t.Fatal(err)
			}
			p := planOf(t, f, "medium")
			checkSound(t, p.Feature, "plan/too-large", "plan/shared-file", "plan/missing-path")
			_, got, _ := strings.Cut(string(p.Content), "\n\n")
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
			}
		})
	}
}

func planOf(t *testing.T, f *spec.Feature, granularity string) *planner.Proposal {
	t.Helper()
	p, err := planner.Plan(t.Context(), f, planner.Options{Granularity: granularity})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const opening = "---\nspecvise: 1\n---\n# Feature\n## Requirements\n- **R1** List the orders.\n"

func TestALensAnswerJoinsWithinTheLimits(t *testing.T) {
	text := opening + "  - **R1.1** a\n  - **R1.2** b\n  - **R1.3** c\n  - **R1.4** d\n" +
		"## Failure modes\n- **R2** The store is down: 503.\n- **R3** The disk is full: 507.\n## Error handling\n- **R4** The page is negative: 400.\n"
	for granularity, want := range map[string]int{"fine": 7, "medium": 2, "coarse": 1} {
		if p := planOf(t, featureOf(t, t.TempDir(), text), granularity); len(p.Feature.Tasks) != want {
			t.Errorf("%s: want %d tasks, got:\n%s", granularity, want, p.Content)
		}
	}
}

func TestSplitAndMergeRetitle(t *testing.T) {
	text := opening + "  - **R1.1** newest first\n  - **R1.2** 50 to a page\n  - **R1.3** no deleted ones\n## Failure modes\n- **R2** The store is down: 503.\n"
	p := planOf(t, featureOf(t, t.TempDir(), text), "medium")
	for _, step := range []struct {
		edit func(*spec.Feature) (*planner.Proposal, error)
		want string
	}{
		{func(f *spec.Feature) (*planner.Proposal, error) { return planner.SplitTask(f, "T1", nil) }, "List the orders|The store is down: 503"},
		{
			func(f *spec.Feature) (*planner.Proposal, error) { return planner.SplitTask(f, "T1", nil) },
			"List the orders: Newest first; 50 to a page|List the orders: No deleted ones|The store is down: 503",
		},
		{func(f *spec.Feature) (*planner.Proposal, error) { return planner.MergeTasks(f, "T1", "T3") }, "List the orders|The store is down: 503"},
	} {
		var err error
		if p, err = step.edit(p.Feature); err != nil {
			t.Fatal(err)
		}
		var titles []string
		for _, task := range p.Feature.Tasks {
			titles = append(titles, task.Title)
		}
		if got := strings.Join(titles, "|"); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
