package attempt

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/executor/internal/gate"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/result"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/text/secret"
	"example.com/specvise/internal/text/sentence"
)

const implementSchema = "reply-implement"

type implementReply struct {
	Summary   string                `json:"summary"`
	Decisions []string              `json:"decisions"`
	Guesses   guess.Aside           `json:"guesses"`
	Questions []string              `json:"questions"`
	Blocked   string                `json:"blocked"`
	Tests     lenient[result.Claim] `json:"tests"`
	Disputes  lenient[dispute]      `json:"disputes"`
}

type dispute struct {
	Test   string `json:"test"`
	Reason string `json:"reason"`
}

// lenient is a list that is empty if it has another form. A reply may use any key for its own ends.
type lenient[T any] []T

func (l *lenient[T]) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*[]T)(l)) != nil {
		*l = nil
	}
	return nil
}

func (reply implementReply) claims() []result.Claim {
	const most = 200
	claims := slices.Clone(reply.Tests[:min(len(reply.Tests), most)])
	for i, c := range claims {
		claims[i] = result.Claim{Name: sentence.Shorten(c.Name, 1000), Covers: bounded(c.Covers)}
	}
	return claims
}

func (reply implementReply) checkpoint() result.Checkpoint {
	var disputes []string
	for _, d := range reply.Disputes {
		disputes = append(disputes, "the implementer disputes the frozen test "+d.Test+": "+d.Reason)
	}
	return result.Checkpoint{
		Claims: reply.claims(), Disputes: bounded(disputes), Guesses: reply.Guesses.Guesses,
		Summary: sentence.Shorten(reply.Summary, 2000), Decisions: bounded(reply.Decisions), Questions: bounded(append(reply.Questions, reply.Blocked)),
	}
}

func receiptIn(home string) agent.Receipt {
	return agent.Receipt(filepath.Join(home, ".receipt", "finished"))
}

// Finished reports whether the implementer that was last started in a workspace came to its end, and what it said.
func Finished(home string, secrets secret.Set) (result.Checkpoint, bool) {
	reply, ok := agent.Finished[implementReply](receiptIn(home), implementSchema, secrets)
	return reply.checkpoint(), ok
}

func (r Runner) implement(ctx context.Context, t task, o Outcome) (Outcome, error) {
	if t.job.Tree != "" {
		return o.implemented(t.job.Tree, t.job.Reached), nil
	}
	start, briefing := r.startingTree(ctx, t, o.Baseline.Oracle), t.job.Briefing
	briefing.HasReply = len(t.job.Said.Claims) > 0
	if o.Baseline.Oracle != nil {
		briefing.Frozen = o.Baseline.Oracle.Files
	}
	b, err := brief.Fit(ctx, r.Repo, r.Plan.Feature, t.unit, briefing, start, start != t.from)
	if err != nil {
		return o, err
	}
	if b.TooLarge != "" {
		o.Ending, o.Findings = Obstructed, []string{b.TooLarge}
		return o, nil
	}
	if len(b.Trimmed) > 0 {
		r.Report.Say(t.unit.ID, progress.Warning, "to fit the context budget, the brief leaves out or shortens: "+strings.Join(b.Trimmed, ", "))
	}
	r.Report(progress.Update{Task: t.unit.ID, Step: progress.Implement, Text: fmt.Sprintf("%s (attempt %d)", t.unit.Title, t.job.Number), Context: b.Tokens, Budget: b.Budget})
	call := t.call(agent.Implement, b.Text)
	call.Estimate, call.Named, call.receipt = b.Tokens, b.Named, receiptIn(r.Workspace.Home())
	reply, failure, err := ask[implementReply](ctx, r, call, t.job.Base, start)
	if err != nil {
		return o, err
	}
	tree, problem, err := r.snapshot(ctx, t, &o)
	if err != nil || problem != "" {
		o.Tree = tree
		return o.refused(gate.GuardStage, problem), err
	}
	if failure != "" {
		o.Tree, o.BuildOn = tree, true
		return o.refused(string(agent.Implement), "the agent did not finish: "+failure), nil
	}
	r.warnOfGuesses(t, reply)
	said := reply.checkpoint()
	if start != t.from || t.job.Reopened {
		said = said.After(t.job.Said)
	}
	o = o.implemented(tree, said)
	return o, r.Reached(o.Tree, o.Reached)
}

func (r Runner) warnOfGuesses(t task, reply implementReply) {
	if problem := reply.Guesses.Problem; problem != "" {
		r.Report.Say(t.unit.ID, progress.Warning, problem)
	}
}

func (o Outcome) implemented(tree string, c result.Checkpoint) Outcome {
	o.Tree, o.Reached, o.Result.Summary, o.Result.Decisions = tree, c, c.Summary, c.Decisions
	o.Result.Guesses = c.Guesses
	if oracle := o.Baseline.Oracle; oracle != nil {
		o.Result.Guesses = guess.Riskiest(slices.Concat(oracle.Guesses, c.Guesses), guess.Round)
	}
	if len(c.Questions) > 0 {
		o.Ending, o.Findings, o.BuildOn = Asked, c.Questions, true
	}
	return o
}

// startingTree is earlier work on top of the base, if it still fits there and has not been collected.
func (r Runner) startingTree(ctx context.Context, t task, oracle *result.Tests) string {
	if t.job.BuildOn == "" {
		return t.from
	}
	tree, conflicts, err := r.Repo.Merge(ctx, t.job.Base, t.job.BuildOn)
	if err == nil {
		tree, err = r.Repo.TakeFiles(ctx, tree, t.job.Base, t.job.Discarded)
	}
	if err == nil {
		tree, err = withOracle(ctx, r.Repo, tree, oracle) // they may have been written again since
	}
	if err != nil || len(conflicts) > 0 {
		return t.from
	}
	return tree
}
