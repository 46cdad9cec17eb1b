package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/corpus"
)

// timeline runs a script in a repository that has an approved feature "f" of independent tasks,
// and returns when it printed each line that holds "landed", and last when it ended.
func timeline(b *testing.B, program string, tasks int, script string) []time.Duration {
	b.Helper()
	var requirements, list strings.Builder
	for i := 1; i <= tasks; i++ {
		fmt.Fprintf(&requirements, "- **R%d** The folder shall hold note %d.\n  - Check: `test -f T%d`\n", i, i, i)
		fmt.Fprintf(&list, "- [ ] **T%d** Write note %d\n  - Covers: R%d\n", i, i, i)
	}
	dir := filepath.Join(b.TempDir(), "repo")
	testenv.Write(b, dir, "f/spec.md", "---\nspecvise: 1\n---\n## Requirements\n"+requirements.String(), "f/tasks.md", "---\nspecvise: 1\n---\n"+list.String())
	env, err := testenv.Vars(filepath.Dir(dir))
	if err != nil {
		b.Fatal(err)
	}
	var times []time.Duration
	for _, line := range []string{"git init -q; $P approve f --yes --override bench; git add .; git commit -qm Plan", script} {
		cmd := exec.CommandContext(b.Context(), "sh", "-ec", "exec 2>&1; "+line)
		cmd.Dir, cmd.Env = dir, slices.Concat(env, []string{"P=" + program})
		out, _ := cmd.StdoutPipe()
		start := time.Now()
		if err := cmd.Start(); err != nil {
			b.Fatal(err)
		}
		times = nil
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if strings.Contains(lines.Text(), "landed") {
				times = append(times, time.Since(start))
			}
		}
		if err := cmd.Wait(); err != nil {
			b.Fatal(err)
		}
		times = append(times, time.Since(start))
	}
	return times
}

const instantRun = `$P run f --reviews none --agent-cmd 'echo note >$SPECVISE_TASK'`

// BenchmarkHarness has the target of 3.5 times a script that gives each task a checkout, a check before and after, and a commit.
func BenchmarkHarness(b *testing.B) {
	const tasks = 30
	program, bare := build(b, "."), fmt.Sprintf(`git branch run; i=0
		while [ $((i += 1)) -le %d ]; do
			git worktree add -q ../w run
			(cd ../w; ! sh -c "test -f T$i"; sh -c "echo note >T$i"; sh -c "test -f T$i"; git add -A; git commit -qm T$i)
			git worktree remove ../w
		done`, tasks)
	var ours, floor time.Duration
	for b.Loop() {
		ours += slices.Max(timeline(b, program, tasks, instantRun))
		floor += slices.Max(timeline(b, program, tasks, bare))
	}
	b.ReportMetric(float64(ours)/float64(floor), "x-bare")
	b.ReportMetric(float64(ours.Milliseconds())/float64(tasks*b.N), "ms/task")
}

// BenchmarkSandbox has the target of 1.1 times the same run without it.
func BenchmarkSandbox(b *testing.B) {
	const tasks = 30
	program, path := build(b, "."), "PATH=$PATH:"+filepath.Dir(bubblewrap(b))+" "
	var confined, plain time.Duration
	for b.Loop() {
		confined += slices.Max(timeline(b, program, tasks, path+instantRun+" --sandbox"))
		plain += slices.Max(timeline(b, program, tasks, path+instantRun))
	}
	b.ReportMetric(float64(confined)/float64(plain), "x-plain")
	b.ReportMetric(float64((confined-plain).Milliseconds())/float64(tasks*b.N), "ms-added/task")
}

// BenchmarkLateTasks compares the median task around the 200th with that around the 10th. The target is 1.5.
func BenchmarkLateTasks(b *testing.B) {
	program := build(b, ".")
	for b.Loop() {
		landed := timeline(b, program, 205, instantRun)
		around := func(n int) float64 {
			var costs []time.Duration
			for i := n - 5; i < n+4; i++ {
				costs = append(costs, landed[i]-landed[i-1])
			}
			return float64(slices.Sorted(slices.Values(costs))[4])
		}
		b.ReportMetric(around(200)/around(10), "x-task-10")
	}
}

// BenchmarkJobs runs 8 tasks of 2 s as 4 jobs. The target is 1.3 times the ideal 4 s.
func BenchmarkJobs(b *testing.B) {
	program := build(b, ".")
	for b.Loop() {
		took := slices.Max(timeline(b, program, 8, `$P run f --jobs 4 --reviews none --agent-cmd 'sleep 2; echo note >$SPECVISE_TASK'`))
		b.ReportMetric(took.Seconds()/4, "x-ideal")
	}
}

// BenchmarkLargeRepository runs two tasks in 10,000 files, with 10,000 more to copy. The target is 4 times one bare checkout and copy.
func BenchmarkLargeRepository(b *testing.B) {
	const fill = `ten='0 1 2 3 4 5 6 7 8 9'; for top in src node_modules; do for a in $ten; do for b in $ten; do
			mkdir -p $top/$a/$b; for c in $ten; do for d in $ten; do echo $a$b$c$d >$top/$a/$b/$c$d.js; done; done; done; done; done
		echo node_modules >.gitignore; echo 'copy: [node_modules]' >.specvise.yaml; $P approve f --yes --override bench; git add .; git commit -qm Fill; echo landed; `
	program := build(b, ".")
	took := func(script string) float64 {
		times := timeline(b, program, 2, fill+script)
		return float64(slices.Max(times) - times[0])
	}
	for b.Loop() {
		b.ReportMetric(took(instantRun)/took("git worktree add -q ../w; cp -R node_modules ../w"), "x-bare")
	}
}

// BenchmarkCalls builds five real features with an agent that passes first time, and compares the calls and the briefs with
// those of the program in SPECVISE_RELEASED. The targets are 0.25 and 0.33. It fails unless approve foretells the calls.
func BenchmarkCalls(b *testing.B) {
	released := os.Getenv("SPECVISE_RELEASED")
	if released == "" {
		b.Skip("SPECVISE_RELEASED is not set")
	}
	const agent = `cat >>$TOP/briefs; echo >>$TOP/calls; case $SPECVISE_ROLE in
		implement) echo "$SPECVISE_TASK" >>built ;;
		spec-review) printf '%s\n' "$SPECVISE_CRITERIA" | sed 's/[\\"]/\\&/g; s/.*/{"id": "&", "verdict": "met", "evidence": ["built:1"]},/; $s/,$/]}/; 1s/^/{"criteria": [/' >$SPECVISE_REPLY ;;
		*) echo '{"issues": []}' >$SPECVISE_REPLY ;; esac`
	cost := func(program string) (calls, bytes, surprises int) {
		for _, feature := range []string{
			"speckit/rshade__finfocus-plugin-aws-public/specs/001-elasticache", "speckit/alfredoperez__speckit-companion/specs/060-spec-context-tracking",
			"kiro/gotalab__cc-sdd/.kiro/specs/photo-albums-en", "kiro/som-28__Kiroween-RSS-Reader/.kiro/specs/haunted-rss-reader",
			"openspec/0xgruber__linux-health-checks/openspec/changes/add-user-config-file",
		} {
			top, path := b.TempDir(), strings.SplitN(feature, "/", 3)[2]
			env, err := testenv.Vars(top)
			if err = cmp.Or(err, os.CopyFS(filepath.Join(top, "repo", path), os.DirFS(filepath.Join(corpus.Dir(b), feature)))); err != nil {
				b.Fatal(err)
			}
			cmd := exec.CommandContext(b.Context(), "sh", "-ec", `sed -i 's/\[[xX]\]/[ ]/' $F/tasks.md; echo >built; git init -q
				$P approve $F --yes --override bench; git add .; git commit -qm Plan
				until $P run $F --agent-cmd "$A" >$TOP/status 2>/dev/null; do $P accept $F $(sed -n 's/^\([^ ]*\) *waiting.*/\1/p' $TOP/status | head -n 1); done`)
			cmd.Dir, cmd.Env = filepath.Join(top, "repo"), slices.Concat(env, []string{"P=" + program, "F=" + path, "A=" + agent, "TOP=" + top})
			out, err := cmd.CombinedOutput()
			if err != nil {
				b.Fatalf("%s: %v\n%s", feature, err, out)
			}
			made, _ := os.ReadFile(filepath.Join(top, "calls"))
			briefs, _ := os.ReadFile(filepath.Join(top, "briefs"))
			b.Logf("%s: %d calls, %d bytes", path, len(made), len(briefs))
			if calls, bytes = calls+len(made), bytes+len(briefs); !strings.Contains(string(out), fmt.Sprintf(" %d agent calls", len(made))) {
				surprises++
			}
		}
		return calls, bytes, surprises
	}
	for b.Loop() {
		calls, bytes, surprises := cost(build(b, "."))
		oldCalls, oldBytes, _ := cost(released)
		if surprises > 0 {
			b.Errorf("approve foretold other calls for %d features", surprises)
		}
		b.ReportMetric(float64(calls)/float64(oldCalls), "x-calls")
		b.ReportMetric(float64(bytes)/float64(oldBytes), "x-briefs")
	}
}
