package executor

import (
	"context"
)

// Detail is all that is known of one task.
type Detail struct {
	Report   TaskReport
	Attempts []Attempt
	// Diff is its latest work, landed or not, with huge and generated files only named.
	Diff string
}

// ReadDetail reports on one task without changing anything.
func ReadDetail(ctx context.Context, path, task string) (*Detail, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	u, err := s.plan.Unit(task)
	if err != nil {
		return nil, err
	}
	d := &Detail{Report: s.taskReport(u, s.statusOf(u)), Attempts: s.attempts(u.ID)}
	if d.Report.Commit == "" {
		return d, nil
	}
	commit, err := s.repo.Resolve(ctx, d.Report.Commit)
	if err != nil || commit == "" {
		return d, err
	}
	d.Diff, err = s.diffForReview(ctx, commit+"^", commit)
	return d, err
}
