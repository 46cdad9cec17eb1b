package run

import (
	"context"
	"slices"
	"sort"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
)

// recheck asks whether work that has passed still does, on another tree.
type recheck struct {
	gate     gate.Gate
	approved gate.Approved
	report   progress.Func
	base     string   // on which the keeps did as well as they must
	checks   []string // which must pass, with their tests as they were approved
	keeps    []string
}

// regression is why a tree no longer passes. Check is the one that fails, or "" if it is the build or a keep.
type regression struct{ check, why string }

// on returns nil if a tree passes.
func (c recheck) on(ctx context.Context, tree string) (*regression, error) {
	for _, command := range slices.Compact(slices.Sorted(slices.Values(c.checks))) {
		check, err := c.gate.RunApproved(ctx, c.approved, c.base, tree, command)
		if err == nil && check.Outcome != gate.Pass {
			if check, err = c.gate.RunApproved(ctx, c.approved, c.base, tree, command); err == nil && check.Outcome == gate.Pass {
				c.report.Say("", progress.Warning, "`"+command+"` is flaky: it failed, and then passed on the same files")
			}
		}
		if err != nil {
			return nil, err
		} else if check.Outcome != gate.Pass {
			return &regression{command, check.Explain()}, nil
		}
	}
	v, err := c.gate.Green(ctx, c.base, tree, nil, slices.DeleteFunc(slices.Clone(c.keeps), func(keep string) bool { return slices.Contains(c.checks, keep) }))
	if err != nil || len(v.Findings) == 0 {
		return nil, err
	}
	return &regression{why: strings.Join(v.Findings, "\n")}, nil
}

// blame returns the first of a line of commits that does not pass, or "" unless its parent is seen to pass now.
// The fault is then the machine's, and no commit's.
func (c recheck) blame(ctx context.Context, commits []string) (culprit string, err error) {
	fails := func(i int) bool {
		if err != nil {
			return true
		}
		var found *regression
		found, err = c.on(ctx, commits[i])
		return found != nil
	}
	first := sort.Search(len(commits), fails)
	if first == 0 || first == len(commits) || fails(first-1) || !fails(first) || err != nil {
		return "", err
	}
	return commits[first], nil
}

func checksOf(units []*work.Unit) []string {
	return slices.Concat(each.Of(units, (*work.Unit).Checks)...)
}

func (r *run) recheck(g gate.Gate, base string, checks, keeps []string) recheck {
	return recheck{g, approvedTests(r.feature, r.approvedTests), r.reporter.update, base, checks, keeps}
}

// freshGate has a new workspace, which is set up anew for each tree and so holds nothing that was made from another.
func (r *run) freshGate() (g gate.Gate, remove func()) {
	w := r.workspace("fresh")
	w.Policy.IsManifest = func(string) bool { return true }
	return r.gate(w), w.Close
}
