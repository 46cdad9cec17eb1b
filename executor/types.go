package executor

import (
	"example.com/specvise/executor/internal/check"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/report"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/executor/internal/run"
	"example.com/specvise/executor/internal/runstate/state"
)

type (
	// Options steer a run.
	Options = run.Options
	// ProveOptions steer [Prove].
	ProveOptions = run.ProveOptions
	// Decision is a person's word on paused work.
	Decision = run.Decision
	// Event is what a run tells of itself.
	Event = run.Event
	// Step is the kind of an event.
	Step = progress.Step
	// Brief is what an implementer would be told.
	Brief = run.Brief
	// Estimate is what a run would do.
	Estimate = run.Estimate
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

type (
	// Status says where a run stands. schemas/status.json describes it.
	Status = report.Status
	// TaskStatus says where a task stands, and why.
	TaskStatus = state.Task
	// State is a task's status in a word.
	State = state.State
	// Outcome is how a run ended.
	Outcome = state.Outcome
	// Evidence is how well a criterion was proved.
	Evidence = result.Evidence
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

type (
	// Report says what was built and proved. schemas/report.json describes it.
	Report = report.Report
	// TaskReport is a task's part of a report.
	TaskReport = report.TaskReport
	// CriterionReport is a criterion's ruling and proof.
	CriterionReport = report.CriterionReport
	// Coverage ties a criterion to its tasks.
	Coverage = report.Coverage
	// Holdout is what the hidden tests found.
	Holdout = report.Holdout
	// Audit says whether the tasks were the right size.
	Audit = report.Audit
	// Models are the figures of an audit that are only calculated.
	Models = report.Models
	// AgentRun is one implementer's part of an audit.
	AgentRun = report.AgentRun
	// Metric is one measure of an agent's run.
	Metric = report.Metric
	// Change is a test that was lost, or whose earlier version fails.
	Change = result.Change
	// Attempt is one try at a task. schemas/log.json describes it.
	Attempt = report.Attempt
	// Log is what was kept of one part of an attempt.
	Log = report.Log
)

type (
	// CheckOptions steer [Check].
	CheckOptions = check.Options
	// FeatureCheck is what [Check] finds of a feature. schemas/check.json describes it.
	FeatureCheck = check.Feature
	// CriterionCheck is what it finds of a criterion.
	CriterionCheck = check.Criterion
	// CheckResult says whether a criterion holds.
	CheckResult = check.Result
)

// The results of a check.
const (
	Holds    = check.Holds
	Broken   = check.Broken
	Unproved = check.Unproved
)
