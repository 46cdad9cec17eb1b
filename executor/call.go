package executor

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/specvise/executor/internal/journal"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/budget"
	"example.com/specvise/internal/fault"
)

type chosenAgent struct {
	agent.Agent
	name string
}

func (s *session) choiceFor(role agent.Role, opts Options) agent.Choice {
	if opts.Agent != "" || opts.AgentCommand != "" {
		return s.config.Named(role, opts.Agent, opts.AgentCommand)
	}
	choice := s.config.AgentFor(role)
	if !choice.IsSet() {
		choice = s.config.AgentFor(agent.Implement)
	}
	return choice
}

func (s *session) windowOf(opts Options) budget.Window {
	choice := s.choiceFor(agent.Implement, opts)
	return budget.WindowOf(s.config.Windows, choice.Model, choice.Name)
}

// chooseAgents never picks one by itself, since that would spend money that nobody agreed to.
func (r *run) chooseAgents(roles []agent.Role, required bool) (err error) {
	r.agents = map[agent.Role]chosenAgent{}
	for _, role := range roles {
		if !r.choiceFor(role, r.opts).IsSet() {
			if !required {
				continue
			}
			if r.opts.Agent, r.opts.AgentCommand, err = r.askForAgent(); err != nil {
				return err
			}
		}
		choice := r.choiceFor(role, r.opts)
		chosen, err := choice.New()
		if err != nil {
			return err
		}
		r.agents[role] = chosenAgent{chosen, cmp.Or(choice.Name, "command")}
	}
	return nil
}

func (r *run) askForAgent() (name, command string, err error) {
	installed := agent.Installed()
	if r.opts.ChooseAgent != nil {
		if name, command, err = r.opts.ChooseAgent(installed); err != nil || name+command != "" {
			return name, command, err
		}
	}
	if len(installed) == 0 {
		return "", "", fault.New("no agent is named, and none of "+strings.Join(agent.Names(), ", ")+" is installed", "install one, or pass --agent-cmd CMD")
	}
	return "", "", fault.New("no agent is named; these are installed: "+strings.Join(installed, ", "), "pass --agent NAME or --agent-cmd CMD, or set `agent` in the config")
}

// call is one brief for one role.
type call struct {
	role     agent.Role
	task     string
	attempt  int
	room     *room
	brief    string
	label    string // of its logs, if not the role
	estimate int
	named    map[string]int
}

// metered is an agent whose every process is capped, logged and recorded, and tried again while its service is away.
type metered struct {
	*run
	call
}

// ask returns a role's reply, or else why the agent gave none. What is not the task's fault is an error.
func ask[T any](ctx context.Context, r *run, c call) (reply T, failure string, err error) {
	schema := "reply-" + string(c.role)
	if c.role.Writes() {
		schema = "reply-implement"
	}
	reply, result, err := agent.Ask[T](ctx, metered{r, c}, agent.Request{
		Role: c.role, Task: c.task, Attempt: c.attempt, Brief: c.brief, Dir: c.room.Dir, Env: c.room.environ(),
		Timeout: r.opts.AttemptTimeout, Silence: r.config.Run.SilenceTimeout, Owner: r.owner, Started: r.started,
	}, schema, c.role.Writes())
	if result.Failure != "" {
		failure = cmp.Or(result.Detail, string(result.Failure))
	}
	return reply, failure, err
}

var backoff = []time.Duration{5 * time.Second, 20 * time.Second, time.Minute, 3 * time.Minute, 10 * time.Minute}

// Run implements agent.Agent.
func (m metered) Run(ctx context.Context, req agent.Request) (agent.Result, error) {
	const cutShort = "\n## An earlier process was cut short\n\nWhatever it changed is in the working tree.\n"
	for overloads, name := 0, m.agents[m.role].name; ; {
		result, err := m.once(ctx, req)
		var pause time.Duration
		switch {
		case err != nil:
			return result, err
		case result.Failure == agent.BadLogin:
			return result, fault.New(name+" is not logged in: "+result.Detail, "log in with "+name+", then run the command again")
		case result.Failure == agent.UsageLimit && m.opts.WaitForQuota:
			if pause = time.Until(result.ResetsAt) + time.Second; result.ResetsAt.IsZero() || pause < 0 {
				pause = 15 * time.Minute
			}
		case result.Failure == agent.UsageLimit:
			return result, fault.New(name+" has reached its usage limit: "+result.Detail, "run the command again later, or pass --wait-quota").WithKind(fault.Waiting)
		case result.Failure == agent.Overloaded && overloads < len(backoff):
			pause, overloads = backoff[overloads], overloads+1
		case result.Failure == agent.Overloaded:
			return result, fault.New(name+" is still overloaded or out of reach: "+result.Detail, "run the command again later").WithKind(fault.Waiting)
		default:
			return result, nil
		}
		m.reportf(m.task, StepWaiting, "%s: %s; trying again in %s", name, result.Failure, pause.Round(time.Second))
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(pause):
		}
		if m.role.Writes() && !strings.HasSuffix(req.Brief, cutShort) {
			req.Brief += cutShort
		}
	}
}

func (m metered) once(ctx context.Context, req agent.Request) (agent.Result, error) {
	if err := m.checkCaps(); err != nil {
		return agent.Result{}, err
	}
	log, err := m.openLog(m.task, m.attempt, cmp.Or(m.label, string(m.role)))
	if err != nil {
		return agent.Result{}, err
	}
	defer log.Close()
	if err := m.saveBrief(m.task, m.attempt, cmp.Or(m.label, string(m.role)), req.Brief); err != nil {
		return agent.Result{}, err
	}
	req.Log = log
	req.Say = func(line string) { m.reportf(m.task, StepOutput, "%s", line) }
	chosen, start := m.agents[m.role], time.Now()
	result, err := chosen.Run(ctx, req)
	recordErr := m.journal.Append(journal.Event{Type: journal.Called, Task: m.task, Attempt: m.attempt, Call: &journal.Call{
		Role: m.role, Agent: chosen.name, Seconds: time.Since(start).Seconds(), Usage: result.Usage, Named: m.named,
		Estimate: cmp.Or(m.estimate, budget.Overhead+budget.Tokens(req.Brief)), Budget: m.windowOf(m.opts).Budget(),
	}})
	if m.opts.MaxCost > 0 && result.Usage.Cost == nil && result.Failure == "" && m.role == agent.Implement {
		m.reportf(m.task, StepWarning, "%s reports no cost, so --max-cost cannot hold it; use --max-tokens", chosen.name)
	}
	return result, firstError(err, recordErr)
}

func (r *run) checkCaps() error {
	switch spent := r.journal.Totals(); {
	case r.opts.MaxCost > 0 && spent.Cost >= r.opts.MaxCost:
		return fault.New(fmt.Sprintf("the run has cost $%.2f, and its cap is $%.2f", spent.Cost, r.opts.MaxCost), "raise --max-cost to go on").WithKind(fault.Waiting)
	case r.opts.MaxTokens > 0 && spent.Tokens >= r.opts.MaxTokens:
		return fault.New(fmt.Sprintf("the run has used %d tokens, and its cap is %d", spent.Tokens, r.opts.MaxTokens), "raise --max-tokens to go on").WithKind(fault.Waiting)
	}
	return nil
}
