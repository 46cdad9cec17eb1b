package gate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"example.com/specvise/internal/proc"
)

// Outcome is how a check ended. Only Pass is green; Fail and Empty are red.
type Outcome string

// The outcomes.
const (
	Pass   Outcome = "pass"
	Fail   Outcome = "fail"
	Empty  Outcome = "empty"  // a known runner ran no test
	Broken Outcome = "broken" // it timed out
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
}

// Explain says why a check is not green, with enough of its output for the next attempt.
func (c Check) Explain() string {
	verb := map[Outcome]string{Fail: "failed", Empty: "ran no test", Broken: "timed out"}[c.Outcome]
	return strings.TrimSpace(fmt.Sprintf("`%s` %s\n%s", c.Command, verb, c.Output))
}

// Run checks out a tree and runs commands on it.
func (g Gate) Run(ctx context.Context, commit, tree string, commands ...string) ([]Check, error) {
	if len(commands) == 0 {
		return nil, nil
	}
	if err := g.Workspace.Checkout(ctx, commit, tree); err != nil {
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

// RunOne is Run for one command.
func (g Gate) RunOne(ctx context.Context, commit, tree, command string) (Check, error) {
	checks, err := g.Run(ctx, commit, tree, command)
	if err != nil {
		return Check{}, err
	}
	return checks[0], nil
}

func (g Gate) run(ctx context.Context, command string) (Check, error) {
	log := cmp.Or(g.Log, io.Discard)
	fmt.Fprintf(log, "$ %s\n", command)
	excerpt := &proc.Excerpt{Limit: 1500}
	var seen runnerOutput
	lines := &proc.Lines{Limit: 500, Line: seen.read}
	exit, err := g.Workspace.Shell(ctx, command, g.Timeout, io.MultiWriter(excerpt, lines, log))
	lines.Flush()
	check := Check{Command: command, Outcome: seen.outcome(exit), Output: excerpt.String(), Status: exit.Code, Unbuilt: seen.unbuilt, Failing: seen.failing}
	fmt.Fprintf(log, "[%s]\n", check.Outcome)
	return check, err
}
