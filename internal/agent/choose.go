package agent

import (
	"maps"
	"os/exec"
	"slices"

	"example.com/specvise/internal/config"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
)

// anyACP is the name that makes Command an agent which speaks the Agent Client Protocol.
const anyACP = "acp"

// New returns the agent that was chosen.
func New(c config.Choice) (Agent, error) {
	switch {
	case c.Name == anyACP && c.Command == "":
		return nil, fault.New("the agent acp needs a command", "pass --agent-cmd CMD as well, or set its command in the config")
	case c.Name == anyACP:
		return acpCommand(c.Command, c.Model), nil
	case c.Command != "":
		return Shell{c.Command}, nil
	case c.Name == "":
		return nil, fault.New("no agent is named", "pass --agent NAME or --agent-cmd CMD")
	}
	if adapters[c.Name] == nil {
		return nil, fault.New("there is no agent named "+c.Name, suggest.Choice(c.Name, append(Names(), anyACP)))
	}
	program, err := exec.LookPath(c.Name)
	if err != nil {
		return nil, fault.New("the program "+c.Name+" is not on the PATH", "install it and log in, or choose another agent")
	}
	return Program(c.Name, program, c.Model), nil
}

// Program is the agent of one of the [Names], whose program is at a path.
func Program(name, path, model string) Agent { return adapters[name](path, model) }

// adapters are keyed by the names of their programs.
var adapters = map[string]func(program, model string) Agent{
	"claude":   func(program, model string) Agent { return claude{program, model} },
	"codex":    func(program, model string) Agent { return codex{program, model} },
	"gemini":   gemini,
	"opencode": opencode,
}

// Names lists the agents that specvise knows.
func Names() []string { return slices.Sorted(maps.Keys(adapters)) }

// Installed lists the known agents that are on the PATH. It starts none of them.
func Installed() []string {
	return slices.DeleteFunc(Names(), func(name string) bool {
		_, err := exec.LookPath(name)
		return err != nil
	})
}
