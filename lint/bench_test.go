package lint_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/specvise/lint"
)

// BenchmarkScaling reports how much longer ten times the input takes. The target is at most 12.
func BenchmarkScaling(b *testing.B) {
	timeOf := func(requirements int) time.Duration {
		var text strings.Builder
		text.WriteString("---\nspecvise: 1\n---\n# Big\n## Requirements\n")
		for i := range requirements {
			fmt.Fprintf(&text, "- **R%d** When order %d is late, the server shall quickly tell its owner.\n  - Check: `make t%d`\n", i, i, i)
		}
		text.WriteString("## Tasks\n")
		for i := range requirements {
			fmt.Fprintf(&text, "- [ ] **T%d** Tell the owner of order %d\n  - Covers: R%d\n  - Needs: T%d\n", i+1, i, i, max(i, 2))
		}
		best := time.Hour
		for range 5 {
			start := time.Now()
			if _, err := lint.Run(b.Context(), lint.Options{Paths: []string{"big.md"}, Content: []byte(text.String())}); err != nil {
				b.Fatal(err)
			}
			best = min(best, time.Since(start))
		}
		return best
	}
	for b.Loop() {
		b.ReportMetric(float64(timeOf(10_000))/float64(timeOf(1000)), "x-for-10x")
	}
}
