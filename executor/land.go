package executor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// land commits a tree that passed the gate on top of the tip.
func (r *run) land(ctx context.Context, u *work.Unit, tip, tree string, result *journal.Result) error {
	r.landing.Lock()
	defer r.landing.Unlock()
	if err := r.pin(ctx); err != nil {
		return err
	}
	tree, err := r.withTicks(ctx, tree, u.Tasks, nil)
	if err != nil {
		return err
	}
	commit, err := r.repo.Commit(ctx, tree, r.commitMessage(u, result), r.sign, tip)
	if err != nil {
		return err
	}
	// The journal goes first: a result without a commit is harmless, but not the other way round.
	if err := r.record(u, journal.Event{Type: journal.Passed, Commit: commit, Result: result}); err != nil {
		return err
	}
	if err := r.moveBranch(ctx, tip, commit); err != nil {
		return err
	}
	r.mu.Lock()
	for i, t := range u.Tasks {
		r.landed[t.ID] = landing{commit: commit, hash: u.TaskHashes[i], evidence: result.Evidence}
	}
	r.mu.Unlock()
	r.reportf(u.ID, StepLanded, "landed as %s, evidence: %s", commit[:8], result.Evidence)
	return nil
}

// withTicks returns a tree whose task list is the user's, with the boxes of landed work ticked.
func (s *session) withTicks(ctx context.Context, tree string, tick, untick []*spec.Task) (string, error) {
	var isDone func(t *spec.Task) bool
	isDone = func(t *spec.Task) bool {
		if t.IsGroup() {
			return !slices.ContainsFunc(t.Children, func(c *spec.Task) bool { return !c.Optional && !c.Dropped && !isDone(c) })
		}
		l, known := s.landed[t.ID]
		return slices.Contains(tick, t) || !slices.Contains(untick, t) && (known && !l.reverted || !known && t.Done)
	}
	var edits []spec.Edit
	s.mu.Lock()
	for _, t := range s.feature.Tasks {
		if done := isDone(t); done != t.Done {
			edits = append(edits, t.Tick(done)...)
		}
	}
	s.mu.Unlock()

	content, err := s.feature.TaskList.Apply(edits...)
	if err != nil {
		return "", err
	}
	path, err := s.repo.Relative(s.feature.TaskList.Path)
	if err != nil {
		return "", err
	}
	blob, err := s.repo.Write(ctx, path, content)
	if err != nil {
		return "", err
	}
	return s.repo.Edit(ctx, tree, map[string]git.Entry{path: {Mode: "100644", Object: blob}})
}

func (s *session) commitMessage(u *work.Unit, result *journal.Result) string {
	var b strings.Builder
	b.WriteString(oneLine(u.ID+": "+u.Title) + "\n\n")
	if summary := oneLine(result.Summary); summary != "" {
		fmt.Fprintf(&b, "The agent's summary: %s\n\n", summary)
	}
	fmt.Fprintf(&b, "%s\n%s: %s\n", s.featureLine(), evidenceTrailer, result.Evidence)
	for i, t := range u.Tasks {
		fmt.Fprintf(&b, "%s: %s\n%s: %s\n", taskTrailer, oneLine(t.ID), hashTrailer, u.TaskHashes[i])
	}
	return b.String()
}
