package executor

import (
	"example.com/specvise/executor/internal/check"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/run"
	"example.com/specvise/executor/internal/runstate/state"
)

// Options and the types beside it steer a run, and are what it tells of itself.
type (
	Options      = run.Options
	ProveOptions = run.ProveOptions
	Decision     = run.Decision
	Event        = run.Event
	Step         = progress.Step
	Brief        = run.Brief
	Estimate     = run.Estimate
)

// The steps of a task, in order, and the events that are none.
const (
	StepPrepare   = progress.Prepare
	StepRed       = progress.Red
	StepOracle    = progress.Oracle
	StepImplement = progress.Implement
	StepGreen     = progress.Green
	StepReview    = progress.Review
	StepLanded    = progress.Landed
	StepRefused   = progress.Refused
	StepFailed    = progress.Failed
	StepWaiting   = progress.Waiting
	StepWarning   = progress.Warning
	StepOutput    = progress.Output
)

// Status and its parts say where a run stands. schemas/status.json describes it.
type (
	Status     = report.Status
	TaskStatus = state.Task
	State      = state.State
	Outcome    = state.Outcome
	Evidence   = result.Evidence
)

// The states of a task, the outcomes of a run and the levels of evidence.
const (
	Todo    = state.Todo
	Running = state.Running
	Waiting = state.Waiting
	Done    = state.Done
	Failed  = state.Failed
	Blocked = state.Blocked
	Stale   = state.Stale
	Skipped = state.Skipped

	Complete   = state.Complete
	Failing    = state.Failing
	Unfinished = state.Unfinished

	Independent = result.Independent
	SelfTested  = result.SelfTested
	NoEvidence  = result.NoEvidence
)

// Report and its parts say what was built and proved. schemas/report.json and schemas/log.json describe it.
type (
	Report          = report.Report
	TaskReport      = report.TaskReport
	CriterionReport = report.CriterionReport
	Coverage        = report.Coverage
	Holdout         = report.Holdout
	Audit           = report.Audit
	Models          = report.Models
	AgentRun        = report.AgentRun
	Metric          = report.Metric
	Change          = result.Change
	Attempt         = report.Attempt
	Log             = report.Log
)

// CheckOptions and the rest are what [Check] takes and gives. schemas/check.json describes them.
type (
	CheckOptions   = check.Options
	FeatureCheck   = check.Feature
	CriterionCheck = check.Criterion
	CheckResult    = check.Result
)

// The results of a check.
const (
	Holds    = check.Holds
	Broken   = check.Broken
	Unproved = check.Unproved
)
