package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/proc/testrun"
	"example.com/specvise/internal/repo/toolchain"
	"example.com/specvise/internal/repo/workspace"
)

// Outcome is how a check ended. Only Pass is green; Fail and Empty are red.
type Outcome string

// The outcomes.
const (
	Pass     Outcome = "pass"
	Fail     Outcome = "fail"
	Empty    Outcome = "empty"  // a known runner ran no test
	TimedOut Outcome = "broken" // it timed out
)

// IsRed reports whether a check shows that work is still to be done.
func (o Outcome) IsRed() bool { return o == Fail || o == Empty }

// Check is one run of a command.
type Check struct {
	Command string
	Outcome Outcome
	Output  string // its start and its end
	Status  int
	// Unbuilt says that it failed before any test could run, and Failing names the tests that failed.
	Unbuilt bool
	Failing []string
	// Stumbled are those of them that fail for want of a name, and not by an assertion.
	Stumbled []string
	Tests    testrun.Report
	// Rewrote lists the tests and fixtures that a passing run changed.
	Rewrote []string
}

// Explain says why a check is not green, with enough of its output for the next attempt.
func (c Check) Explain() string {
	verb := map[Outcome]string{Fail: "failed", Empty: "ran no test", TimedOut: "timed out"}[c.Outcome]
	return strings.TrimSpace(fmt.Sprintf("`%s` %s\n%s", c.Command, verb, c.Output))
}

// Run runs each command once, in the order given, and gives each a clean checkout of a tree.
func (g Gate) Run(ctx context.Context, commit, tree string, commands ...string) (_ map[string]Check, err error) {
	checks := map[string]Check{}
	for _, command := range distinct.Append(nil, commands...) {
		if checks[command], err = g.RunOne(ctx, commit, tree, command); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

// RunOne is Run for one command.
func (g Gate) RunOne(ctx context.Context, commit, tree, command string) (Check, error) {
	check, err := g.turns.take(func() (Check, error) { return g.run(ctx, g.Workspace.Checkout, commit, tree, command) })
	if err == nil {
		g.Seen.add(tree, check)
	}
	return check, err
}

// try is RunOne on a tree that is not to land. With the names of some tests, only those need run.
func (g Gate) try(ctx context.Context, commit, tree, command string, only ...string) (Check, error) {
	return g.turns.take(func() (Check, error) { return g.run(ctx, g.Workspace.Try, commit, tree, command, only...) })
}

// run runs one command on a tree, with nothing left of the command before. If the tree does not build, the check fails with the build's output.
func (g Gate) run(ctx context.Context, checkout func(context.Context, string, string) error, commit, tree, command string, only ...string) (Check, error) {
	if err := checkout(ctx, commit, tree); err != nil {
		return Check{}, err
	}
	fmt.Fprintf(g.Log, "$ %s\n", command)
	excerpt := &proc.Excerpt{Limit: 1500}
	failures := &testrun.Failures{To: excerpt}
	reading := testrun.Start(command, g.Workspace.Dir(), g.Workspace.Reports(), only...)
	whole := &proc.Excerpt{Limit: 1 << 20}
	exit, tests, err := g.read(ctx, reading, io.MultiWriter(failures, whole, g.Log))
	if failure, ok := errors.AsType[*workspace.BuildError](err); ok {
		fmt.Fprintln(g.Log, failure)
		return Check{Command: command, Outcome: Fail, Output: failure.Error(), Status: failure.Exit.Code, Unbuilt: true}, nil
	}
	failures.Flush()
	check := Check{
		Command: command, Outcome: outcomeOf(exit, tests), Output: excerpt.String(), Status: exit.Code,
		Unbuilt: tests.Unbuilt, Failing: tests.Failing(), Tests: tests, Stumbled: tests.Stumbled(whole.String()),
	}
	fmt.Fprintf(g.Log, "[%s]\n", check.Outcome)
	if err == nil && check.Outcome == Pass {
		check.Rewrote, err = g.rewritten(ctx, tree)
	}
	if err != nil || check.Outcome != Pass || !reading.LacksNames() {
		return check, err
	}
	fmt.Fprintf(g.Log, "$ %s # again, for the names of its tests\n", command)
	if err := checkout(ctx, commit, tree); err != nil {
		return check, err
	}
	_, named, err := g.read(ctx, testrun.StartForNames(command, g.Workspace.Dir(), g.Workspace.Reports(), only...), g.Log)
	check.Tests = tests.WithNames(named)
	return check, err
}

func (g Gate) rewritten(ctx context.Context, tree string) (names []string, err error) {
	touched, err := g.Workspace.Touched(ctx)
	touched = slices.DeleteFunc(touched, func(name string) bool { return !toolchain.ServesTests(name) })
	if err != nil || len(touched) == 0 {
		return nil, err
	}
	tracked, err := g.Repo.Files(ctx, tree, touched[:min(len(touched), mostRead)]...)
	for _, name := range touched {
		if !tracked[name].Exists() {
			continue
		}
		was, _ := g.Repo.Read(ctx, tracked[name].Object)
		if now, _ := os.ReadFile(filepath.Join(g.Workspace.Dir(), name)); !bytes.Equal(was, now) {
			names = append(names, name)
		}
	}
	return names, err
}

func (g Gate) read(ctx context.Context, reading *testrun.Reading, output io.Writer) (proc.Exit, testrun.Report, error) {
	exit, err := g.Workspace.Shell(ctx, reading.Line(), g.Timeout, &testrun.Colourless{To: io.MultiWriter(reading, output)})
	return exit, reading.Report(exit.Code), err
}

func outcomeOf(exit proc.Exit, tests testrun.Report) Outcome {
	switch {
	case exit.TimedOut:
		return TimedOut
	case tests.Empty:
		return Empty
	case exit.Code != 0, tests.Failed:
		return Fail
	}
	return Pass
}
