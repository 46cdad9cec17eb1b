package workspace

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/proc/sandbox"
)

// OpenSandbox returns the sandbox if the config asks for it, and otherwise a guard if there can be one, or nil. The repository is
// read-only in both, and gitDir is its .git folder. Hidden are further paths that nothing may see.
func OpenSandbox(ctx context.Context, c *config.Config, gitDir string, hidden ...string) (*sandbox.Sandbox, error) {
	if c.Sandbox.Enabled != nil && !c.Sandbox.IsOn() {
		return nil, nil
	}
	rules := sandbox.Rules{ReadOnly: []string{c.Root, gitDir}, Hidden: hidden}
	home, _ := os.UserHomeDir() // without one, such a path does not exist
	if c.Sandbox.IsOn() || isInside(c.Root, home) {
		rules.Writable = agent.BuildCaches()
	}
	for _, path := range c.Sandbox.Writable {
		if rest, ok := strings.CutPrefix(path, "~"); ok {
			path = home + rest
		}
		rules.Writable = append(rules.Writable, c.Resolve(path))
	}
	if !c.Sandbox.IsOn() {
		return sandbox.Guard(ctx, rules), nil
	}
	rules.Hidden = append(rules.Hidden, filepath.Join(gitDir, "specvise"))
	return sandbox.New(ctx, rules)
}
