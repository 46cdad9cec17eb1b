package lint_test

import (
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/lint"
)

// BenchmarkScaling reports how much longer ten times the input takes, without a start-up to hide behind.
func BenchmarkScaling(b *testing.B) {
	timeOf := func(requirements int) time.Duration {
		text := []byte(testenv.LargeSpec(requirements))
		best := time.Hour
		for range 5 {
			start := time.Now()
			if _, err := lint.Run(b.Context(), lint.Options{Paths: []string{"big.md"}, Content: text}); err != nil {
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
