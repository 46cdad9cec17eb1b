package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
)

// BenchmarkCheck has the target of 1.3 times one run of the suite that 50 finished features share. That suite takes two seconds.
func BenchmarkCheck(b *testing.B) {
	const features, suite = 50, "sh tests/all.sh"
	dir := filepath.Join(b.TempDir(), "repo")
	testenv.Write(b, dir, "tests/all.sh", "sleep 2\n")
	for i := range features {
		testenv.Write(b, dir,
			fmt.Sprintf("specs/f%d/spec.md", i), fmt.Sprintf("---\nspecvise: 1\n---\n## Requirements\n- **R1** The folder shall hold note %d.\n  - Check: `%s`\n", i, suite),
			fmt.Sprintf("specs/f%d/tasks.md", i), "- [x] **T1** Write the note\n  - Covers: R1\n")
	}
	env, err := testenv.Vars(filepath.Dir(dir))
	if err != nil {
		b.Fatal(err)
	}
	env = append(env, "P="+build(b, "."))
	timed := func(line string) float64 {
		cmd, start := exec.CommandContext(b.Context(), "sh", "-ec", line), time.Now()
		cmd.Dir, cmd.Env = dir, env
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", line, err, out)
		}
		return time.Since(start).Seconds()
	}
	timed("git init -q; for f in specs/*; do $P approve $f --yes --override bench; done; git add .; git commit -qm Plans")
	for b.Loop() {
		ours, once := timed(fmt.Sprintf("test $($P check | grep -c '1 hold') = %d", features)), timed(suite)
		b.ReportMetric(ours/once, "x-once")
		b.ReportMetric(1000*(ours-once), "ms-added")
	}
}
