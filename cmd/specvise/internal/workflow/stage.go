package workflow

import (
	"context"
	"slices"

	"example.com/specvise/executor"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/interview"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// Stage is what a feature needs next. Nothing stores it: it follows from the files.
type Stage int

// The stages, in the order of the chain.
const (
	Interview Stage = iota
	Plan
	Approve
	Run
	Running
	Stuck // nothing can run until a person acts
	Done
)

func (s Stage) String() string {
	return [...]string{"to interview", "to plan", "to approve", "to run", "running", "needs you", "done"}[s]
}

// Progress is a feature's stage, and how many of its tasks are done.
type Progress struct {
	Stage       Stage
	Done, Total int
	// Feature is nil if there is no spec yet, and Status if it was never approved.
	Feature *spec.Feature
	Status  *executor.Status
}

// Features lists the features under a folder, and last those whose interview has written no spec yet.
func Features(ctx context.Context, dir string) ([]string, error) {
	features, err := lint.Features(ctx, dir)
	return append(each.Of(features, func(f *spec.Feature) string { return f.Path }), interview.Unwritten(dir)...), err
}

// ProgressOf finds how far along a feature is. It need not exist yet.
func ProgressOf(ctx context.Context, path string) (Progress, error) {
	f, err := spec.Load(path)
	if err != nil {
		_, err := interview.Open(path, "") // which knows a feature yet to be written from one that cannot be read
		return Progress{Stage: Interview}, err
	}
	s := Progress{Feature: f}
	for _, t := range f.Tasks {
		if t.IsGroup() || t.Dropped || t.Optional && !t.Done {
			continue
		}
		s.Total++
		if t.Done {
			s.Done++
		}
	}
	lock, err := approval.Read(f.Layout)
	if err != nil {
		return s, err
	}
	if lock != nil && len(f.Tasks) > 0 {
		if s.Status, err = executor.ReadStatus(ctx, path); err != nil {
			return s, err
		}
		s.Done, s.Total = s.Status.Count(executor.Done), len(s.Status.Tasks)
	}
	switch {
	case s.Status != nil && (s.Status.Running || s.Status.Approval == "approved"):
		s.Stage = ofRun(s.Status)
	case s.Status == nil && s.Total > 0 && s.Done == s.Total:
		s.Stage = Done
	default:
		s.Stage, err = beforeApproval(f)
	}
	return s, err
}

func ofRun(s *executor.Status) Stage {
	switch {
	case s.Running:
		return Running
	case slices.ContainsFunc(s.Tasks, func(t executor.TaskStatus) bool { return t.Ready }):
		return Run
	case s.Outcome("") == executor.Complete:
		return Done
	}
	return Stuck
}

func beforeApproval(f *spec.Feature) (Stage, error) {
	if session, err := interview.Open(f.Path, ""); err != nil || !session.IsComplete() || session.HasUnsaved() {
		return Interview, err
	}
	findings, _, err := lint.Feature(f)
	outgrown := f.Dialect == spec.Native && slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Rule == "plan/uncovered" })
	if len(f.Tasks) == 0 || outgrown {
		return Plan, err
	}
	return Approve, err
}
