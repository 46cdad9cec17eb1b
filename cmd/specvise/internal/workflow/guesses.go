package workflow

import (
	"context"

	"example.com/specvise/executor"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/interview"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// OpenInterview begins or resumes a feature's interview, with the guesses that its builders have reported.
func OpenInterview(ctx context.Context, path, notes string) (*interview.Session, error) {
	s, err := interview.Open(path, notes)
	if err != nil {
		return nil, err
	}
	for _, t := range builtTasks(ctx, s.Path()) {
		if err := s.Offer("the builder of "+t.ID, t.Guesses); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// builtTasks is empty where there is no run to report on. The interview needs none, and `report` says what is wrong with one.
func builtTasks(ctx context.Context, path string) []executor.TaskReport {
	f, err := spec.Load(path)
	if err != nil {
		return nil
	}
	if lock, _ := approval.Read(f.Layout); lock == nil {
		return nil
	}
	report, err := executor.ReadReport(ctx, path)
	if err != nil {
		return nil
	}
	return report.Tasks
}

// KeepGuesses leaves a planner's guesses for the interview to ask.
func KeepGuesses(p *planner.Proposal) error {
	if len(p.Guesses) == 0 {
		return nil
	}
	s, err := interview.Open(p.Feature.Path, "")
	if err != nil {
		return err
	}
	return s.Offer("the planner", p.Guesses)
}
