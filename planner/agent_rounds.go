package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/agent/consult"
	"example.com/specvise/internal/agent/guess"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// corrections is how often a plan goes back to a fresh agent.
const corrections = 3

// rounds asks for a plan, and sends its problems back to a fresh agent until there are none or no round is left.
func (c *consultation) rounds(ctx context.Context, request string, exempt []*spec.Requirement, build func([]plannedTask) (*Proposal, error)) (*Proposal, []plannedTask, error) {
	var best *Proposal
	var tasks []plannedTask
	var problems []string
	ofEarlierPhases := c.guesses
	for round := 0; round <= corrections; round++ {
		reply, err := c.ask(ctx, request+correction(tasks, problems))
		before := len(problems)
		switch unusable, ok := errors.AsType[*consult.ReplyError](err); {
		case ok && (unusable.Failure == agent.BadReply || unusable.Failure == agent.Crashed):
			problems = []string{unusable.Detail}
		case err != nil:
			return nil, nil, err
		case len(reply.Tasks) == 0:
			problems = []string{"the reply holds no tasks"}
		default:
			if best, err = build(reply.Tasks); err != nil {
				return nil, nil, err
			}
			if err := c.findProblems(best, exempt); err != nil {
				return nil, nil, err
			}
			tasks, problems = reply.Tasks, best.Problems
			c.keepGuesses(ofEarlierPhases, reply.Guesses)
			best.Guesses = c.guesses
		}
		if round == 0 && len(problems) > 0 {
			c.opts.sayf("Problems in the first plan: %d", len(problems))
		} else if round > 0 {
			c.opts.sayf("Round %d of %d: problems: %d before, %d after", round, corrections, before, len(problems))
		}
		if len(problems) == 0 {
			break
		}
	}
	if best == nil {
		return nil, nil, fault.At(c.feature.Path, 0, "the agent gave no usable plan: "+problems[0], "try another agent, or plan offline").WithKind(fault.Failed)
	}
	return best, tasks, nil
}

// keepGuesses puts a round's guesses in the place of the last round's, since a fresh agent words the same points anew.
func (c *consultation) keepGuesses(kept []guess.Guess, sent guess.Aside) {
	if sent.Problem != "" {
		c.opts.sayf("%s", sentence.UpperFirst(sent.Problem))
	}
	if len(sent.Guesses) > 0 {
		c.guesses = guess.Riskiest(guess.Unsettled(c.feature, slices.Concat(kept, sent.Guesses)), guess.Round)
	}
}

// ask calls the agent again for as long as it has questions that the user answers.
func (c *consultation) ask(ctx context.Context, request string) (planReply, error) {
	chosen, err := agent.New(c.config.Named(agent.Plan, c.opts.Agent, c.opts.AgentCommand))
	if err != nil {
		return planReply{}, err
	}
	const mostAnswers = 20
	for {
		c.calls++
		text := request
		if len(c.answers) > 0 {
			text += "## What the user has answered\n\n" + strings.Join(c.answers, "\n") + "\n"
		}
		reply, err := consult.Ask[planReply](ctx, c.config, consult.Call{Agent: chosen, Role: agent.Plan, Attempt: c.calls, Brief: text})
		if err != nil || len(reply.Questions) == 0 {
			return reply, err
		}
		if c.opts.Ask == nil || len(c.answers) >= mostAnswers {
			return reply, fault.At(c.feature.Path, 0, "the planning agent has questions:", "answer them in the spec, or plan in a terminal").
				With("  " + strings.Join(reply.Questions, "\n  ")).WithKind(fault.Waiting)
		}
		for _, question := range reply.Questions {
			answer, err := c.opts.Ask(question)
			if err != nil {
				return reply, err
			}
			c.answers = append(c.answers, "- "+sentence.OneLine(question)+" "+cmp.Or(answer, "(No preference: decide it yourself.)"))
		}
	}
}

// findProblems holds an agent's plan to the lint rules and limits that a person's is held to.
func (c *consultation) findProblems(p *Proposal, exempt []*spec.Requirement) error {
	findings, _, err := lint.Feature(p.Feature)
	for _, f := range findings {
		counts := f.Severity == rules.Error && (strings.HasPrefix(f.Rule, "plan/") || f.Path == p.Path) || f.Rule == "plan/too-large" || f.Rule == "plan/placeholder"
		isExempt := f.Rule == "plan/uncovered" && slices.ContainsFunc(exempt, func(req *spec.Requirement) bool {
			s, _ := p.Feature.Statement(req.ID)
			return s.Whole.Contains(f.Place)
		})
		if counts && !isExempt {
			p.Problems = append(p.Problems, f.Message+" ["+f.Rule+"]")
		}
	}
	for _, t := range p.Feature.Tasks {
		if tokens := c.tokensOf(t.Files) + budget.Overhead; tokens > c.config.Window().Ceiling() && len(t.Files) > 1 {
			p.Problems = append(p.Problems, fmt.Sprintf("%s names files of about %d tokens, which is more than an agent can hold", t.ID, tokens))
		}
	}
	return err
}
