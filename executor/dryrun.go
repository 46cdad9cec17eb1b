package executor

import (
	"cmp"
	"context"

	"example.com/specvise/spec"
)

// Estimate is what a run would do.
type Estimate struct {
	Briefs []Brief `json:"briefs"`
	// Calls and Tokens hold if every task passes first time.
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// DryRun writes the brief of every open task. It starts no agent, runs no command and changes nothing.
func DryRun(ctx context.Context, path string, opts Options) (*Estimate, error) {
	r, err := openRun(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	e := &Estimate{Briefs: []Brief{}}
	for i, t := range r.taskStatuses(false) {
		if u := r.plan.Units[i]; t.Status != Done && t.Status != Skipped && u.Kind == spec.CodeTask && (r.only == nil || u == r.only) {
			b, err := r.briefFor(ctx, u, cmp.Or(r.currentTip(), r.revision), false, r.windowOf(opts))
			if err != nil {
				return nil, err
			}
			calls := len(r.opts.roles())
			e.Briefs, e.Calls, e.Tokens = append(e.Briefs, b), e.Calls+calls, e.Tokens+calls*b.Tokens
		}
	}
	return e, nil
}
