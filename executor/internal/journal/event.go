package journal

import (
	"time"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/proc"
)

// Type is what an event records.
type Type string

// The events of a run as a whole.
const (
	Branch   Type = "branch"   // a branch was chosen; what came before is about another
	Opened   Type = "opened"   // a process took the run lock
	Closed   Type = "closed"   // it ended in good order
	Process  Type = "process"  // it started a child
	Called   Type = "called"   // an agent was called
	Examined Type = "examined" // a sweep or a review of several tasks passed; Text names it and what it saw
	Warned   Type = "warned"   // later briefs are to carry Text
	Held     Type = "holdout"  // the holdout was run
)

// The events of one task.
const (
	Red         Type = "red"         // checks were run before it
	Frozen      Type = "oracle"      // the oracle wrote its tests
	Started     Type = "started"     // an attempt began
	Rejected    Type = "rejected"    // it failed, which costs an attempt
	Interrupted Type = "interrupted" // it was cut short, which does not
	Failed      Type = "failed"      // no attempt is left
	Asked       Type = "asked"       // it waits for an answer
	Paused      Type = "paused"      // it passed, and waits to be accepted; Text is its base
	Passed      Type = "passed"      // it is about to land on Text; the branch says whether it did
	Accepted    Type = "accepted"    // by a person, for a run to land
	Answered    Type = "answered"
	Retried     Type = "retried"
	Skipped     Type = "skipped"
	Reverted    Type = "reverted"
)

// Event is one line of the journal.
type Event struct {
	Version int       `json:"v"`
	At      time.Time `json:"at"`
	Type    Type      `json:"type"`

	Task    string `json:"task,omitempty"`
	Hash    string `json:"hash,omitempty"` // of the task's text at the time
	Attempt int    `json:"attempt,omitempty"`

	Run      *Run              `json:"run,omitempty"`
	Owner    string            `json:"owner,omitempty"`
	Process  *proc.ID          `json:"process,omitempty"`
	Dir      string            `json:"dir,omitempty"`
	Red      map[string]string `json:"red,omitempty"` // outcomes by command
	Commit   string            `json:"commit,omitempty"`
	Stage    string            `json:"stage,omitempty"` // that refused the attempt
	Findings []string          `json:"findings,omitempty"`
	Commands []string          `json:"commands,omitempty"` // that later attempts must also pass
	Files    []string          `json:"files,omitempty"`
	Text     string            `json:"text,omitempty"`
	Result   *Result           `json:"result,omitempty"`
	Call     *Call             `json:"call,omitempty"`
	Cases    []Case            `json:"cases,omitempty"`
}

// Run says where a feature is built.
type Run struct {
	Branch string `json:"branch"`
	From   string `json:"from,omitempty"` // the branch that it started on; empty if HEAD was detached
	Base   string `json:"base"`
}

// Result is what is known of one attempt's work.
type Result struct {
	Evidence    string      `json:"evidence"`
	Criteria    []Criterion `json:"criteria,omitempty"`
	Constraints []Criterion `json:"constraints,omitempty"`
	Summary     string      `json:"summary,omitempty"`
	Decisions   []string    `json:"decisions,omitempty"`
	Extra       []string    `json:"extra,omitempty"` // changes that nobody asked for
	Files       []string    `json:"files,omitempty"`
	Warnings    []string    `json:"warnings,omitempty"`
}

// Criterion is one line of the acceptance diff.
type Criterion struct {
	ID       string   `json:"id"`
	Verdict  string   `json:"verdict,omitempty"`
	Built    string   `json:"built,omitempty"`
	Where    []string `json:"where,omitempty"`
	Gap      string   `json:"gap,omitempty"`
	Evidence string   `json:"evidence,omitempty"`
}

// Call is one agent process.
type Call struct {
	Role     agent.Role     `json:"role"`
	Agent    string         `json:"agent"`
	Seconds  float64        `json:"seconds"`
	Estimate int            `json:"estimate"` // of its context, in tokens
	Budget   int            `json:"budget"`
	Named    map[string]int `json:"named,omitempty"` // the sizes of the files that its brief named
	Usage    agent.Usage    `json:"usage"`
}

// Case is one holdout check. Its command is not recorded, since agents can read the journal.
type Case struct {
	Covers []string `json:"covers"`
	Passed bool     `json:"passed"`
}
