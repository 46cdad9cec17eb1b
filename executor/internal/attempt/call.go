package attempt

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/text/sentence"
)

// Call is one brief for one role.
type Call struct {
	Role     agent.Role
	Task     string
	Attempt  int
	Brief    string
	Label    string // of its logs, if not the role
	Estimate int
	Named    map[string]int
	Criteria []string      // the ids that a reviewer must rule on
	receipt  agent.Receipt // set if what it leaves in the workspace is to outlive an interruption
}

// Agents gives the agent that is to take a call.
type Agents func(Call) agent.Agent

func (t task) call(role agent.Role, text string) Call {
	return Call{Role: role, Task: t.unit.ID, Attempt: t.job.Number, Brief: text}
}

// ask has a role work on a clean checkout of a tree. It returns the reply, or else why the agent gave none.
func ask[T any](ctx context.Context, r Runner, c Call, commit, tree string) (reply T, failure string, err error) {
	w, schema := r.Workspace, "reply-"+string(c.Role)
	err = w.Checkout(ctx, commit, tree)
	if err == nil && c.receipt != "" {
		c.receipt.Clear()
		err = r.Implementing()
	}
	if err != nil {
		return reply, "", err
	}
	if agent.Writes(c.Role) {
		schema = implementSchema
	}
	reply, result, err := agent.Ask[T](ctx, r.Agents(c), agent.Request{
		Role: c.Role, Task: c.Task, Attempt: c.Attempt, Brief: brief.Relative(c.Brief, r.Repo.Root), Dir: w.Dir(), Env: w.Environ(), Owner: w.Policy.Owner, Started: w.Policy.Started,
		Confine: w.Confine(true), Secrets: w.Policy.Secrets, Receipt: c.receipt, Criteria: c.Criteria,
	}, schema, agent.Writes(c.Role))
	if result.Failure != "" {
		failure = cmp.Or(result.Detail, string(result.Failure))
	}
	return reply, failure, err
}

// bounded keeps an agent's list to a size that a person would read.
func bounded(texts []string) []string {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
	texts = texts[:min(len(texts), 30)]
	for i := range texts {
		texts[i] = sentence.Shorten(texts[i], 1000)
	}
	return texts
}
