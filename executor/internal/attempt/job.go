// Package attempt makes one try at one task: a [Job] goes in, and an [Outcome] comes out.
// An attempt writes to no journal and moves no branch.
package attempt

import (
	"slices"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/plan/approval"
	"example.com/specvise/internal/plan/work"
)

// Job is all that an attempt needs beyond the repository and the approved plan.
type Job struct {
	Unit   *work.Unit
	Number int
	Base   string // the commit to build on
	// BuildOn is the commit of an earlier attempt's work, if that is to be carried on.
	BuildOn string
	// Tree is work that is finished, by a person or before an interruption. No implementer is then
	// called, nor a reviewer whose verdict is in Reached.
	Tree    string
	Reached result.Checkpoint

	Approved      gate.Approved
	ApprovedFiles approval.Files
	Frozen        []string                        // the files that oracles wrote for any task
	Keeps         func(changed []string) []string // see [gate.Input]

	Baseline result.Baseline
	// RedEarlier is how checks were red before the first task that worked towards their criteria.
	RedEarlier map[string]gate.Outcome

	// Witnesses are those that earlier tasks wrote for this one's criteria.
	Witnesses []result.Witness
	// IsTicked says that a person has ticked its boxes, so that it needs an agent only if its checks fail.
	IsTicked bool
	// Reopened says that the base holds earlier work of this very task.
	Reopened bool
	// Discarded are the files of an oracle's tests that a person has thrown out.
	Discarded []string

	// Stale is the result of an earlier version of the task, whose work may well do for this one too.
	Stale *result.Result

	// Said is what the implementer said of the work that is being carried on.
	Said result.Checkpoint
	// Ruled are the spec reviewer's verdicts on the refused work that is being carried on.
	Ruled []result.Criterion

	Oracle bool
	// Reviews are the roles that judge it. MayMend says that an implementer is there to be shown the breaks that survive.
	Reviews []agent.Role
	MayMend bool
	// Window is the spec reviewer's.
	Window   budget.Window
	Briefing brief.Briefing
}

// Ending is how an attempt ended.
type Ending string

// The endings.
const (
	Passed     Ending = "passed"
	Refused    Ending = "refused"
	Asked      Ending = "asked"      // the findings are the agent's questions
	Obstructed Ending = "obstructed" // no further attempt could help, and the one finding says what to do
)

// Outcome is what came of a job.
type Outcome struct {
	Ending   Ending
	Stage    string // that refused it
	Findings []string
	// Tree is the work, if there is any. BuildOn says that it is worth carrying on, though it did not pass.
	Tree     string
	BuildOn  bool
	Reached  result.Checkpoint
	Result   result.Result
	Baseline result.Baseline
	// LeftOut says what the agent wrote that is not in the tree, which may be why a check fails.
	LeftOut []string
}

func (o Outcome) isOver() bool { return o.Ending != "" }

func (o Outcome) refused(stage string, findings ...string) Outcome {
	o.Ending, o.Stage, o.Findings = Refused, stage, findings
	return o
}

func (j Job) has(reviewer agent.Role) bool { return slices.Contains(j.Reviews, reviewer) }
