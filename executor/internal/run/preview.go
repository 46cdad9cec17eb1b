package run

import (
	"cmp"
	"context"
	"slices"

	"example.com/specvise/executor/internal/runstate"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// PreviewBrief is the brief that a unit would get if it were started now.
func PreviewBrief(ctx context.Context, f *runstate.Feature, u *work.Unit, opts Options) (Brief, error) {
	b, err := brief.Fit(ctx, f.Repo, f.Source.Feature, u, briefingFor(f, u, opts), cmp.Or(f.Branch.Tip(), f.Revision), false)
	return Brief{u.ID, f.Secrets().Mask(b.Text), b.Tokens, b.Budget, b.Trimmed, b.TooLarge}, err
}

// Brief is what an implementer is told, and how much of its context that takes.
type Brief struct {
	Task string `json:"task"`
	Text string `json:"text"`
	// Tokens estimates the brief, the files that it names and the agent's own overhead.
	Tokens int `json:"tokens"`
	Budget int `json:"budget"`
	// Trimmed says what was left out to meet the budget.
	Trimmed []string `json:"trimmed"`
	// TooLarge is set, and proposes a split, if the task is not to be dispatched.
	TooLarge string `json:"too_large,omitempty"`
}

// Estimate is what a run would do.
type Estimate struct {
	Briefs []Brief `json:"briefs"`
	// Calls and Tokens hold if every task passes first time.
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// DryRun is that of package executor.
func DryRun(ctx context.Context, path string, opts Options) (*Estimate, error) {
	f, err := runstate.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	r, err := newRun(ctx, f, opts)
	if err != nil {
		return nil, err
	}
	c := f.Source.Config
	e, tokens := &Estimate{Briefs: []Brief{}}, map[*work.Unit]int{}
	for i, t := range f.Statuses(false) {
		if u := f.Plan.Units[i]; !t.Status.IsSettled() && u.Kind == spec.CodeTask && (r.only == nil || u == r.only) {
			b, err := PreviewBrief(ctx, f, u, opts)
			if err != nil {
				return nil, err
			}
			e.Briefs, tokens[u] = append(e.Briefs, b), b.Tokens
		}
	}
	e.Calls, e.Tokens = brief.Forecast{
		Reviews: r.opts.Reviews, Oracle: opts.Oracle, Commands: slices.Concat(c.Build, c.Keep), Window: opts.windowOf(c, agent.SpecReview),
		IsOpen: func(u *work.Unit) bool { return tokens[u] > 0 }, Tokens: func(u *work.Unit) int { return tokens[u] },
	}.Of(f.Plan)
	return e, nil
}
