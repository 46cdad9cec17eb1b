package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/specvise/executor/internal/attempt"
	"example.com/specvise/executor/internal/progress"
	"example.com/specvise/executor/internal/runstate/journal"
	"example.com/specvise/executor/internal/runstate/record"
	"example.com/specvise/executor/internal/runstate/rundir"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
)

// agentPool holds the agent of each role, and the caps on what they may spend.
type agentPool struct {
	config  *config.Config
	opts    *Options // in which it names the agent that a person chooses
	journal *journal.Journal
	spent   func() record.Spent
	dir     rundir.Dir
	report  progress.Func
	chosen  map[agent.Role]namedAgent
	memory  agent.Memory
	// unmetered says why a cap cannot be held, once that is known.
	unmetered atomic.Pointer[fault.Error]
	warnOfCap sync.Once
}

type namedAgent struct {
	agent agent.Agent
	name  string
}

func (p *agentPool) has(role agent.Role) bool { return p.chosen[role].agent != nil }

// forCall returns the agent for a call, which waits while its service is away, and stops the run if it stays so.
func (p *agentPool) forCall(c attempt.Call) agent.Agent {
	return agent.Func(func(ctx context.Context, req agent.Request) (agent.Result, error) {
		if !p.has(req.Role) { // none was named, since nothing seemed left to build
			return agent.Result{}, noAgent()
		}
		name := p.chosen[req.Role].name
		waiting := func(why string) { p.report.Say(req.Task, progress.Waiting, name+": "+why) }
		metered := agent.Func(func(ctx context.Context, req agent.Request) (agent.Result, error) { return p.runMetered(ctx, c, req) })
		result, err := agent.Patient{Agent: metered, Pauses: agent.Backoff, WaitForQuota: p.opts.WaitForQuota, Waiting: waiting}.Run(ctx, req)
		return result, cmp.Or(err, result.Outage(name))
	})
}

// choose finds the agent of each role. It never picks one by itself, since that would spend money that nobody agreed to.
func (p *agentPool) choose(roles []agent.Role, required bool) error {
	p.chosen = map[agent.Role]namedAgent{}
	for _, role := range roles {
		if !p.opts.agentFor(p.config, role).IsSet() {
			if !required {
				continue
			}
			if err := p.askForAgent(); err != nil {
				return err
			}
		}
		choice := p.opts.agentFor(p.config, role)
		chosen, err := agent.New(choice)
		if err != nil {
			return err
		}
		p.chosen[role] = namedAgent{chosen, cmp.Or(choice.Name, "command")}
		_, isShell := chosen.(agent.Shell)
		p.noteUnmetered("a shell command", isShell, isShell)
	}
	return nil
}

func (p *agentPool) askForAgent() (err error) {
	if p.opts.ChooseAgent != nil {
		p.opts.Agent, p.opts.AgentCommand, err = p.opts.ChooseAgent(agent.Installed())
	}
	if err == nil && p.opts.Agent+p.opts.AgentCommand == "" {
		return noAgent()
	}
	return err
}

func noAgent() error {
	installed := agent.Installed()
	if len(installed) == 0 {
		return fault.New("no agent is named, and none of "+strings.Join(agent.Names(), ", ")+" is installed", "install one, or pass --agent-cmd CMD")
	}
	return fault.New("no agent is named; these are installed: "+strings.Join(installed, ", "), "pass --agent NAME or --agent-cmd CMD, or set `agent` in the config")
}

// runMetered runs one process of an agent, which is capped, logged and recorded.
func (p *agentPool) runMetered(ctx context.Context, c attempt.Call, req agent.Request) (agent.Result, error) {
	if err := p.checkCaps(); err != nil {
		return agent.Result{}, err
	}
	if err := p.checkMemory(req); err != nil {
		return agent.Result{}, err
	}
	label := cmp.Or(c.Label, string(c.Role))
	log := p.dir.OpenLog(c.Task, c.Attempt, label)
	defer log.Close()
	if err := p.dir.SaveBrief(c.Task, c.Attempt, label, req.Brief); err != nil {
		return agent.Result{}, err
	}
	req.Log, req.Timeout, req.Silence = log, p.opts.AttemptTimeout, p.config.Run.SilenceTimeout
	room := 1 << 20
	req.Say = func(line string) {
		if room <= 0 {
			return
		}
		if room -= len(line) + 1; room <= 0 {
			line = "[the rest is only in its log]"
		}
		p.report.Say(c.Task, progress.Output, line)
	}
	chosen, start := p.chosen[c.Role], time.Now()
	if req.Confine != nil {
		req.State = agent.StateOf(chosen.name)
	}
	result, err := chosen.agent.Run(ctx, req)
	call := journal.Call{
		Role: c.Role, Agent: chosen.name, Seconds: time.Since(start).Seconds(), Usage: result.Usage, Named: c.Named, Refused: result.Refused,
		Estimate: cmp.Or(c.Estimate, budget.Overhead+budget.Tokens(req.Brief)), Budget: p.opts.windowOf(p.config, agent.Implement).Budget(),
	}
	recordErr := p.journal.Append(journal.Called(c.Task, c.Attempt, call))
	if used := result.Usage; result.Failure == "" && err == nil {
		p.noteUnmetered(chosen.name, used.Cost == nil, used.InputTokens+used.OutputTokens == 0)
	}
	for _, refusal := range call.Refusals() {
		p.report.Say(c.Task, progress.Warning, refusal)
	}
	// The next run would take a changed file for the user's own, so it is told now.
	return result, cmp.Or(p.checkMemory(req), err, recordErr)
}

// checkMemory covers the programs of all roles, since a writer can reach the files of any.
func (p *agentPool) checkMemory(req agent.Request) error {
	programs := each.Of(slices.Collect(maps.Values(p.chosen)), func(chosen namedAgent) string { return chosen.name })
	slices.Sort(programs)
	return p.memory.Check(slices.Compact(programs), req)
}

// noteUnmetered makes a cap that was given for this run an error if it cannot be held. The config's are for whichever agent reports.
func (p *agentPool) noteUnmetered(name string, lacksCost, lacksTokens bool) {
	for flag, c := range map[string]struct{ isInert, isOwn bool }{
		"--max-tokens": {lacksTokens && p.opts.MaxTokens > 0, p.opts.MaxTokens != p.config.Run.MaxTokens},
		"--max-cost":   {lacksCost && p.opts.MaxCost > 0, p.opts.MaxCost != p.config.Run.MaxCost},
	} {
		why := name + " reports no " + strings.TrimPrefix(flag, "--max-") + ", so " + flag + " cannot hold it"
		if c.isInert && c.isOwn {
			p.unmetered.Store(fault.New(why, "leave that out, and limit --attempts and --attempt-timeout"))
		} else if c.isInert {
			p.warnOfCap.Do(func() { p.report.Say("", progress.Warning, why) })
		}
	}
}

func (p *agentPool) checkCaps() error {
	switch spent := p.spent(); {
	case p.opts.MaxCost > 0 && spent.Cost >= p.opts.MaxCost:
		return fault.New(fmt.Sprintf("the run has cost $%.2f, and its cap is $%.2f", spent.Cost, p.opts.MaxCost), "raise --max-cost to go on").WithKind(fault.Waiting)
	case p.opts.MaxTokens > 0 && spent.Tokens >= p.opts.MaxTokens:
		return fault.New(fmt.Sprintf("the run has used %d tokens, and its cap is %d", spent.Tokens, p.opts.MaxTokens), "raise --max-tokens to go on").WithKind(fault.Waiting)
	case p.unmetered.Load() != nil:
		return p.unmetered.Load()
	}
	return nil
}
