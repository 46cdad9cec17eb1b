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

// OpenSandbox returns nil unless the config or the caller asks for a sandbox. The repository is read-only in it, and
// gitDir is its .git folder. Hidden are further paths that nothing may see.
func OpenSandbox(ctx context.Context, c *config.Config, isAsked bool, gitDir string, hidden ...string) (*sandbox.Sandbox, error) {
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
