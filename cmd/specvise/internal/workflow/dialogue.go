package workflow

import (
	"context"
	"strings"

	"example.com/specvise/internal/fault"
	"example.com/specvise/planner"
)

// Dialogue is how planning reaches a person. A front end leaves nil what it cannot do.
type Dialogue struct {
	// Say is told how the work is going.
	Say func(line string)
	// Answer puts an agent's question. Without it, a question ends the planning.
	Answer func(question string) (string, error)
	// Decide asks what to do with a plan that has problems. Without it, the plan is refused.
	Decide func(refusal *fault.Error) (Decision, error)
	// Confirm shows what Annotate or Refine proposes, and returns an error to leave it unsaved. Without it, it is saved.
	Confirm func(diff string) error
}

// Decision is what a person wants done with a plan that has problems. An empty one is asked for again.
type Decision struct {
	Revise string // what the agent is to change
	Accept string // why the plan will do as it is
}

func (d Dialogue) say(line string) {
	if d.Say != nil {
		d.Say(line)
	}
}

// answerAgent saves an answer at once, so that it outlives a plan that fails.
func (r PlanRequest) answerAgent(ctx context.Context, path, question string) (string, error) {
	answer, err := r.Answer(question)
	if err != nil || strings.TrimSpace(answer) == "" {
		return "", err
	}
	if r.DryRun {
		r.say("With --stdout, the answer is not saved in the spec.")
		return answer, nil
	}
	saved, err := planner.SaveAnswer(ctx, path, question, answer)
	if err == nil {
		r.say("Added the answer to the constraints in " + saved + ".")
	}
	return answer, err
}

// settleProblems never lets a plan with problems through unless a person gives a reason.
func (r PlanRequest) settleProblems(ctx context.Context, p *planner.Proposal) (*planner.Proposal, error) {
	for len(p.Problems) > 0 {
		decision, err := r.decide(p)
		switch {
		case err != nil:
			return nil, err
		case decision.Accept != "":
			return p, p.Accept(decision.Accept)
		case decision.Revise != "":
			revised, err := planner.Refine(ctx, p.Feature, decision.Revise, r.options(ctx, p.Feature))
			if err != nil {
				return nil, err
			}
			revised.Diff, revised.Guesses = p.Diff+revised.Diff, append(p.Guesses, revised.Guesses...)
			p = revised
		}
	}
	return p, nil
}

func (r PlanRequest) decide(p *planner.Proposal) (Decision, error) {
	if r.Override != "" {
		return Decision{Accept: r.Override}, nil
	}
	refusal := fault.At(p.Path, 0, "not saved: the agent's plan still has problems:", "run it again, plan offline, or pass --override REASON").
		With("  " + strings.Join(p.Problems, "\n  ")).WithKind(fault.Failed)
	if r.Decide == nil {
		return Decision{}, refusal
	}
	return r.Decide(refusal)
}
