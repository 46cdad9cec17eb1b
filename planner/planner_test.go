package planner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
	"example.com/specvise/planner"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) {
	// Seeded, so that a failure is the same on every machine.
	os.Args = slices.Insert(os.Args, 1, "-rapid.seed=1", "-rapid.checks=60", "-rapid.nofailfile")
	os.Exit(testenv.Isolate(m))
}

type failer interface {
	Fatalf(format string, args ...any)
}

func featureOf(t failer, dir, text string) *spec.Feature {
	f, err := planner.Empty(dir).With(filepath.Join(dir, "spec.md"), []byte(text))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return f
}

func generatedSpec(t *rapid.T) string {
	var b strings.Builder
	b.WriteString("---\nspecvise: 1\n---\n# Generated\n")
	noun := rapid.SampledFrom([]string{"order", "invoice", "link", "report", "`a,b`"})
	files := func(margin string) {
		if n := rapid.IntRange(-6, 8).Draw(t, "files"); n > 0 {
			b.WriteString(margin + "- Files: `first.go`")
			for range n - 1 {
				fmt.Fprintf(&b, ", `src/f%d.go`", rapid.IntRange(1, 20).Draw(t, "file"))
			}
			b.WriteString("\n")
		}
	}
	id := 0
	for i, section := range []string{"Requirements", "Reporting requirements", "Concurrency", "Failure modes", "Rollback"} {
		b.WriteString("## " + section + "\n")
		for range rapid.IntRange(max(1-i, 0), 5).Draw(t, "requirements") {
			id++
			fmt.Fprintf(&b, "- **R%d** When a %s changes, the server shall store the %s (see R%d).\n", id, noun.Draw(t, "noun"), noun.Draw(t, "noun"), rapid.IntRange(1, id).Draw(t, "cited"))
			files("  ")
			for c := range rapid.SampledFrom([]int{0, 0, 1, 2, 6, 17}).Draw(t, "criteria") {
				fmt.Fprintf(&b, "  - **R%d.%d** Given a %s, when it is read, then it is case %d.\n", id, c+1, noun.Draw(t, "noun"), c)
				files("    ")
			}
		}
	}
	return b.String()
}

// checkSound fails unless every criterion is covered and lint finds no error in the plan.
func checkSound(t failer, f *spec.Feature, alsoRefused ...string) {
	covered := map[*spec.Statement]bool{}
	for _, task := range f.Tasks {
		for _, c := range f.Covered(task) {
			covered[c] = true
		}
	}
	for _, req := range f.Demands() {
		for _, c := range req.Provable() {
			if !covered[c] {
				t.Fatalf("%s: %s is not covered by:\n%s", f.Path, c.ID, f.TaskList.Text)
			}
		}
	}
	findings, _, err := lint.Feature(f)
	if err != nil || len(f.Graph().Cycles) > 0 {
		t.Fatalf("%v, or a cycle in:\n%s", err, f.TaskList.Text)
	}
	for _, finding := range findings {
		if strings.HasPrefix(finding.Rule, "plan/") && finding.Severity == rules.Error || slices.Contains(alsoRefused, finding.Rule) {
			t.Fatalf("%s: %s in:\n%s", f.Path, finding.Message, f.TaskList.Text)
		}
	}
}

func TestPlansHoldAtEveryGranularity(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	rapid.Check(t, func(t *rapid.T) {
		f, most := featureOf(t, dir, generatedSpec(t)), 1<<30
		for _, size := range []struct {
			name            string
			criteria, files int
		}{{"fine", 1, 3}, {"medium", 5, 6}, {"coarse", 15, 15}} {
			p, err := planner.Plan(ctx, f, planner.Options{Granularity: size.name})
			again, _ := planner.Plan(ctx, f, planner.Options{Granularity: size.name})
			if err != nil || !slices.Equal(p.Content, again.Content) {
				t.Fatalf("error %v, or two plans differ", err)
			}
			checkSound(t, p.Feature, "plan/too-large", "plan/shared-file")
			for _, task := range p.Feature.Tasks {
				if len(p.Feature.Covered(task)) > size.criteria || len(task.Files) > size.files {
					t.Fatalf("%s is over %s", task.ID, size.name)
				}
			}
			if len(p.Feature.Tasks) > most {
				t.Fatalf("%s has more tasks than the finer plan", size.name)
			}
			most = len(p.Feature.Tasks)
		}
	})
}

func TestEditsKeepThePlanSound(t *testing.T) {
	dir, ctx, accepted := t.TempDir(), t.Context(), map[int]int{}
	rapid.Check(t, func(t *rapid.T) {
		p, err := planner.Plan(ctx, featureOf(t, dir, generatedSpec(t)), planner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for f := p.Feature; rapid.IntRange(0, 12).Draw(t, "more") > 0; {
			a, b := rapid.SampledFrom(f.Tasks).Draw(t, "a"), rapid.SampledFrom(f.Tasks).Draw(t, "b")
			req := rapid.SampledFrom(f.Requirements).Draw(t, "requirement").ID
			edits := []func() (*planner.Proposal, error){
				func() (*planner.Proposal, error) {
					return planner.AddTask(f, a.ID, planner.Fields{Title: "Log it", Covers: []string{req}, Needs: []string{b.ID}})
				},
				func() (*planner.Proposal, error) {
					return planner.EditTask(f, a.ID, planner.Fields{Covers: []string{req}})
				},
				func() (*planner.Proposal, error) {
					return planner.EditTask(f, a.ID, planner.Fields{Needs: []string{b.ID}})
				},
				func() (*planner.Proposal, error) { return planner.MoveTask(f, a.ID, b.ID, len(req)%2 == 0) },
				func() (*planner.Proposal, error) { return planner.RemoveTask(f, a.ID) },
				func() (*planner.Proposal, error) { return planner.SplitTask(f, a.ID, nil) },
				func() (*planner.Proposal, error) { return planner.MergeTasks(f, a.ID, b.ID) },
			}
			kind := rapid.IntRange(0, len(edits)-1).Draw(t, "edit")
			if p, err := edits[kind](); err == nil {
				f = p.Feature
				if len(f.Requirements) > 0 {
					checkSound(t, f)
				}
				accepted[kind]++
			} else if strings.Contains(err.Error(), "overlaps") {
				t.Fatal(err)
			}
		}
	})
	if len(accepted) < 7 {
		t.Errorf("some kinds of edit were never accepted: %v", accepted)
	}
}

func numberedSpec(requirements int) string {
	var b strings.Builder
	b.WriteString("---\nspecvise: 1\n---\n# Many\n## Requirements\n")
	for i := 1; i <= requirements; i++ {
		if i == requirements*4/5 {
			b.WriteString("## Failure modes\n")
		}
		fmt.Fprintf(&b, "- **R%d** When order %d is late, the server shall tell its owner.\n  - Files: `src/f%d.go`\n", i, i, i/4)
	}
	return b.String()
}

func TestUpdateTouchesOnlyWhatIsAffected(t *testing.T) {
	dir, text := t.TempDir(), numberedSpec(20)
	unplanned := featureOf(t, dir, text)
	p, err := planner.Plan(t.Context(), unplanned, planner.Options{})
	if err == nil {
		err = p.SaveOver(unplanned)
	}
	if err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, dir, "spec.md", text)
	testenv.Sh(t, dir, "git init -q; git add .; git commit -qm Plan")
	byHand := strings.NewReplacer("[ ] **T1**", "[x] **T1**", "When order 3 is late, the server shall tell its owner", "My own title").Replace(string(p.Content))
	for name, c := range map[string]struct{ from, to, want string }{
		"reworded":     {"order 7 is late, the server shall tell", "order 7 is late, the server shall pay", "-- [ ] **T7** When order 7 is late, the server shall tell its owner\n+- [ ] **T7** When order 7 is late, the server shall pay its owner\n"},
		"hand's title": {"order 3 is late", "order 3 is lost", ""},
		"added":        {"- **R9**", "- **R21** The server shall log refunds.\n- **R9**", "+- [ ] **T17** The server shall log refunds\n+  - Covers: R21\n"},
		"removed":      {"- **R11** When order 11 is late, the server shall tell its owner.\n  - Files: `src/f2.go`\n", "", "-- [ ] **T11** When order 11 is late, the server shall tell its owner\n-  - Covers: R11\n-  - Needs: T10\n-  - Files: `src/f2.go`\n-  - Needs: T1-T14\n+  - Needs: T1-T10, T12, T13, T14\n-  - Needs: T1-T15\n+  - Needs: T1-T10, T12-T15\n"},
	} {
		f, _ := featureOf(t, dir, strings.Replace(text, c.from, c.to, 1)).With(p.Path, []byte(byHand))
		updated, err := planner.Update(t.Context(), f, planner.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var changed []string
		for line := range strings.Lines(updated.Diff) {
			if line[0] != ' ' && line[0] != '@' && !strings.Contains(line, "tasks.md") {
				changed = append(changed, line)
			}
		}
		if want := slices.Sorted(strings.Lines(c.want)); !slices.Equal(slices.Sorted(slices.Values(changed)), want) {
			t.Errorf("%s:\n%s", name, updated.Diff)
		}
	}
}

// BenchmarkPlanScaling reports how much longer 2,000 requirements take than 200. The target is at most 12.
func BenchmarkPlanScaling(b *testing.B) {
	timeOf := func(requirements int) time.Duration {
		dir, text, start := b.TempDir(), numberedSpec(requirements), time.Now()
		for range 20 {
			if _, err := planner.Plan(b.Context(), featureOf(b, dir, text), planner.Options{}); err != nil {
				b.Fatal(err)
			}
		}
		return time.Since(start)
	}
	for b.Loop() {
		b.ReportMetric(float64(timeOf(2000))/float64(timeOf(200)), "x-for-10x")
	}
}
