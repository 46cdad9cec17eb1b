package executor

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/git"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/internal/work"
	"example.com/specvise/spec"
)

// withTicks returns a tree whose task list is the user's, with the boxes of landed work ticked.
func (s *session) withTicks(ctx context.Context, tree string, tick, untick []*spec.Task) (string, error) {
	var isDone func(t *spec.Task) bool
	isDone = func(t *spec.Task) bool {
		if t.IsGroup() {
			return !slices.ContainsFunc(t.Children, func(c *spec.Task) bool { return !c.Optional && !c.Dropped && !isDone(c) })
		}
		l, known := s.landed[t.ID]
		return slices.Contains(tick, t) || !slices.Contains(untick, t) && (known && !l.undone || !known && t.Done)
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
	mode := "100644"
	if info, err := os.Stat(s.feature.TaskList.Path); err == nil && info.Mode()&0o100 != 0 {
		mode = "100755"
	}
	return s.repo.Edit(ctx, tree, map[string]git.Entry{path: {Mode: mode, Object: blob}})
}

func (s *session) commitMessage(u *work.Unit, result *journal.Result) string {
	var b strings.Builder
	b.WriteString(oneLine(u.ID+": "+sentence.Shorten(u.Title, 100)) + "\n\n")
	if summary := oneLine(result.Summary); summary != "" {
		fmt.Fprintf(&b, "The agent's summary: %s\n\n", summary)
	}
	fmt.Fprintf(&b, "%s\n%s: %s\n", s.featureLine(), evidenceTrailer, result.Evidence)
	for i, t := range u.Tasks {
		fmt.Fprintf(&b, "%s: %s\n%s: %s\n", taskTrailer, oneLine(t.ID), hashTrailer, u.TaskHashes[i])
	}
	return b.String()
}
