package main

import (
	"os"
	"testing"
)

// BenchmarkStartUp has the target of 1.1 times an earlier build, since every command pays for the
// packages that one of them links in.
func BenchmarkStartUp(b *testing.B) {
	earlier := os.Getenv("SPECVISE_EARLIER")
	if earlier == "" {
		b.Skip("SPECVISE_EARLIER does not name an earlier build of the program")
	}
	ours := build(b, ".")
	for b.Loop() {
		ratio, _ := race(b, 501, []string{ours, "--version"}, []string{earlier, "--version"})
		b.ReportMetric(ratio, "x-earlier")
	}
}
