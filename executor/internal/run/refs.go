package executor

import (
	"context"
	"slices"
	"strings"
)

// dropSpentRefs deletes the refs of work that has landed, and all others once the finished branch is merged.
// An oracle's stays for as long as the journal has the gate use its tests.
func dropSpentRefs(ctx context.Context, f *feature) error {
	list, err := f.repo.Run(ctx, "for-each-ref", "--format=%(refname)", f.dir.Refs()+"/")
	if err != nil || list == "" {
		return err
	}
	isOver := false
	if !slices.ContainsFunc(f.statuses(false), func(t TaskStatus) bool { return !t.isSettled() }) {
		isOver = len(f.branch.Done()) > 0 && !f.branch.IsMergeable(ctx)
	}
	isSpent := map[string]bool{}
	for _, u := range f.plan.Units {
		isSpent[f.dir.WorkRef(u.ID)] = isOver || f.branch.IsDone(u)
		isSpent[f.dir.WorkRef(u.ID)+"-oracle"] = f.history(u).Baseline.Oracle == nil
	}
	return f.repo.DeleteRefs(ctx, slices.DeleteFunc(strings.Split(list, "\n"), func(ref string) bool {
		if spent, isPlanned := isSpent[ref]; isPlanned {
			return !spent
		}
		return !isOver
	}))
}
