package journal

import (
	"os"
	"time"

	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/proc"
)

type kind string

const (
	branchChosen kind = "branch"
	opened       kind = "opened"
	closed       kind = "closed"
	spawned      kind = "process"
	called       kind = "called"
	examined     kind = "examined"
	warned       kind = "warned"
	holdoutRun   kind = "holdout"

	red          kind = "red"
	frozen       kind = "oracle"
	thawed       kind = "thawed"
	started      kind = "started"
	implementing kind = "implementing"
	reached      kind = "reached"
	rejected     kind = "rejected"
	interrupted  kind = "interrupted"
	failed       kind = "failed"
	asked        kind = "asked"
	paused       kind = "paused"
	passed       kind = "passed"
	accepted     kind = "accepted"
	answered     kind = "answered"
	retried      kind = "retried"
	skipped      kind = "skipped"
	reverted     kind = "reverted"
)

// Event is something to append. Only the constructors below know which key of a line holds what.
type Event struct{ line line }

// line is the stored form of an event.
type line struct {
	Version int       `json:"v"`
	At      time.Time `json:"at"`
	Kind    kind      `json:"type"`

	Task    string `json:"task,omitempty"`
	Hash    string `json:"hash,omitempty"` // of the task's text at the time
	Attempt int    `json:"attempt,omitempty"`

	Run        *Run               `json:"run,omitempty"`
	Owner      string             `json:"owner,omitempty"`
	Process    *proc.ID           `json:"process,omitempty"`
	Dir        string             `json:"dir,omitempty"`
	Red        map[string]string  `json:"red,omitempty"`
	Commit     string             `json:"commit,omitempty"`
	Stage      string             `json:"stage,omitempty"`
	Findings   []string           `json:"findings,omitempty"`
	Commands   []string           `json:"commands,omitempty"`
	Files      []string           `json:"files,omitempty"`
	Text       string             `json:"text,omitempty"`
	Result     *result.Result     `json:"result,omitempty"`
	Reached    *result.Checkpoint `json:"reached,omitempty"`
	Call       *Call              `json:"call,omitempty"`
	Cases      []record.Case      `json:"cases,omitempty"`
	IsConfined bool               `json:"confined,omitempty"`
	Claims     []result.Claim     `json:"claims,omitempty"`
	Guesses    []guess.Guess      `json:"guesses,omitempty"`
}

// Run says where a feature is built.
type Run struct {
	Branch string `json:"branch"`
	From   string `json:"from,omitempty"` // the branch that it started on; empty if HEAD was detached
	Base   string `json:"base"`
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
	Refused  []string       `json:"refused,omitempty"` // the uses of tools that it was denied
}

// Work is a commit that has passed, and the commit that it builds on.
type Work struct {
	Commit, Base string
	Result       *result.Result
}

// Finished is an implementation whose agent came to its end, the commit that it builds on, and how far it has come since.
type Finished struct {
	Commit, Base string
	Reached      result.Checkpoint
}

// Refusal is why work was sent back.
type Refusal struct {
	Stage    string
	Findings []string
	Commands []string // that later attempts must also pass
	BuildOn  string   // the commit that the next attempt starts from, if any
	Result   *result.Result
}

// BranchChosen starts a run. What came before is about another branch.
func BranchChosen(run Run) Event { return Event{line{Kind: branchChosen, Run: &run}} }

// Opened says that this process took the run lock, and where its workspaces are.
func Opened(owner, scratch string) Event {
	return Event{line{Kind: opened, Owner: owner, Dir: scratch, Process: &proc.ID{PID: os.Getpid()}}}
}

// Closed says that it ended in good order.
func Closed() Event { return Event{line{Kind: closed}} }

// Spawned says that it started a child.
func Spawned(child proc.ID) Event { return Event{line{Kind: spawned, Process: &child}} }

// Called says that an agent was called.
func Called(task string, attempt int, c Call) Event {
	return Event{line{Kind: called, Task: task, Attempt: attempt, Call: &c}}
}

// Examined says that a sweep, or a review of several tasks, passed. The key names it and what it saw.
func Examined(key string) Event { return Event{line{Kind: examined, Text: key}} }

// Warned gives later briefs a warning.
func Warned(warning string) Event { return Event{line{Kind: warned, Text: warning}} }

// HoldoutRun says how the holdout went on a commit.
func HoldoutRun(commit string, cases []record.Case) Event {
	return Event{line{Kind: holdoutRun, Commit: commit, Cases: cases}}
}

// For makes an event one of a task, at the version that has this hash. All that follow need it.
func (e Event) For(task, hash string) Event {
	e.line.Task, e.line.Hash = task, hash
	return e
}

// Established records a task's baseline.
func Established(b result.Baseline) Event {
	if b.Oracle == nil {
		return Event{line{Kind: red, Red: b.Red}}
	}
	return Event{line{Kind: frozen, Red: b.Red, Commit: b.Oracle.Commit, Files: b.Oracle.Files, Claims: b.Oracle.Claims, Guesses: b.Oracle.Guesses}}
}

// Thawed throws out the oracle's tests, so that they are written again.
func Thawed() Event { return Event{line{Kind: thawed}} }

// Started begins an attempt, in the workspace that has this home, and in the sandbox or not.
func Started(attempt int, home, base string, isConfined bool) Event {
	return Event{line{Kind: started, Attempt: attempt, Dir: home, Commit: base, IsConfined: isConfined}}
}

// Implementing says that the attempt's workspace is now the implementer's.
func Implementing() Event { return Event{line{Kind: implementing}} }

// Reached records a finished implementation, or a review that it has passed.
func Reached(f Finished) Event {
	return Event{line{Kind: reached, Commit: f.Commit, Text: f.Base, Reached: &f.Reached}}
}

// Rejected costs an attempt.
func Rejected(r Refusal) Event {
	return Event{line{Kind: rejected, Stage: r.Stage, Findings: r.Findings, Commands: r.Commands, Commit: r.BuildOn, Result: r.Result}}
}

// Interrupted ends an attempt at no cost, with a note for the next on what became of its work.
func Interrupted(note string) Event { return Event{line{Kind: interrupted, Text: note}} }

// Unfinished is Interrupted with the commit of work that the next implementer is to carry on.
func Unfinished(commit, note string) Event {
	return Event{line{Kind: interrupted, Commit: commit, Text: note}}
}

// NotVerified ends an attempt by a person at no cost.
func NotVerified(findings []string) Event { return Event{line{Kind: interrupted, Findings: findings}} }

// Failed says that no attempt is left.
func Failed() Event { return Event{line{Kind: failed}} }

// Asked has a task wait for an answer, with the commit of its work so far.
func Asked(questions []string, commit string) Event {
	return Event{line{Kind: asked, Findings: questions, Commit: commit}}
}

// Obstructed has a task wait until a person has removed an obstacle, with the commit of its work so far.
func Obstructed(reason, commit string) Event {
	return Event{line{Kind: asked, Text: reason, Commit: commit}}
}

// Paused has work wait to be accepted.
func Paused(w Work) Event {
	return Event{line{Kind: paused, Commit: w.Commit, Text: w.Base, Result: w.Result}}
}

// Passed says that work is about to land. The branch says whether it did.
func Passed(w Work) Event {
	return Event{line{Kind: passed, Commit: w.Commit, Text: w.Base, Result: w.Result}}
}

// Accepted leaves a task for a run to land.
func Accepted() Event { return Event{line{Kind: accepted}} }

// Answered ends a wait, with guidance for the next attempt.
func Answered(guidance string) Event { return Event{line{Kind: answered, Text: guidance}} }

// Retried gives a task fresh attempts, and guidance if there is any.
func Retried(guidance string) Event { return Event{line{Kind: retried, Text: guidance}} }

// Skipped rejects a task.
func Skipped() Event { return Event{line{Kind: skipped}} }

// Reverted forgets all about a task whose work was taken out.
func Reverted() Event { return Event{line{Kind: reverted}} }
