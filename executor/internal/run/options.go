package run

import (
	"cmp"
	"fmt"
	"time"

	"example.com/specvise/executor/internal/report"
	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/fault"
)

// Options steer a run. What is left at its zero value comes from the config.
type Options struct {
	// Agent is the name of an agent that specvise knows, and AgentCommand a shell command to run as
	// one. Either takes every role.
	Agent, AgentCommand string
	// Task limits the run to one task.
	Task           string
	Jobs, Attempts int
	AttemptTimeout time.Duration
	// Reviews holds any of "spec", "quality" (of each task) and "final" (of the whole branch). An empty list that is not nil means none.
	Reviews []string
	// Oracle has a separate agent write each task's missing tests first.
	Oracle bool
	// Holdout is a folder of checks, outside the repository, that no agent is told about.
	Holdout string
	// MaxCost, in US dollars, and MaxTokens stop the run once its branch has used that much.
	MaxCost   float64
	MaxTokens int
	// WaitForQuota sleeps through a usage limit instead of stopping.
	WaitForQuota bool
	// Sandbox confines agents, setup and checks. The config can ask for that too. Otherwise they are only kept from writing the
	// user's checkout and reading the holdout, where that can be done. NoSandbox turns both off.
	Sandbox, NoSandbox bool
	// Unpushable are globs of files that [LandResults] must not change, since the branch could then not be pushed.
	Unpushable []string
	// Pause holds each task for a person before it lands. Without Decide it then waits for [Accept].
	Pause  bool
	Decide func(task report.TaskReport, diff string) (Decision, error)

	// Trust is asked when the lock was approved on another machine, and is given every command that it allows.
	Trust func(commands []string) (bool, error)
	// ChooseAgent is asked when no agent is named anywhere, and is given those that are installed. It
	// returns a name, a shell command, or neither.
	ChooseAgent func(installed []string) (name, command string, err error)
	// Progress is told what happens, one event at a time.
	Progress func(Event)
}

// Decision is what a person makes of a paused task. The zero Decision rejects it.
type Decision struct {
	Accept bool
	Stop   bool   // start no further task
	Change string // what another attempt is to do differently
}

func (o Options) withDefaults(c config.Run) (Options, error) {
	if o.Jobs < 0 || o.Attempts < 0 || o.AttemptTimeout < 0 || o.MaxCost < 0 || o.MaxTokens < 0 {
		return o, fault.New("jobs, attempts, timeouts and caps cannot be negative", "pass a positive number")
	}
	o.Jobs, o.Attempts, o.AttemptTimeout = cmp.Or(o.Jobs, c.Jobs), cmp.Or(o.Attempts, c.Attempts), cmp.Or(o.AttemptTimeout, c.AttemptTimeout)
	o.MaxCost, o.MaxTokens = cmp.Or(o.MaxCost, c.MaxCost), cmp.Or(o.MaxTokens, c.MaxTokens)
	if o.Reviews == nil {
		o.Reviews = c.Reviews
	}
	for _, review := range o.Reviews {
		if reviewRoles[review] == "" {
			return o, fault.New(fmt.Sprintf("there is no review %q", review), "use spec, quality or final, several with commas, or none")
		}
	}
	return o, nil
}

var reviewRoles = map[string]agent.Role{"spec": agent.SpecReview, "quality": agent.QualityReview, "final": agent.QualityReview}

// roles lists the roles that the options call for.
func (o Options) roles() []agent.Role {
	roles := []agent.Role{agent.Implement}
	for _, review := range o.Reviews {
		roles = distinct.Append(roles, reviewRoles[review])
	}
	if o.Oracle {
		roles = append(roles, agent.Oracle)
	}
	return roles
}

// taskReviews lists the roles that review each task.
func (o Options) taskReviews() (roles []agent.Role) {
	for _, review := range o.Reviews {
		if review != "final" {
			roles = append(roles, reviewRoles[review])
		}
	}
	return roles
}

// agentFor falls back on the implementer's agent.
func (o Options) agentFor(c *config.Config, role agent.Role) config.Choice {
	if o.Agent != "" || o.AgentCommand != "" {
		return c.Named(role, o.Agent, o.AgentCommand)
	}
	if choice := c.AgentFor(role); choice.IsSet() {
		return choice
	}
	return c.AgentFor(agent.Implement)
}

func (o Options) windowOf(c *config.Config, role agent.Role) budget.Window {
	return c.WindowOf(o.agentFor(c, role))
}
