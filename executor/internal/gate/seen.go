package gate

import (
	"context"
	"slices"
	"sync"
)

// Seen remembers the latest whole runs of commands, so that a tree which has landed need not be run again as a base.
type Seen struct {
	mu   sync.Mutex
	runs []seenRun // oldest first
}

type seenRun struct {
	tree  string
	check Check
}

func (s *Seen) add(tree string, check Check) {
	const most = 64
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs[max(len(s.runs)-most+1, 0):], seenRun{tree, check})
}

// all may be read without the lock, since no run is ever overwritten.
func (s *Seen) all() []seenRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.runs
}

// Landed says that a commit holds a tree, and beside that only its record and its ticks.
func (s *Seen) Landed(commit, tree string) {
	for _, run := range s.all() {
		if run.tree == tree {
			s.add(commit, run.check)
		}
	}
}

// Last returns a command's last run on a tree, if that is known.
func (s *Seen) Last(tree, command string) (_ Check, isKnown bool) {
	for _, run := range slices.Backward(s.all()) {
		if run.tree == tree && run.check.Command == command {
			return run.check, true
		}
	}
	return Check{}, false
}

// OnBase returns the run of a command on a commit. It runs it only if that is not known.
func (g Gate) OnBase(ctx context.Context, commit, command string) (Check, error) {
	return g.recall(ctx, commit, commit, command)
}

func (g Gate) recall(ctx context.Context, commit, tree, command string) (Check, error) {
	if check, isKnown := g.Seen.Last(tree, command); isKnown {
		return check, nil
	}
	return g.RunOne(ctx, commit, tree, command)
}
