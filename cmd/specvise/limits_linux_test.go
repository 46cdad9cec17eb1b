package main

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/testenv"
)

const (
	megabyte = 1 << 20
	// full leaves room for a head and a tail under the limit of a file's text.
	full = 4*megabyte - 4096
	// manyLines does the same under the limit of its lines.
	manyLines = 199_000

	nativeHead   = "---\nspecvise: 1\n---\n# Links\n## Requirements\n"
	requirement  = nativeHead + "- **R1** The server shall answer 410 "
	taskListHead = nativeHead + "- **R1** The server shall answer 410.\n## Tasks\n"
)

// fill repeats a text up to a size.
func fill(size int, text string) string { return strings.Repeat(text, size/len(text)) }

// count writes a text n times, or until the file is full, with each @ replaced by the count so far.
func count(n int, text string) string {
	var b strings.Builder
	for i := 1; i <= n && b.Len()+2*len(text) < full; i++ {
		b.WriteString(strings.ReplaceAll(text, "@", strconv.Itoa(i)))
	}
	return b.String()
}

// nested is a list in which each item holds the next.
func nested(depth int) string {
	var b strings.Builder
	for i := range depth {
		b.WriteString(strings.Repeat("  ", i) + "- a\n")
	}
	return b.String()
}

// costlyFile is an input, and a part of what lint must say about it.
type costlyFile struct {
	name, says string
	text       func() string
}

const linted = " in 1 file."

// parserTraps take goldmark minutes or gigabytes when it is used as it comes.
var parserTraps = []costlyFile{
	{"quotes", "spec.md:1: lists or quotes are nested more than 20 deep", func() string { return fill(megabyte, ">") }},
	{"bullets", linted, func() string { return fill(megabyte, "- ") }},
	{"bullets and a word", "nested more than 20 deep", func() string { return fill(megabyte, "- ") + "a" }},
	{"open links", linted, func() string { return fill(megabyte, "[a](") }},
	{"open emphasis", linted, func() string { return fill(megabyte, "*a_ ") }},
	{"link definitions", linted, func() string { return count(80_000, "[a@]: /url\n") }},
	{"a wide table", linted, func() string { return fill(4096, "|a") + "\n" + fill(4096, "|-") + "\n" + fill(8192, "a\n") }},
	{"a deep list and empty lines", "limit of 200000 lines", func() string { return nested(32) + fill(megabyte, "\n") }},
}

var pastALimit = []costlyFile{
	{"size", "larger than the limit of 8 MiB", func() string { return fill(textfile.MaxSize+1, "a") }},
	{"text", "limit of 4 MiB of text", func() string { return fill(textfile.MaxSize, "a ") }},
	{"depth", "spec.md:21: lists or quotes are nested more than 20 deep", func() string { return nested(21) }},
	{"lists", "limit of 100000 lists", func() string { return fill(full, strings.Repeat("- ", 20)+"a\n") }},
	{"comments", "limit of 10000 comments", func() string { return requirement + fill(full, "<!-- a -->") }},
	{"ranges", "limit of 500000 ties", func() string { return taskListHead + "- [ ] **T1** a\n  - Covers: " + fill(full, "R1-R500, ") }},
	{"ranges in prose", "limit of 500000 ties", func() string {
		return count(500, "- [ ] T@ a\n") + "## Dependencies\n" + count(1000, "- T1-T500 blocks T1-T500\n")
	}},
	{"parallel tasks", "limit of 500000 ties", func() string {
		return "## A\n" + count(20_000, "- [ ] T1@ [P] a\n") + "## B\n" + count(20_000, "- [ ] T2@ [P] a\n")
	}},
	{"groups", "limit of 500000 ties", func() string {
		return taskListHead + "- [ ] **T1** a\n" + count(20_000, "  - [ ] **T1.@** b\n") + count(20_000, "- [ ] **T2@** a\n  - Needs: T1\n")
	}},
	{"criteria", "limit of 500000 ties", func() string {
		return requirement + count(20_000, "\n  - **R1.@** b") + "\n## Tasks\n" + count(20_000, "- [ ] **T@** a\n  - Covers: R1\n")
	}},
	{"protected paths", "limit of 500000 ties", func() string {
		return nativeHead + count(10_000, "- **C@** a\n  - Protect: `a@/**`\n") + count(10_000, "- [ ] **T@** a\n  - Files: `b@.go`\n")
	}},
}

var withinTheLimits = []costlyFile{
	{"an image", linted, func() string {
		return requirement + "![a](data:image/png;base64," + fill(textfile.MaxSize-4096, "iVBORw0KGgo+AAAA/NSUhEU9") + ")\n"
	}},
	{"a deep list and empty lines", linted, func() string { return nested(20) + fill(manyLines, "\n") }},
	{"a line of brackets", linted, func() string { return requirement + fill(full, "(") }},
	{"a line of backticks", linted, func() string { return requirement + fill(full, "` `` ") }},
	{"a line of vague words", linted, func() string { return requirement + fill(full, "if possible ") }},
	{"a line of findings", "5005 errors", func() string { return requirement + fill(full, "TBD ") }},
	{"one long number", linted, func() string { return taskListHead + "- [ ] **T1** a\n  - Covers: " + fill(full, "1.") + "1%" }},
	{"headings", linted, func() string { return count(manyLines, "## Heading @\n") }},
	{"lenses", linted, func() string {
		return nativeHead + count(manyLines/2, "## Rollback\nNot applicable: we retry in parallel.\n")
	}},
	{"requirements", "4 warnings, 4999 notes", func() string { return nativeHead + count(manyLines, "- **R@** The page shall load quickly.\n") }},
	{"suppressions", linted, func() string {
		return nativeHead + count(9000, "- **R@** It shall load quickly, TBD. <!-- specvise-ignore vague/loophole: a -->\n")
	}},
	{"endless ranges", linted, func() string { return taskListHead + count(20_000, "- [ ] **T@** a\n  - Covers: R1-R999999999\n") }},
	{"tasks", linted, func() string { return count(manyLines, "- [ ] T@ [P] a/b@.go R@\n") }},
	{"a paragraph of definitions", linted, func() string { return nativeHead + count(full, "**R@**: a ") }},
	{"one long suppression", linted, func() string { return requirement + "<!-- specvise-ignore " + fill(full, "vague/* ") + ": a -->" }},
	{"a long name over many scenarios", linted, func() string {
		return "### Requirement: " + fill(megabyte, "a") + "\n" + count(90000, "#### Scenario: @\n")
	}},
	{"a long heading over many bullets", linted, func() string { return "# T\n## " + fill(megabyte, "A ") + "\n" + count(90000, "- it must be fast @\n") }},
	{"a long bullet under many vague words", linted, func() string {
		return requirement + fill(megabyte, "be appropriate. ") + "\n  - Keep: `" + fill(megabyte, "A") + "`"
	}},
}

// TestLimitsOfLint counts processor time, which other work on the machine does not add to.
func TestLimitsOfLint(t *testing.T) {
	const mostTime, mostMegabytes = 5 * time.Second, 1000
	program := build(t, ".")
	for group, files := range map[string][]costlyFile{"trap": parserTraps, "past": pastALimit, "within": withinTheLimits} {
		for _, f := range files {
			t.Run(group+"/"+f.name, func(t *testing.T) {
				dir := t.TempDir()
				testenv.Write(t, dir, "spec.md", f.text())
				ctx, cancel := context.WithTimeout(t.Context(), 12*mostTime)
				defer cancel()
				var log strings.Builder
				cmd := exec.CommandContext(ctx, program, "lint", filepath.Join(dir, "spec.md"))
				cmd.Env, cmd.Stderr = []string{"HOME=" + dir}, &log
				if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
					must(t, err)
				}
				usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
				took, megabytes := cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), usage.Maxrss>>10
				t.Logf("%.1f s, %d MB", took.Seconds(), megabytes)
				if took > mostTime || megabytes > mostMegabytes || !strings.Contains(log.String(), f.says) {
					t.Errorf("took %v and %d MB, and said %.500q; want %q", took, megabytes, log.String(), f.says)
				}
			})
		}
	}
}
