package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BuildCaches are the folders outside a project that its tools write to.
func BuildCaches() []string { return buildCaches(Request{Env: os.Environ()}) }

// StateOf lists where a named agent keeps its login and its sessions. Any other may be a script around one of them.
func StateOf(name string) (paths []string) {
	home, _ := os.UserHomeDir() // without one, none of these exists
	in := func(variable string, underHome ...string) string {
		return cmp.Or(os.Getenv(variable), filepath.Join(append([]string{home}, underHome...)...))
	}
	opencode := func(base string) string { return filepath.Join(base, "opencode") }
	state := map[string][]string{
		"claude":   {in("CLAUDE_CONFIG_DIR", ".claude"), filepath.Join(home, ".claude.json")},
		"codex":    {in("CODEX_HOME", ".codex")},
		"gemini":   {filepath.Join(in("GEMINI_CLI_HOME"), ".gemini")},
		"opencode": {opencode(in("XDG_DATA_HOME", ".local", "share")), opencode(in("XDG_STATE_HOME", ".local", "state")), opencode(in("XDG_CONFIG_HOME", ".config"))},
	}
	if own, isNamed := state[name]; isNamed {
		for _, path := range own {
			if filepath.Ext(path) != ".json" {
				_ = os.MkdirAll(path, 0o700) // it cannot do so itself when confined, and says so if this fails
			}
		}
		return own
	}
	for _, own := range state {
		paths = append(paths, own...)
	}
	return paths
}

// IsInstruction reports whether some agent program takes orders or settings from a file of a repository.
func IsInstruction(file string) bool {
	names := []string{"AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "opencode.json", ".claude", ".codex", ".gemini", ".opencode", ".agents"}
	return slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool { return slices.Contains(names, part) })
}
