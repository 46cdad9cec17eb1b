package agent

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BuildCaches are the folders outside a project that its tools write to.
func BuildCaches() []string { return buildCaches(Request{Env: os.Environ()}) }

// StateOf lists where a named agent keeps its login and its sessions. Any other may be a script around one of them.
func StateOf(name string) []string {
	here := Request{Env: os.Environ()}
	state := map[string][]string{
		"claude":   {here.claudeHome(), filepath.Join(here.home(), ".claude.json")},
		"codex":    {here.codexHome()},
		"gemini":   {here.geminiHome()},
		"opencode": {here.opencodeIn("XDG_DATA_HOME", ".local/share"), here.opencodeIn("XDG_STATE_HOME", ".local/state"), here.opencodeHome()},
	}
	if own, isNamed := state[name]; isNamed {
		for _, path := range own {
			if filepath.Ext(path) != ".json" {
				_ = os.MkdirAll(path, 0o700) // it cannot do so itself when confined, and says so if this fails
			}
		}
		return own
	}
	return slices.Concat(slices.Collect(maps.Values(state))...)
}

// IsInstruction reports whether some agent program takes orders or settings from a file of a repository.
func IsInstruction(file string) bool {
	names := []string{"AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "opencode.json", ".claude", ".codex", ".gemini", ".opencode", ".agents"}
	return slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool { return slices.Contains(names, part) })
}
