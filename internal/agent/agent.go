// Package agent runs a coding agent once: a new process, one brief, one reply.
package agent

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc"
	"example.com/specvise/internal/text/secret"
)

// Role is the job that an agent is given.
type Role = config.Role

// The roles.
const (
	Interview     Role = "interview"
	Lint          Role = "lint"
	Plan          Role = "plan"
	Oracle        Role = "oracle"
	Implement     Role = "implement"
	SpecReview    Role = "spec-review"
	QualityReview Role = "quality-review"
)

// Writes reports whether a role changes files.
func Writes(r Role) bool { return r == Implement || r == Oracle }

// Agent is a program that can take a brief.
type Agent interface {
	// Run returns an error only if the context ended or the program could not be started.
	Run(ctx context.Context, req Request) (Result, error)
}

// Func is a function as an Agent.
type Func func(context.Context, Request) (Result, error)

// Run implements Agent.
func (f Func) Run(ctx context.Context, req Request) (Result, error) { return f(ctx, req) }

// Request is one call of an agent.
type Request struct {
	Role    Role
	Task    string
	Attempt int
	Brief   string
	Dir     string
	Env     []string
	Receipt Receipt
	Secrets secret.Set // masked in the brief, and in all that comes back
	// Criteria are the ids that a spec reviewer must rule on.
	Criteria []string

	Timeout, Silence time.Duration
	Owner            string
	Started          func(proc.ID)
	Confine          func(proc.Command) proc.Command // or nil
	State            []string                        // what the agent must be able to write when confined
	Log              io.Writer                       // all that the process prints
	Say              func(string)                    // what it is doing, a line at a time
}

// Failure is why a call gave no result.
type Failure string

// The failures.
const (
	Crashed    Failure = "crashed" // for any reason but the others
	TimedOut   Failure = "timed out"
	BadReply   Failure = "bad reply"
	BadLogin   Failure = "bad login"
	UsageLimit Failure = "usage limit" // or no credit: waiting minutes will not help
	Overloaded Failure = "overloaded"  // the service is busy or out of reach: worth trying again soon
)

// Result is what came of a call.
type Result struct {
	Reply   []byte // JSON, if the agent gave any
	Failure Failure
	Detail  string
	// Idle says that the model was never seen to answer, so a failure cannot be the fault of its work.
	// It is never set for a shell command, of which nothing is known.
	Idle bool
	// Refused are the uses of tools that the agent was denied, such as "edit .git/config".
	Refused []string
	// ResetsAt is when a usage limit ends, if the agent says.
	ResetsAt time.Time
	Usage    Usage
}

// Usage is what a call consumed, as far as the agent reports it. Zero and nil mean unknown.
type Usage struct {
	Model           string   `json:"model,omitempty"`
	InputTokens     int      `json:"input_tokens,omitempty"` // cached ones included
	OutputTokens    int      `json:"output_tokens,omitempty"`
	DelegatedTokens *int     `json:"delegated_tokens,omitempty"` // the part of both that subagents used
	PeakContext     int      `json:"peak_context,omitempty"`
	Window          int      `json:"window,omitempty"`
	Compactions     *int     `json:"compactions,omitempty"`
	Cost            *float64 `json:"cost,omitempty"` // in US dollars
	// Touched are the files that it read or changed, from the workspace's root. ReadsKnown says
	// that the agent reports its reads, so that a file which is missing here was not read.
	Touched    []string `json:"touched,omitempty"`
	ReadsKnown bool     `json:"reads_known,omitempty"`
}

func (req Request) command(args []string, stdin io.Reader, env ...string) proc.Command {
	if req.Role == SpecReview {
		env = append(env, "SPECVISE_CRITERIA="+strings.Join(req.Criteria, "\n"))
	}
	return proc.Command{
		Args: args, Dir: req.Dir, Env: append(append([]string{}, req.Env...), env...), Stdin: stdin,
		Timeout: req.Timeout, Silence: req.Silence, Owner: req.Owner, Started: req.Started,
		Secrets: req.Secrets, Confine: req.Confine, Writable: slices.Clone(req.State),
	}
}

func (req Request) say(line string) {
	if req.Say != nil && line != "" {
		req.Say(req.Secrets.Mask(line))
	}
}

func (req Request) log() io.Writer { return cmp.Or(req.Log, io.Discard) }
