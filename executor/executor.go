package executor

import (
	"context"

	"example.com/specvise/executor/internal/check"
	"example.com/specvise/executor/internal/run"
)

// Run builds a feature's open tasks, or resumes doing so, and returns where they then stand.
// Tasks that fail or wait for a person are in the status. An error means that the run itself had
// to stop; the status is then there too, unless the run never began.
func Run(ctx context.Context, path string, opts Options) (*Status, error) {
	return run.Run(ctx, path, opts)
}

// CheckReady returns the error with which [Run] would refuse to begin, short of choosing an agent.
func CheckReady(ctx context.Context, path string) error {
	return run.CheckReady(ctx, path)
}

// DryRun writes the brief of every open task. It starts no agent, runs no command and changes nothing.
func DryRun(ctx context.Context, path string, opts Options) (*Estimate, error) {
	return run.DryRun(ctx, path, opts)
}

// Stop asks the run of a feature to end as if it were interrupted, whichever process runs it. It
// does not wait for that.
func Stop(ctx context.Context, path string) error {
	return run.Stop(ctx, path)
}

// Verify puts the user's working tree through the gate as an attempt at one task, and lands it on
// the run's branch if it passes. It is reviewed only if an agent is named in the options or the
// config. A refusal is an error with the findings, and costs no attempt.
func Verify(ctx context.Context, path, task string, opts Options) (*TaskReport, error) {
	return run.Verify(ctx, path, task, opts)
}

// NextTasks lists the ready tasks that may be built side by side, on any machines.
func NextTasks(ctx context.Context, path string) ([]string, error) {
	return run.NextTasks(ctx, path)
}

// BuildTask builds, gates and reviews one ready task, and writes what came of that to a result file for [LandResults].
// It moves no branch. The file is written even if the task fails or the build is stopped, and an error then says so.
func BuildTask(ctx context.Context, path, task, file string, opts Options) error {
	return run.BuildTask(ctx, path, task, file, opts)
}

// LandResults guards and gates the work in each result file of [BuildTask] on the branch's tip, in the order of the plan, and
// lands what passes. It calls no agent. A file that does not land keeps no other from landing, and is named in the error.
func LandResults(ctx context.Context, path string, files []string, opts Options) (*Status, error) {
	return run.LandResults(ctx, path, files, opts)
}

// Check runs the checks and witnesses of finished tasks on a copy of the working tree, each command once. With no
// paths it takes every feature that has a lock in the current folder's repository. It calls no agent.
func Check(ctx context.Context, paths []string, opts CheckOptions) ([]FeatureCheck, error) {
	return check.Run(ctx, paths, opts)
}

// Prove says whether the working tree does what a spec says, however it was built. It needs no plan and no lock, and writes nothing in
// the repository. With no path and no intent, it takes the one feature that the work has changed.
func Prove(ctx context.Context, path string, opts ProveOptions) (*Report, error) {
	return run.Prove(ctx, path, opts)
}
