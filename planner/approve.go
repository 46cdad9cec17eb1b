package planner

import (
	"context"
	"fmt"
	"os/user"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/repo/git"
)

// ReviewOptions steer how tasks are grouped for approval.
type ReviewOptions struct {
	// Granularity bounds the units that other tools' small tasks are grouped into.
	Granularity string
	// Optional takes in the tasks that the list marks as optional.
	Optional bool
}

// Decision is how a person approved.
type Decision struct {
	Reviewed bool   // they were shown every task and command
	Override string // why the objections do not stop them
}

// Refusal returns an error if the objections stand.
func (r *Review) Refusal(override string) error {
	if cycles := r.feature.Graph().Cycles; len(cycles) > 0 {
		t := cycles[0][0]
		return fault.At(t.Place.Doc.Path, t.Place.Line(), "not approved: "+t.ID+" is part of a cycle and could never start",
			"remove one Needs: of the cycle; --override cannot help here").WithKind(fault.Failed)
	}
	if n := len(r.Objections); n > 0 && strings.TrimSpace(override) == "" {
		return fault.At(r.feature.Path, 0, fmt.Sprintf("not approved: %d of its findings must be settled first", n),
			"settle them, or pass --override REASON to approve anyway").WithKind(fault.Failed)
	}
	return nil
}

// Approve writes the lock, and returns its path.
func (r *Review) Approve(ctx context.Context, d Decision) (string, error) {
	if err := r.Refusal(d.Override); err != nil {
		return "", err
	}
	lock := approval.New(r.feature, r.config, r.granularity, r.units)
	lock.Kept = r.kept
	lock.ApprovedBy, lock.Reviewed, lock.Override = approver(ctx, r.feature.Dir()), d.Reviewed, strings.TrimSpace(d.Override)
	return approval.Path(r.feature.Layout), lock.Save(r.feature)
}

func approver(ctx context.Context, dir string) string {
	if repo, err := git.Open(ctx, dir); err == nil {
		if committer, err := repo.Committer(ctx); err == nil {
			return committer
		}
	}
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return "unknown"
}
