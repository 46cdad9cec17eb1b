package planner

import (
	"cmp"
	"context"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// Refine has an agent change a task list as asked. Tasks that it leaves as they are keep their bytes.
func Refine(ctx context.Context, f *spec.Feature, request string, opts Options) (*Proposal, error) {
	s, err := sizingOfList(f, opts)
	if err != nil {
		return nil, err
	}
	if !opts.hasAgent() {
		return nil, fault.New("refining a plan takes an agent", "pass --agent NAME or --agent-cmd CMD, or use `specvise task`")
	}
	opts.sayf("The agent is revising the plan…")
	c := &consultation{sizing: s, opts: opts}
	p, _, err := c.rounds(ctx, c.refineBrief(request), nil, c.reconciled)
	return p, err
}

// reconciled edits the list until it matches the agent's. Done tasks are history, and stay.
func (c *consultation) reconciled(planned []plannedTask) (*Proposal, error) {
	e, ids := newEditor(c.feature), map[string]string{}
	var previous *spec.Task
	for _, p := range planned {
		if t := c.feature.Task(p.ID); t != nil {
			ids[p.ID] = t.ID
		} else {
			ids[p.ID] = e.add(previous, cmp.Or(sentence.Inert(p.Title), "TBD"), p.notes())
		}
		previous = e.now.Task(ids[p.ID])
	}
	kept := map[string]bool{}
	for _, p := range planned {
		fields := Fields{Title: sentence.Inert(p.Title), Covers: append([]string{}, p.Covers...), Needs: []string{}, Files: p.Files, Checks: p.Checks, Kind: p.Kind}
		for _, id := range p.Needs {
			fields.Needs = append(fields.Needs, cmp.Or(ids[id], id))
		}
		if t := e.now.Task(ids[p.ID]); t != nil && !t.Done {
			e.apply(fields.edits(t)...)
		}
		kept[ids[p.ID]] = true
	}
	for _, t := range c.feature.Tasks {
		if !kept[t.ID] && !t.Done && !t.IsGroup() {
			e.remove(t.ID)
		}
	}
	return e.proposal()
}
