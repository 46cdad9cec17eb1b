// Package gate decides whether a change may land, by what specvise runs and sees itself.
package gate

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/specvise/internal/git"
	"example.com/specvise/internal/proc"
)

// Gate runs checks in a workspace that no implementer works in, so that they see only the tree that will land.
type Gate struct {
	Repo    *git.Repo
	Dir     string
	Timeout time.Duration
	Owner   string
	Started func(proc.ID)
	Log     io.Writer
	// Checkout puts a tree in the workspace, with whatever setup that takes.
	Checkout func(ctx context.Context, commit, tree string) error
	// Environ is the environment of a check.
	Environ []string
}

// Outcome is how a check ended. Only Pass is green; Fail and Empty are red.
type Outcome string

// The outcomes.
const (
	Pass   Outcome = "pass"
	Fail   Outcome = "fail"
	Empty  Outcome = "empty"  // a known runner ran no test
	Broken Outcome = "broken" // it timed out
)

// Check is one run of a command.
type Check struct {
	Command string
	Outcome Outcome
	Output  string // its start and its end
	Status  int
	// Unbuilt says that it failed before any test could run, and Failing names the tests that failed.
	Unbuilt bool
	Failing []string
}

// IsRed reports whether the check shows that work is still to be done.
func (c Check) IsRed() bool { return c.Outcome == Fail || c.Outcome == Empty }

// Explain says why a check is not green, with enough of its output for the next attempt.
func (c Check) Explain() string {
	verb := map[Outcome]string{Fail: "failed", Empty: "ran no test", Broken: "timed out"}[c.Outcome]
	return strings.TrimSpace(fmt.Sprintf("`%s` %s\n%s", c.Command, verb, c.Output))
}

// Run checks out a tree and runs commands on it.
func (g *Gate) Run(ctx context.Context, commit, tree string, commands ...string) ([]Check, error) {
	if len(commands) == 0 {
		return nil, nil
	}
	if err := g.Checkout(ctx, commit, tree); err != nil {
		return nil, err
	}
	checks := make([]Check, len(commands))
	for i, command := range commands {
		var err error
		if checks[i], err = g.run(ctx, command); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

func (g *Gate) runOne(ctx context.Context, commit, tree, command string) (Check, error) {
	checks, err := g.Run(ctx, commit, tree, command)
	if err != nil {
		return Check{}, err
	}
	return checks[0], nil
}

func (g *Gate) run(ctx context.Context, command string) (Check, error) {
	fmt.Fprintf(g.Log, "$ %s\n", command)
	excerpt := &proc.Excerpt{Limit: 1500}
	var seen runnerOutput
	lines := &proc.Lines{Limit: 500, Line: seen.read}
	output := io.MultiWriter(excerpt, lines, g.Log)
	exit, err := proc.Run(ctx, proc.Command{
		Args: proc.Shell(command), Dir: g.Dir, Env: g.Environ,
		Stdout: output, Stderr: output, Timeout: g.Timeout, Owner: g.Owner, Started: g.Started,
	})
	lines.Flush()
	check := Check{Command: command, Outcome: seen.outcome(exit), Output: excerpt.String(), Status: exit.Code, Unbuilt: seen.unbuilt, Failing: seen.failing}
	fmt.Fprintf(g.Log, "[%s]\n", check.Outcome)
	return check, err
}
