package lint_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
)

// BenchmarkScaling reports how much longer ten times the input takes, without a start-up to hide behind.
func BenchmarkScaling(b *testing.B) {
	timeOf := func(requirements int) time.Duration { return bestOfFive(b, "big.md", testenv.LargeSpec(requirements)) }
	for b.Loop() {
		b.ReportMetric(float64(timeOf(10_000))/float64(timeOf(1000)), "x-for-10x")
	}
}

// BenchmarkPlanScaling does the same for a plan whose every task gives the rules about files and commands work to do.
func BenchmarkPlanScaling(b *testing.B) {
	dir := b.TempDir()
	testenv.Write(b, dir, "src/app.ts", "", "package.json", `{"scripts": {"test": "vitest"}}`)
	testenv.Sh(b, dir, "git init -q")
	timeOf := func(tasks int) time.Duration {
		var text strings.Builder
		text.WriteString("US1 and US2 can run in parallel.\n\n")
		for i := range tasks {
			fmt.Fprintf(&text, "- [ ] T%d [US%d] Create `src/m%d/index.ts`, update `src/old%[1]d.ts` using `loadPart%[1]d()`, and run `npm run t%[1]d`\n", i+1, i%2+1, i)
		}
		return bestOfFive(b, filepath.Join(dir, "tasks.md"), text.String())
	}
	for b.Loop() {
		b.ReportMetric(float64(timeOf(5000))/float64(timeOf(500)), "x-for-10x")
	}
}

func bestOfFive(b *testing.B, path, text string) time.Duration {
	b.Helper()
	best := time.Hour
	for range 5 {
		start := time.Now()
		if _, err := lint.Run(b.Context(), lint.Options{Paths: []string{path}, Content: []byte(text)}); err != nil {
			b.Fatal(err)
		}
		best = min(best, time.Since(start))
	}
	return best
}
