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

func (s *Seen) add(runs ...seenRun) {
	const most = 64
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, runs...)
	s.runs = slices.Delete(s.runs, 0, max(len(s.runs)-most, 0))
}

// on returns the runs on a tree, the latest first.
func (s *Seen) on(tree string) (checks []Check) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, run := range slices.Backward(s.runs) {
		if run.tree == tree {
			checks = append(checks, run.check)
		}
	}
	return checks
}

// Landed says that a commit holds a tree, and beside that only its record and its ticks.
func (s *Seen) Landed(commit, tree string) {
	for _, check := range slices.Backward(s.on(tree)) {
		s.add(seenRun{commit, check})
	}
}

// Has reports whether a command's last run on a tree is known.
func (s *Seen) Has(tree, command string) bool {
	return slices.ContainsFunc(s.on(tree), func(c Check) bool { return c.Command == command })
}

// OnBase returns the run of a command on a commit. It runs it only if that is not known.
func (g Gate) OnBase(ctx context.Context, commit, command string) (Check, error) {
	return g.recall(ctx, commit, commit, command)
}

func (g Gate) recall(ctx context.Context, commit, tree, command string) (Check, error) {
	for _, check := range g.Seen.on(tree) {
		if check.Command == command {
			return check, nil
		}
	}
	return g.RunOne(ctx, commit, tree, command)
}
