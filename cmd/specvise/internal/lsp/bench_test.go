package lsp

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/specvise/internal/testenv"
)

// buildEnv is taken before TestMain empties HOME, where go would fetch and compile every module again.
var buildEnv = os.Environ()

// BenchmarkEdit has the target of half the time of one `specvise lint` of the same 50 KB spec. Both
// are the real program, in turn, and an edit is timed until its diagnostics have been decoded.
// The test's client is slow to decode, so x-lint-undecoded stops at their last byte instead.
func BenchmarkEdit(b *testing.B) {
	program := filepath.Join(b.TempDir(), "specvise")
	build := exec.CommandContext(b.Context(), "go", "build", "-o", program, "../..")
	build.Env = buildEnv
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	var prose strings.Builder
	prose.WriteString("---\nspecvise: 1\n---\n# Big\n## Requirements\n")
	for i := 1; prose.Len() < 50_000; i++ {
		when := "within 5 minutes"
		if i%25 == 0 {
			when = "quickly"
		}
		fmt.Fprintf(&prose, "- **R%d** When order %d is late, the server shall tell its owner by email %s.\n  - Check: `make t%[1]d`\n", i, i, when)
	}
	b.Run("few-findings", func(b *testing.B) { raceEdits(b, program, prose.String()) })
	b.Run("findings-everywhere", func(b *testing.B) { raceEdits(b, program, testenv.LargeSpec(290)) })
}

// timedReader notes when it last got bytes.
type timedReader struct {
	io.Reader
	last atomic.Pointer[time.Time]
}

func (r *timedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.last.Store(new(time.Now()))
	return n, err
}

func raceEdits(b *testing.B, program, text string) {
	b.Helper()
	root := repository(b, specFile, text)
	server := exec.CommandContext(b.Context(), program, "lsp")
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	received := &timedReader{Reader: out}
	e := connect(b, root, received, in)
	defer func() { _, _, _ = in.Close(), <-e.conn.DisconnectNotify(), server.Wait() }()
	e.open(specFile)
	e.diagnostics(specFile)
	var edits, arrivals, lints []time.Duration
	for b.Loop() {
		for range 101 {
			start := time.Now()
			e.replace(specFile, "the server", "the  server")
			e.diagnostics(specFile)
			edits, arrivals = append(edits, time.Since(start)), append(arrivals, received.last.Load().Sub(start))

			lint := exec.CommandContext(b.Context(), program, "lint", e.path(specFile))
			start = time.Now()
			if err := lint.Run(); err != nil && lint.ProcessState.ExitCode() != 1 {
				b.Fatal(err)
			}
			lints = append(lints, time.Since(start))
		}
	}
	median := func(d []time.Duration) float64 { return float64(slices.Sorted(slices.Values(d))[len(d)/2]) }
	b.ReportMetric(median(edits)/median(lints), "x-lint")
	b.ReportMetric(median(arrivals)/median(lints), "x-lint-undecoded")
	b.ReportMetric(median(edits)/1e6, "ms")
	b.ReportMetric(float64(len(e.diagnostics(specFile))), "findings")
	b.ReportMetric(float64(len(text))/1000, "KB")
}
