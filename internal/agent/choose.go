package agent

import (
	"os/exec"
	"slices"

	"example.com/specvise/internal/fault"
)

// Choice names an agent: a program that specvise knows, or a shell command.
type Choice struct {
	Name    string `yaml:"name" json:"name,omitempty"`
	Model   string `yaml:"model" json:"model,omitempty"`
	Command string `yaml:"command" json:"command,omitempty"`
}

// IsSet reports whether the choice names an agent, and not just a model.
func (c Choice) IsSet() bool { return c.Name != "" || c.Command != "" }

// New returns the agent that was chosen.
func (c Choice) New() (Agent, error) {
	if c.Command != "" {
		return Shell{c.Command}, nil
	}
	return nil, fault.New("there is no agent named "+c.Name, "pass --agent-cmd CMD")
}

// Names lists the agents that specvise knows.
func Names() []string { return []string{"claude", "codex", "gemini", "opencode"} }

// Installed lists the known agents that are on the PATH. It starts none of them.
func Installed() []string {
	return slices.DeleteFunc(Names(), func(name string) bool {
		_, err := exec.LookPath(name)
		return err != nil
	})
}
