package run

import (
	"context"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/executor/internal/runstate/state"
)

// dropSpentRefs deletes the refs of work that has landed, and all others once the finished branch is merged.
// An oracle's stays for as long as the journal has the gate use its tests.
func dropSpentRefs(ctx context.Context, f *runstate.Feature) error {
	list, err := f.Repo.Run(ctx, "for-each-ref", "--format=%(refname)", f.Dir.Refs()+"/")
	if err != nil || list == "" {
		return err
	}
	isOver := false
	if !slices.ContainsFunc(f.Statuses(false), func(t state.Task) bool { return !t.Status.IsSettled() }) {
		isOver = len(f.Branch.Done()) > 0 && !f.Branch.IsMergeable(ctx)
	}
	isSpent := map[string]bool{}
	for _, u := range f.Plan.Units {
		isSpent[f.Dir.WorkRef(u.ID)] = isOver || f.Branch.IsDone(u)
		isSpent[f.Dir.WorkRef(u.ID)+"-oracle"] = f.History(u).Baseline.Oracle == nil
	}
	return f.Repo.DeleteRefs(ctx, slices.DeleteFunc(strings.Split(list, "\n"), func(ref string) bool {
		if spent, isPlanned := isSpent[ref]; isPlanned {
			return !spent
		}
		return !isOver
	}))
}
