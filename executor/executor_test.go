//go:build unix

package executor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

func TestMain(m *testing.M) { os.Exit(testenv.Isolate(m)) }

// project commits and approves a feature "f" among some files, and returns the repository.
func project(t *testing.T, requirements, tasks string, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, append(files, "f/spec.md", "---\nspecvise: 1\n---\n# F\n## Requirements\n"+requirements, "f/tasks.md", tasks)...)
	testenv.Sh(t, dir, "git init -q")
	f, err := spec.Load(filepath.Join(dir, "f"))
	if err != nil {
		t.Fatal(err)
	}
	review, err := planner.NewReview(t.Context(), f, planner.ReviewOptions{})
	if err == nil {
		_, err = review.Approve(t.Context(), planner.Decision{Override: "a test"})
	}
	if err != nil {
		t.Fatal(err)
	}
	testenv.Sh(t, dir, "git add -A; git commit -qm Start")
	return dir
}

func TestBriefsStayLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs 200 tasks")
	}
	t.Parallel()
	constraints := []string{"- **C1** We may delete this in a month, so add no `__init__` file.", "- **C2** Touch nothing in\n  `api/**/x`."}
	var requirements, tasks strings.Builder
	for i := 1; i <= 200; i++ {
		fmt.Fprintf(&requirements, "- **R%d** The folder shall hold note %d.\n", i, i)
		fmt.Fprintf(&tasks, "- [ ] **T%d** Write note %d, with its heading, its date and its author\n  - Covers: R%d\n", i, i, i)
	}
	dir, briefs := project(t, requirements.String()+"## Constraints\n"+strings.Join(constraints, "\n")+"\n", "---\nspecvise: 1\n---\n"+tasks.String()), t.TempDir()
	status, err := Run(t.Context(), filepath.Join(dir, "f"), Options{Reviews: []string{}, AgentCommand: `cat >` + briefs + `/$SPECVISE_TASK; touch $SPECVISE_TASK
		echo '{"summary": "` + strings.Repeat("Wrote a long account. ", 50) + `"}' >$SPECVISE_REPLY`})
	if err != nil || status.Count(Done) != 200 {
		t.Fatal(err, status)
	}
	var sizes []int
	for _, task := range status.Tasks {
		data, _ := os.ReadFile(filepath.Join(briefs, task.ID))
		head, _, _ := strings.Cut(string(data), "## Your task")
		head, _, _ = strings.Cut(head, "## Notes on earlier tasks")
		sizes = append(sizes, budget.Tokens(string(data)))
		if !strings.Contains(head, constraints[0]) || !strings.Contains(head, constraints[1]) {
			t.Fatalf("the brief of %s lacks a constraint ahead of its notes and task:\n%s", task.ID, data)
		}
	}
	t.Logf("first brief %d tokens, last %d", sizes[0], sizes[199])
	if sizes[199]-sizes[0] > 1000 || sizes[199] == sizes[0] {
		t.Error("the last brief should have notes, and be at most 1,000 tokens longer than the first")
	}
}

func TestBudgetTrimsInOrderAndThenRefuses(t *testing.T) {
	t.Parallel()
	dir := project(t, "- **R1** It shall hold a note.\n- **R2** It shall hold "+strings.Repeat("very ", 8000)+"much.\n",
		"- [ ] **T1** Write it\n  - Covers: R1\n  - Files: `big`, `small`\n- [ ] **T2** Write more\n  - Covers: R1, R2\n",
		".specvise.yaml", "windows: {default: 22000}\n", "ARCHITECTURE.md", "Layers.\n", "big", strings.Repeat("x", 40_000), "small", "x")
	b, err := ReadBrief(t.Context(), filepath.Join(dir, "f"), "T1")
	if want := "architecture summary, big"; err != nil || strings.Join(b.Trimmed, ", ") != want || b.Tokens > b.Budget {
		t.Errorf("trimmed %q to %d of %d tokens, error %v; want %q", b.Trimmed, b.Tokens, b.Budget, err, want)
	}
	status, err := Run(t.Context(), filepath.Join(dir, "f"), Options{Reviews: []string{}, AgentCommand: "touch $SPECVISE_TASK"})
	if err != nil || status.Tasks[1].Status != Waiting || !strings.Contains(status.Tasks[1].Reason, "specvise task split") {
		t.Errorf("error %v, status %+v", err, status)
	}
}

// TestServiceFailures plays Claude Code with a script that fails in one way at first, and then works.
func TestServiceFailures(t *testing.T) {
	agent.Backoff = []time.Duration{time.Millisecond}
	failure := func(status int, kind string) string {
		return fmt.Sprintf(`{"type":"assistant","error":"%s","message":{"model":"<synthetic>"}}
{"type":"result","is_error":true,"api_error_status":%d}`, kind, status)
	}
	limit := `{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":RESET}}` + "\n" + failure(429, "rate_limit")
	for name, c := range map[string]struct {
		first string
		opts  Options
		exit  fault.Kind
		done  int
	}{
		"bad login":   {failure(401, "authentication_failed"), Options{}, fault.Invalid, 0},
		"usage limit": {limit, Options{}, fault.Waiting, 0},
		"waiting":     {limit, Options{WaitForQuota: true}, 0, 2},
		"overload":    {failure(529, "server_error"), Options{}, 0, 2},
		"cost cap":    {"", Options{MaxCost: 0.2}, fault.Waiting, 1},
		"token cap":   {"", Options{MaxTokens: 100}, fault.Waiting, 1},
	} {
		t.Run(name, func(t *testing.T) {
			dir, bin := project(t, "- **R1** It shall hold notes.\n", "- [ ] **T1** Write one\n- [ ] **T2** Write another\n"), t.TempDir()
			testenv.Write(t, bin, "first", strings.ReplaceAll(c.first, "RESET", fmt.Sprint(time.Now().Unix()+2)), "claude", `#!/bin/sh
				cd `+bin+` && if test -s first; then cat first; echo; rm first; exit 1; fi
				cd "$OLDPWD" && echo note >>notes
				echo '{"type":"result","is_error":false,"subtype":"success","result":"Done.","total_cost_usd":0.25,"modelUsage":{"m":{"inputTokens":900,"outputTokens":50}}}'`)
			testenv.Sh(t, bin, "chmod +x claude")
			t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
			c.opts.Agent, c.opts.Reviews, c.opts.Attempts = "claude", []string{}, 1
			status, err := Run(t.Context(), filepath.Join(dir, "f"), c.opts)
			if fault.KindOf(err) != c.exit || status.Count(Done) != c.done {
				t.Fatalf("error %v, status %+v", err, status)
			}
			// It cost no attempt: the one that there is still finishes the work.
			if status, err = Run(t.Context(), filepath.Join(dir, "f"), Options{Agent: "claude", Reviews: []string{}, Attempts: 1}); err != nil || status.Count(Done) != 2 {
				t.Errorf("after resuming: error %v, status %+v", err, status)
			}
			if report, err := ReadReport(t.Context(), filepath.Join(dir, "f")); err != nil || *report.Audit.Cost != 0.5 {
				t.Errorf("error %v, audit %+v", err, report.Audit)
			}
		})
	}
}
