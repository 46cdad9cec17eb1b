// Package gate decides whether a change may land, by what specvise runs and sees itself.
// [Gate.Judge] takes one [Input] and gives one [Verdict].
package gate

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/repo/git"
)

// Workspace is where checks run. No implementer works in it, so they see only the tree that will land.
type Workspace interface {
	Dir() string
	Reports() string
	Checkout(ctx context.Context, commit, tree string) error
	// Try is Checkout for a tree that is not to land, which is not worth a new setup.
	Try(ctx context.Context, commit, tree string) error
	Shell(ctx context.Context, command string, timeout time.Duration, output io.Writer) (proc.Exit, error)
	Touched(ctx context.Context) ([]string, error)
	HasCaches() bool
}

// Gate is what it takes to run checks. Its copies, whatever their workspaces, take turns and remember together.
type Gate struct {
	Repo      *git.Repo
	Workspace Workspace
	Builds    bool // the workspace runs commands of its own on a tree, which may fail
	Timeout   time.Duration
	Seen      *Seen
	turns     *turns
	// Log gets the checks' output, and Checking is called once a change has passed the guard.
	Log      io.Writer
	Checking func()
}

// New returns a gate that keeps no log.
func New(repo *git.Repo, c *config.Config, w Workspace) Gate {
	return Gate{
		Repo: repo, Workspace: w, Builds: len(c.Setup)+len(c.Build) > 0, Timeout: c.Run.CheckTimeout,
		Seen: &Seen{}, turns: &turns{}, Log: io.Discard, Checking: func() {},
	}
}

// Input is one task's work, its bounds, and what it must prove.
type Input struct {
	Base     string // the commit that it builds on
	From     string // the base's tree with the oracle's tests, if there are any
	Tree     string
	Approved string   // the commit whose tests a person approved
	Free     []string // see [Approved]

	ApprovedFiles approval.Files
	Protect       []string
	Frozen        []string // by other tasks' oracles
	OwnOracle     []string // which no Unlock: frees
	Unlock        []string
	Expected      []string // the files that the task names
	// MustChange refuses a tree that is the same as before.
	MustChange bool

	Checks []string
	Red    map[string]Outcome // those of the checks that were red before the work, and how
	// RedEarlier are those of Red that an earlier task has turned green already.
	RedEarlier []string
	// OtherChecks are those of every other task, done or not.
	OtherChecks []string
	// Keeps lists what must stay green, given the files that have changed.
	Keeps func(changed []string) []string

	// Suites are the approved commands, among the keeps and checks, whose tests may be witnesses. Guards are those
	// whose tests must not be lost.
	Guards   []string
	Suites   []string
	Criteria []work.Criterion // that the evidence rests on
	Claims   []result.Claim
	Earlier  []result.Witness // that other tasks wrote for these criteria
}

// The stages at which the gate refuses a change.
const (
	GuardStage = "guard"
	GreenStage = "green"
)

// Verdict is what the gate makes of a change.
type Verdict struct {
	Findings []string // any one refuses it
	Stage    string
	// IsHonest says that a refused change is merely not green yet, and so is worth building on.
	IsHonest  bool
	Warnings  []string // go to the reviewer and into the report
	Doubts    []string // lower the evidence, and fail nothing
	Files     []string
	Proofs    map[string]result.Evidence // of each check that was red
	Witnesses []result.Witness
	Unclaimed []result.Witness // for a reviewer to say what they prove
	Changes   []result.Change  // for a reviewer to rule on

	checks []Check // as Green ran them
}

// Judge puts a change through the guard and the checks, and works out what they prove.
func (g Gate) Judge(ctx context.Context, in Input) (Verdict, error) {
	c, v, err := g.guard(ctx, in)
	if err != nil || len(v.Findings) > 0 {
		return v, err
	}
	g.Checking()
	// A check that was green already is only a Keep:, but must be green all the same.
	v, err = g.Green(ctx, in.Base, in.Tree, in.Checks, in.Keeps(v.Files))
	v.Stage, v.Files, c.green = GreenStage, paths(c.files), v.checks
	if err != nil || len(v.Findings) > 0 {
		v.IsHonest = !slices.ContainsFunc(c.files, c.isDeletedTest)
		return v, err
	}
	if c.work, err = g.workOf(ctx, c); err != nil {
		return v, err
	}
	for _, step := range []func(context.Context, change, *Verdict) error{g.checkFrozen, g.prove, g.checkApproved, g.findChanges, g.findWitnesses} {
		if err := step(ctx, c, &v); err != nil || len(v.Findings) > 0 {
			return v, err
		}
	}
	for _, doubt := range v.Doubts {
		v.warnf("%s", doubt)
	}
	for _, command := range in.Checks {
		if _, wasRed := in.Red[command]; !wasRed && !slices.ContainsFunc(v.Witnesses, func(w result.Witness) bool { return w.Command == command }) {
			v.warnf("`%s` was not red before the work, so it proves nothing", command)
		}
	}
	return v, nil
}

// Fails reports whether a command ran and did not pass.
func (v Verdict) Fails(command string) bool {
	return slices.ContainsFunc(v.checks, func(c Check) bool { return c.Command == command && c.Outcome != Pass })
}

func (v *Verdict) refusef(format string, args ...any) {
	v.Findings = append(v.Findings, fmt.Sprintf(format, args...))
}

func (v *Verdict) warnf(format string, args ...any) {
	v.Warnings = distinct.Append(v.Warnings, fmt.Sprintf(format, args...))
}
