package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/corpus"
)

// build compiles a program, so that a benchmark times what users run.
func build(tb testing.TB, pkg string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "program")
	if out, err := exec.CommandContext(tb.Context(), "go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return path
}

// race runs two commands in turn, and returns the ratio of their median times and the first one's peak memory.
func race(b *testing.B, rounds int, ours, floor []string) (ratio, megabytes float64) {
	b.Helper()
	env, err := testenv.Vars(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	var times [2][]time.Duration
	for range rounds {
		for i, args := range [][]string{ours, floor} {
			cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
			cmd.Env = env
			start := time.Now()
			if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
				b.Fatal(err)
			}
			times[i] = append(times[i], time.Since(start))
			if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok && i == 0 {
				megabytes = max(megabytes, float64(usage.Maxrss)/1024)
			}
		}
	}
	median := func(d []time.Duration) float64 { return float64(slices.Sorted(slices.Values(d))[len(d)/2]) }
	b.ReportMetric(median(times[0])/1e6, "ms")
	return median(times[0]) / median(times[1]), megabytes
}

// BenchmarkLintCorpus has the targets of 1.6 times the floor, and 100 MB.
func BenchmarkLintCorpus(b *testing.B) {
	dir := b.TempDir()
	for i := range 4 {
		if err := os.CopyFS(filepath.Join(dir, strconv.Itoa(i)), os.DirFS(corpus.Dir(b))); err != nil {
			b.Fatal(err)
		}
	}
	ours, floor := []string{build(b, "."), "lint", "--all", "--format", "json", dir}, []string{build(b, "./testdata/floor"), dir}
	for b.Loop() {
		ratio, megabytes := race(b, 11, ours, floor)
		b.ReportMetric(ratio, "x-floor")
		b.ReportMetric(megabytes, "MB")
	}
}

// BenchmarkLintOneSpec has the target of 3 times a program that does nothing.
func BenchmarkLintOneSpec(b *testing.B) {
	var text strings.Builder
	text.WriteString("---\nspecvise: 1\n---\n# Orders\n## Requirements\n")
	for i := 1; text.Len() < 10_000; i++ {
		fmt.Fprintf(&text, "- **R%d** When order %d is late, the server shall tell its owner by email within 5 minutes.\n", i, i)
	}
	dir := b.TempDir()
	testenv.Write(b, dir, "spec.md", text.String())
	ours, bare := []string{build(b, "."), "lint", filepath.Join(dir, "spec.md")}, []string{build(b, "./testdata/bare")}
	for b.Loop() {
		ratio, _ := race(b, 51, ours, bare)
		b.ReportMetric(ratio, "x-bare")
	}
}

// BenchmarkLintTenfold has the target of 12 times the time.
func BenchmarkLintTenfold(b *testing.B) {
	dir, program := b.TempDir(), build(b, ".")
	testenv.Write(b, dir, "large/spec.md", testenv.LargeSpec(10_000), "small/spec.md", testenv.LargeSpec(1000))
	lint := func(name string) []string {
		return []string{program, "lint", "--format", "json", filepath.Join(dir, name)}
	}
	for b.Loop() {
		ratio, _ := race(b, 11, lint("large"), lint("small"))
		b.ReportMetric(ratio, "x-for-10x")
	}
}
