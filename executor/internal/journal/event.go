package journal

import (
	"time"

	"example.com/specvise/internal/proc"
)

// Type is what an event records.
type Type string

// The types of event.
const (
	Branch      Type = "branch"      // a branch was chosen; what came before is about another
	Opened      Type = "opened"      // a process took the run lock
	Closed      Type = "closed"      // it ended in good order
	Process     Type = "process"     // it started a child
	Red         Type = "red"         // checks were run before a task
	Started     Type = "started"     // an attempt began
	Rejected    Type = "rejected"    // it failed, which costs an attempt
	Interrupted Type = "interrupted" // it was cut short, which does not
	Failed      Type = "failed"      // no attempt is left
	Passed      Type = "passed"      // it went through the gate; the branch says whether it landed
)

// Event is one line of the journal.
type Event struct {
	Version int       `json:"v"`
	At      time.Time `json:"at"`
	Type    Type      `json:"type"`

	Task    string `json:"task,omitempty"`
	Hash    string `json:"hash,omitempty"` // of the task's text at the time
	Attempt int    `json:"attempt,omitempty"`

	Run      *Run            `json:"run,omitempty"`
	Owner    string          `json:"owner,omitempty"`
	Process  *proc.ID        `json:"process,omitempty"`
	Red      map[string]bool `json:"red,omitempty"` // by command
	Dir      string          `json:"dir,omitempty"`
	Commit   string          `json:"commit,omitempty"`
	Findings []string        `json:"findings,omitempty"`
	Text     string          `json:"text,omitempty"`
	Result   *Result         `json:"result,omitempty"`
}

// Run says where a feature is built.
type Run struct {
	Branch string `json:"branch"`
	From   string `json:"from,omitempty"` // the branch that it started on; empty if HEAD was detached
	Base   string `json:"base"`
}

// Result is what is known of work that passed the gate.
type Result struct {
	Evidence  string   `json:"evidence"`
	Summary   string   `json:"summary,omitempty"`
	Decisions []string `json:"decisions,omitempty"`
	Files     []string `json:"files,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
}
