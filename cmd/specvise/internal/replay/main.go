// Replay measures the gate on real work. It runs each of a repository's commits as the one task of a
// spec with no check, and prints what came of it. It runs that repository's setup and tests.
//
//	go run ./cmd/specvise/internal/replay [-config FILE] [-keep] REPOSITORY COMMIT...
//
// A line holds, between tabs: the commit, the task's status, its evidence, whether the commit's tests
// "fail" or "pass" on the old code or that is "unknown", and the task's reason or first warning.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/specvise/executor"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/git"
)

type options struct {
	repository, config string
	keep               bool
}

func main() {
	var o options
	flag.StringVar(&o.config, "config", "", "use this `file`, and not the config that specvise init writes")
	flag.BoolVar(&o.keep, "keep", false, "keep each commit's folder, and name it")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: replay [-config FILE] [-keep] REPOSITORY COMMIT...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() < 2 {
		flag.Usage()
		os.Exit(2)
	}
	o.repository = flag.Arg(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := replayAll(ctx, os.Stdout, o, flag.Args()[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

// replayAll goes on past a commit that cannot be replayed, and counts it as not done.
func replayAll(ctx context.Context, out io.Writer, o options, commits []string) (err error) {
	if o.repository, err = filepath.Abs(o.repository); err != nil {
		return err
	}
	var results []result
	errored := 0
	for _, name := range commits {
		r, err := replay(ctx, o, name)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			r.status, r.note = "error", err.Error()
			errored++
		}
		r.evidence, r.onOldCode = cmp.Or(r.evidence, executor.NoEvidence), cmp.Or(r.onOldCode, unknown)
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", name, r.status, r.evidence, r.onOldCode, git.OneLine(strings.Join(strings.Fields(r.note), " ")))
		results = append(results, r)
	}
	printTotals(out, results)
	if errored > 0 {
		return fault.New(fmt.Sprintf("%d of the commits could not be replayed", errored), "see the lines that say \"error\"")
	}
	return nil
}

func printTotals(out io.Writer, results []result) {
	done, all, selfTested := 0, map[outcome]int{}, map[outcome]int{}
	for _, r := range results {
		all[r.onOldCode]++
		if r.status == executor.Done {
			done++
			if r.evidence == executor.SelfTested {
				selfTested[r.onOldCode]++
			}
		}
	}
	fmt.Fprintf(out, "\ndone: %d of %d\n", done, len(results))
	fmt.Fprintf(out, "self-tested, of those whose tests fail on the old code: %d of %d\n", selfTested[fail], all[fail])
	fmt.Fprintf(out, "self-tested, of those whose tests pass on the old code: %d of %d\n", selfTested[pass], all[pass])
	fmt.Fprintf(out, "self-tested, of those where that is unknown: %d of %d\n", selfTested[unknown], all[unknown])
}
