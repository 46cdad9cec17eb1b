// Package attempt makes one try at one task: a [Job] goes in, and an [Outcome] comes out. Both are plain
// values that survive JSON. An attempt writes to no journal and moves no branch.
package attempt

import (
	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/approval"
)

// Job is all that an attempt needs beyond the repository and the approved plan.
type Job struct {
	Task   string `json:"task"`
	Number int    `json:"number"`
	Base   string `json:"base"` // the commit to build on
	// BuildOn is the commit of an earlier attempt's work, if that is to be carried on.
	BuildOn string `json:"build_on,omitempty"`
	// Tree is work that is finished, by a person or before an interruption. No implementer is then
	// called, nor a reviewer whose verdict is in Reached.
	Tree    string            `json:"tree,omitempty"`
	Reached result.Checkpoint `json:"reached,omitzero"`

	Approved      string         `json:"approved"` // the commit whose tests a person approved
	ApprovedFiles approval.Files `json:"approved_files"`
	Frozen        []string       `json:"frozen,omitempty"` // the files that oracles wrote for any task
	Keeps         gate.Keeps     `json:"keeps"`

	Baseline result.Baseline `json:"baseline"`
	// RedEarlier is how checks were red before the first task that worked towards their criteria.
	RedEarlier map[string]gate.Outcome `json:"red_earlier,omitempty"`

	// Witnesses are those that earlier tasks wrote for this one's criteria.
	Witnesses []result.Witness `json:"witnesses,omitempty"`
	// IsTicked says that a person has ticked its boxes, so that it needs an agent only if its checks fail.
	IsTicked bool `json:"ticked,omitempty"`
	// Reopened says that the base holds earlier work of this very task.
	Reopened bool `json:"reopened,omitempty"`
	// Discarded are the files of an oracle's tests that a person has thrown out.
	Discarded []string `json:"discarded,omitempty"`

	Oracle        bool           `json:"oracle"`
	SpecReview    bool           `json:"spec_review"`
	QualityReview bool           `json:"quality_review"`
	Briefing      brief.Briefing `json:"briefing"`
}

// Ending is how an attempt ended.
type Ending string

// The endings.
const (
	Passed   Ending = "passed"
	Refused  Ending = "refused"
	Asked    Ending = "asked"     // the findings are the agent's questions
	TooLarge Ending = "too large" // no agent was called, and the one finding says what to do
)

// Outcome is what came of a job.
type Outcome struct {
	Ending   Ending   `json:"ending"`
	Stage    string   `json:"stage,omitempty"` // that refused it
	Findings []string `json:"findings,omitempty"`
	// Tree is the work, if there is any. BuildOn says that it is worth carrying on, though it did not pass.
	Tree     string            `json:"tree,omitempty"`
	BuildOn  bool              `json:"build_on"`
	Reached  result.Checkpoint `json:"reached,omitzero"`
	Result   result.Result     `json:"result"`
	Baseline result.Baseline   `json:"baseline"`
	// LeftOut says what the agent wrote that is not in the tree, which may be why a check fails.
	LeftOut []string `json:"left_out,omitempty"`
}

func (o Outcome) isOver() bool { return o.Ending != "" }

func (o Outcome) refused(stage string, findings ...string) Outcome {
	o.Ending, o.Stage, o.Findings = Refused, stage, findings
	return o
}
