package executor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"example.com/specvise/executor/internal/branch"
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/repo/workspace"
)

// freshGate has a new workspace, which is set up anew for each tree and so holds nothing that was made from another.
func (r *run) freshGate() (g gate.Gate, remove func()) {
	w := r.workspace("fresh")
	w.Policy.IsManifest = func(string) bool { return true }
	return r.gate(w), func() { _ = workspace.Remove(w.Home()) }
}

// sweepLast tries the branch as someone who clones it would: the checks of every task, the build and the keep commands.
func sweepLast(ctx context.Context, r *run, s sweeper) (isClean bool, err error) {
	f := r.feature
	g, remove := r.freshGate()
	defer remove()
	s.gate, s.keyPrefix = g, "last "
	if isClean, err := s.sweepIf(ctx, true); err != nil || !isClean {
		return false, err
	}
	keeps, tip := f.source.Config.Keep, f.branch.Tip()
	key := "last keep " + tip
	if len(keeps) == 0 && !g.Builds || tip == r.approved || len(f.branch.Done()) == 0 || slices.Contains(f.journal.Totals().Examined, key) {
		return true, nil
	}
	findingsOn := func(commit string) string {
		v, greenErr := g.Green(ctx, r.approved, commit, nil, keeps)
		err = cmp.Or(err, greenErr)
		return strings.Join(v.Findings, "\n")
	}
	findings := findingsOn(tip)
	if err != nil {
		return false, err
	}
	if findings == "" {
		return true, f.journal.Append(journal.Examined(key))
	}
	list, err := f.repo.Run(ctx, "rev-list", "--reverse", "--first-parent", r.approved+".."+tip)
	commits := append([]string{r.approved}, strings.Fields(list)...)
	first := sort.Search(len(commits)-1, func(i int) bool { return findingsOn(commits[i]) != "" })
	if err != nil {
		return false, err
	}
	return false, s.takeOut(ctx, commits[first], findings)
}

// takeOut sends back the task that made a commit, or else stops the run.
func (s *sweeper) takeOut(ctx context.Context, commit, findings string) error {
	f := s.feature
	for _, u := range f.branch.Done() {
		if !slices.Contains(f.branch.Commits(u), commit) {
			continue
		}
		if _, err := f.branch.Revert(ctx, u, s.files); err == nil {
			return rejectLanded(f, s.report, u, "sweep", "it was taken out again, since in a new workspace with a new setup "+findings)
		} else if !errors.Is(err, branch.ErrEntangled) {
			return err
		}
	}
	return f.fault("the branch fails in a new workspace from commit "+commit+" on, and no task can be taken out for that:",
		"put it right, then run COMMAND again", "run").With(findings).WithKind(fault.Waiting)
}
