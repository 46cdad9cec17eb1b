package agent

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// codex is Codex in its headless mode.
type codex struct{ program, model string }

// Run implements Agent.
func (c codex) Run(ctx context.Context, req Request) (Result, error) {
	stream := &codexStream{req: req, now: time.Now}
	end, err := follow(ctx, req, req.command(c.args(req), strings.NewReader(req.prompt())), stream.read)
	stream.usage.addCodexSession(cmp.Or(req.getenv("CODEX_HOME"), filepath.Join(req.home(), ".codex")), stream.thread)
	return stream.result(end), err
}

// args leaves out --ephemeral, because only the session file tells the size of the context.
func (c codex) args(req Request) []string {
	sandbox := []string{"-s", "read-only"}
	if req.Role.Writes() {
		// Without the network, a test cannot even listen on loopback.
		sandbox = []string{"-s", "workspace-write", "-c", "sandbox_workspace_write.network_access=true"}
		for _, dir := range buildCaches(req) {
			sandbox = append(sandbox, "--add-dir", dir)
		}
	}
	return slices.Concat([]string{
		c.program, "exec", "--json", "--skip-git-repo-check", "-c", `approval_policy="never"`,
		"--disable", "unbounded_connection_retries",
	}, sandbox, option("-m", c.model), []string{"-"})
}

// buildCaches are the folders outside the workspace that compilers and package managers write to.
func buildCaches(req Request) []string {
	home := req.home()
	dirs := []string{
		cmp.Or(req.getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")),
		req.getenv("GOCACHE"), cmp.Or(req.getenv("GOMODCACHE"), filepath.Join(home, "go", "pkg")),
		filepath.Join(home, ".npm"), filepath.Join(home, ".cargo", "registry"),
	}
	if runtime.GOOS == "darwin" {
		dirs = append(dirs, filepath.Join(home, "Library", "Caches"))
	}
	return slices.DeleteFunc(dirs, func(dir string) bool {
		info, err := os.Stat(dir)
		return err != nil || !info.IsDir() || !filepath.IsAbs(dir)
	})
}

// getenv looks in the environment that the agent gets, where the last entry wins.
func (req Request) getenv(name string) string {
	for _, entry := range slices.Backward(req.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func (req Request) home() string { return cmp.Or(req.getenv("HOME"), req.getenv("USERPROFILE")) }
