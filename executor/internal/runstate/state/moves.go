package state

import (
	"slices"

	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/spec"
)

// Step is what a run does next for a task that is ready.
type Step int

// The steps.
const (
	Attempt Step = iota
	Land         // its work was accepted, or had passed when an earlier run was stopped
	GiveUp
)

// Next chooses the step for a task, given the branch's tip and the attempts that a task may use.
func Next(kind spec.TaskKind, h journal.History, tip string, attempts int) Step {
	switch {
	case h.Accepted, h.Landing != nil && h.Landing.Result != nil && h.Landing.Base == tip:
		return Land
	case h.Failures >= attempts, h.Failures > 0 && kind == spec.VerifyTask: // no agent could change how that ends
		return GiveUp
	}
	return Attempt
}

// Move is something that a person does to a task.
type Move = string

// The moves. RequestChanges is a retry of work that exists, with a note.
const (
	Accept         Move = "accept"
	Answer         Move = "answer"
	Retry          Move = "retry"
	RequestChanges Move = "request changes"
	Skip           Move = "skip"
	RollBack       Move = "roll back"
)

// moves has the states from which each move is allowed, and those in which it is worth offering.
var moves = map[Move]struct{ allowed, offered []State }{
	Accept:         {allowed: []State{Waiting, Done}},
	Answer:         {allowed: []State{Waiting}},
	Retry:          {[]State{Todo, Waiting, Failed, Blocked, Stale, Skipped, Done}, []State{Failed, Skipped}},
	RequestChanges: {offered: []State{Waiting, Failed, Done}},
	Skip:           {[]State{Todo, Waiting, Failed, Blocked, Stale, Skipped}, []State{Todo, Waiting, Failed, Blocked}},
	RollBack:       {[]State{Done, Stale, Todo, Failed, Skipped}, []State{Done, Stale}},
}

// Allows reports whether a command may make a move.
func Allows(s State, m Move) bool { return slices.Contains(moves[m].allowed, s) }

// Offers reports whether a screen should offer a move. Undoing landed work takes the run lock, so it waits for a run to end.
func Offers(s State, awaits, m Move, running bool) bool {
	isLanded := s == Done || s == Stale
	return awaits == m || slices.Contains(moves[m].offered, s) && (!isLanded || !running)
}

// Outcome is how a run stands as a whole.
type Outcome string

// The outcomes.
const (
	Complete   Outcome = "complete"   // every task is done or skipped
	Failing    Outcome = "failing"    // a task or a holdout case has failed, or a criterion is missing
	Unfinished Outcome = "unfinished" // a task is still to be run, or waits for a person
)

// OutcomeOf lets a failure outrank a wait.
func OutcomeOf(tasks []State, otherFailures int) Outcome {
	switch {
	case otherFailures > 0, slices.Contains(tasks, Failed):
		return Failing
	case slices.ContainsFunc(tasks, func(s State) bool { return !s.IsSettled() }):
		return Unfinished
	}
	return Complete
}
