package config

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/proc/sandbox"
)

// Sandbox says whether agents and commands are confined, and what else they may then write.
type Sandbox struct {
	Enabled  bool     `yaml:"enabled"`
	Writable []string `yaml:"writable"`
}

// mergeSandbox lets a repository add to the user's settings, and never switch the sandbox off.
func (c *Config) mergeSandbox(users Sandbox) {
	c.RepositoryWritable = slices.DeleteFunc(slices.Clone(c.Sandbox.Writable), func(path string) bool { return slices.Contains(users.Writable, path) })
	c.Sandbox = Sandbox{c.Sandbox.Enabled || users.Enabled, slices.Concat(users.Writable, c.RepositoryWritable)}
}

// OpenSandbox returns nil unless the config or the caller asks for a sandbox. The repository is read-only in it, and
// gitDir is its .git folder. Hidden are further paths that nothing may see.
func (c *Config) OpenSandbox(ctx context.Context, isAsked bool, gitDir string, hidden ...string) (*sandbox.Sandbox, error) {
	if !isAsked && !c.Sandbox.Enabled {
		return nil, nil
	}
	rules := sandbox.Rules{Writable: agent.BuildCaches(), ReadOnly: []string{c.Root, gitDir}, Hidden: append(hidden, filepath.Join(gitDir, "specvise"))}
	home, _ := os.UserHomeDir() // without one, such a path does not exist
	for _, path := range c.Sandbox.Writable {
		if rest, ok := strings.CutPrefix(path, "~"); ok {
			path = home + rest
		}
		rules.Writable = append(rules.Writable, c.Resolve(path))
	}
	return sandbox.New(ctx, rules)
}
