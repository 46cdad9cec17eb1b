package workflow

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/planner"
	"example.com/specvise/spec"
)

// PlanRequest says how to write a feature's task list. At most one of Update, Annotate, Refine and
// From is set. With none, the list is planned afresh.
type PlanRequest struct {
	Update, Annotate bool
	Refine           string // how the agent is to change the list
	From             string // a file to import

	Granularity         string
	Agent, AgentCommand string

	Force    bool   // replace a list that exists
	DryRun   bool   // save nothing
	Override string // why to keep an agent's plan despite its problems

	Dialogue
}

// PlanOutcome is what became of a proposed task list.
type PlanOutcome int

// The outcomes.
const (
	NotSaved  PlanOutcome = iota // a dry run
	Unchanged                    // an edit that found nothing to do
	Saved
	Merged // saved, together with an edit that was made meanwhile
)

// PlanResult is a task list and what became of it.
type PlanResult struct {
	FeaturePath string
	Proposal    *planner.Proposal
	Outcome     PlanOutcome
}

// WritePlan proposes a task list and saves it. It starts again if the list changes under it.
func WritePlan(ctx context.Context, path string, r PlanRequest) (result PlanResult, err error) {
	err = atomicfile.Retry(ctx, func() error {
		result, err = r.writeOnce(ctx, path)
		return err
	})
	return result, err
}

func (r PlanRequest) writeOnce(ctx context.Context, path string) (PlanResult, error) {
	f, err := r.load(path)
	if err != nil {
		return PlanResult{}, err
	}
	if !r.Force && !r.DryRun && !r.editsList() {
		if err := planner.CheckNew(f); err != nil {
			return PlanResult{}, err
		}
	}
	p, err := r.propose(ctx, f)
	if err != nil {
		return PlanResult{}, err
	}
	if p, err = r.settleProblems(ctx, p); err != nil {
		return PlanResult{}, err
	}
	outcome, err := r.save(p, f)
	if err == nil && !r.DryRun {
		err = keepGuesses(f.Path, p)
	}
	if err != nil {
		return PlanResult{}, err
	}
	return PlanResult{FeaturePath: f.Path, Proposal: p, Outcome: outcome}, nil
}

func (r PlanRequest) editsList() bool { return r.Update || r.Annotate || r.Refine != "" }

// load lets an import begin a feature that has no files yet.
func (r PlanRequest) load(path string) (*spec.Feature, error) {
	f, err := spec.Load(path)
	if err == nil || r.From == "" {
		return f, err
	}
	entries, _ := os.ReadDir(path)
	isEmptyFolder := len(entries) == 0 && !strings.HasSuffix(path, ".md")
	if isEmptyFolder || errors.Is(err, fs.ErrNotExist) {
		return planner.Empty(path), nil
	}
	return nil, err
}

func (r PlanRequest) propose(ctx context.Context, f *spec.Feature) (*planner.Proposal, error) {
	opts := r.options(ctx, f)
	switch {
	case r.Update:
		return planner.Update(ctx, f, opts)
	case r.Annotate:
		return planner.Annotate(ctx, f, opts)
	case r.Refine != "":
		if r.Agent != "" || r.AgentCommand != "" {
			r.say("The agent is revising the plan…")
		}
		return planner.Refine(ctx, f, r.Refine, opts)
	case r.From != "":
		return planner.Import(f, r.From, opts)
	}
	if r.Agent != "" || r.AgentCommand != "" {
		r.say("The agent is planning…")
	}
	return planner.Plan(ctx, f, opts)
}

func (r PlanRequest) options(ctx context.Context, f *spec.Feature) planner.Options {
	opts := planner.Options{Granularity: r.Granularity, Agent: r.Agent, AgentCommand: r.AgentCommand, Progress: r.say}
	if r.Answer != nil {
		opts.Ask = func(question string) (string, error) { return r.answerAgent(ctx, f.Path, question) }
	}
	return opts
}

func (r PlanRequest) save(p *planner.Proposal, read *spec.Feature) (PlanOutcome, error) {
	switch {
	case r.DryRun:
		return NotSaved, nil
	case r.editsList() && p.Diff == "":
		return Unchanged, nil
	case r.Update: // costs nothing to work out again, if the list has changed
		return Saved, p.SaveOver(read)
	case r.editsList() && r.Confirm != nil:
		if err := r.Confirm(p.Diff); err != nil {
			return NotSaved, err
		}
	}
	merged, err := p.SaveMerged(read)
	if merged {
		return Merged, err
	}
	return Saved, err
}
