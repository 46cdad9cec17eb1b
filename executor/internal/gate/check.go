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
	"example.com/specvise/internal/workspace"
)

// Gate runs checks in a workspace that no implementer works in, so that they see only the tree that will land.
type Gate struct {
	Repo      *git.Repo
	Workspace *workspace.Workspace
	Timeout   time.Duration
	Owner     string
	Started   func(proc.ID)
	Log       io.Writer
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

func (g *Gate) run(ctx context.Context, command string) (Check, error) {
	fmt.Fprintf(g.Log, "$ %s\n", command)
	excerpt := &proc.Excerpt{Limit: 1500}
	output := io.MultiWriter(excerpt, g.Log)
	exit, err := proc.Run(ctx, proc.Command{
		Args: proc.Shell(command), Dir: g.Workspace.Dir, Env: g.Workspace.Environ(),
		Stdout: output, Stderr: output, Timeout: g.Timeout, Owner: g.Owner, Started: g.Started,
	})
	check := Check{Command: command, Outcome: Pass, Output: excerpt.String()}
	switch {
	case exit.TimedOut:
		check.Outcome = Broken
	case exit.Code != 0:
		check.Outcome = Fail
	}
	fmt.Fprintf(g.Log, "[%s]\n", check.Outcome)
	return check, err
}
