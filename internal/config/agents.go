package config

import (
	"cmp"
	"slices"
)

// Role is the job that an agent is given. Package agent names them.
type Role string

// Choice names an agent: a program that specvise knows, or a shell command.
type Choice struct {
	Name    string `yaml:"name"`
	Model   string `yaml:"model"`
	Command string `yaml:"command"`
}

// IsSet reports whether the choice names an agent, and not just a model.
func (c Choice) IsSet() bool { return c.Name != "" || c.Command != "" }

// AgentFor returns the config's choice for a role. It may be empty.
func (c *Config) AgentFor(role Role) Choice {
	own := c.Roles[role]
	if own.IsSet() {
		return own
	}
	choice := c.Agent
	choice.Model = cmp.Or(own.Model, choice.Model)
	return choice
}

// Named returns the agent that flags name. It takes only the model from the config, and only if
// that was meant for this agent.
func (c *Config) Named(role Role, name, command string) Choice {
	choice := Choice{Name: name, Command: command}
	if configured := c.AgentFor(role); !configured.IsSet() || configured.Name == name {
		choice.Model = configured.Model
	}
	return choice
}

func (c *Config) agentCommands() []string {
	commands := []string{c.Agent.Command}
	for _, choice := range c.Roles {
		commands = append(commands, choice.Command)
	}
	slices.Sort(commands)
	return slices.DeleteFunc(slices.Compact(commands), func(command string) bool { return command == "" })
}
