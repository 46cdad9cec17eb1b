package agent

import (
	"context"
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/proc"
)

// codex is Codex in its headless mode.
type codex struct{ program, model string }

// Run implements Agent.
func (c codex) Run(ctx context.Context, req Request) (Result, error) {
	if err := c.checkSandbox(ctx, req); err != nil {
		return Result{}, err
	}
	limits, failure, err := c.limits(ctx, req)
	if err != nil || failure.Failure != "" {
		return failure, err
	}
	// There is no --ephemeral, because only the session file tells the size of the context.
	args := slices.Concat([]string{
		c.program, "exec", "--json", "--skip-git-repo-check", "-c", `approval_policy="never"`,
		"-c", "allow_login_shell=false", // /etc/profile would reset the PATH
		"--disable", "unbounded_connection_retries", "--disable", "memories",
		"-c", "skills.bundled.enabled=false", // it rewrites their files itself, so Memory cannot watch them
	}, limits, option("-m", c.model), []string{"-"})
	prompt := req.promptWithInstructions([]string{"AGENTS.override.md"}, []string{"AGENTS.md"})

	stream := &codexStream{req: req}
	end, err := follow(ctx, req, req.command(args, strings.NewReader(prompt)), stream.read)
	stream.usage.addCodexSession(req.codexHome(), stream.thread)
	return stream.result(end), err
}

// checkSandbox is needed because Codex, if its sandbox cannot start, goes on and merely changes nothing.
func (c codex) checkSandbox(ctx context.Context, req Request) error {
	if runtime.GOOS != "linux" {
		return nil
	}
	req.Log = nil
	args := slices.Concat([]string{c.program}, codexDistrust(req), []string{"sandbox", "--"}, proc.Shell(":"))
	end, err := follow(ctx, req, req.command(args, nil), func([]byte, func()) {})
	if err == nil && end.Code != 0 && strings.Contains(end.lastWords, "bwrap:") {
		return fault.New("Codex cannot start its sandbox here:", "allow user namespaces; on Ubuntu: sysctl kernel.apparmor_restrict_unprivileged_userns=0").With(end.lastWords)
	}
	return err
}

func (req Request) codexHome() string { return req.folder("CODEX_HOME", ".codex") }

func codexWriterLimits(req Request) []string {
	// Without the network, a test cannot even listen on loopback.
	args := []string{"-s", "workspace-write", "-c", "sandbox_workspace_write.network_access=true"}
	for _, dir := range buildCaches(req) {
		args = append(args, "--add-dir", dir)
	}
	return args
}

// codexDistrust keeps out the repository's settings, even where the user has trusted the folder, and all add-ons.
func codexDistrust(req Request) []string {
	dirs := []string{req.Dir}
	if resolved, err := filepath.EvalSymlinks(req.Dir); err == nil && resolved != req.Dir {
		dirs = append(dirs, resolved)
	}
	return []string{"-c", "projects=" + tomlTable(dirs, `{trust_level="untrusted"}`), "--disable", "hooks", "--disable", "plugins", "--disable", "apps"}
}

// tomlTable gives each key the same value. A dotted path would not do, since a key may have dots.
func tomlTable(keys []string, value string) string {
	return "{" + strings.Join(each.Of(keys, func(key string) string { return string(encode(key)) + "=" + value }), ",") + "}"
}

// limits are the flags that confine a role, or else the failure of finding them out. A reader loses what would run outside the
// sandbox: commands that a rule allows, and MCP servers. Their names are asked for, since they can only be turned off one by one.
func (c codex) limits(ctx context.Context, req Request) (_ []string, failure Result, err error) {
	if Writes(req.Role) {
		return codexWriterLimits(req), Result{}, nil
	}
	var listing []byte
	req.Log = nil // the listing shows the servers' secrets
	args := slices.Concat([]string{c.program}, codexDistrust(req), []string{"mcp", "list", "--json"})
	end, err := follow(ctx, req, req.command(args, strings.NewReader("")), func(line []byte, _ func()) {
		if len(listing) < mostEvent {
			listing = append(listing, line...)
		}
	})
	type server struct{ Name string }
	var servers []server
	if err != nil || end.Code != 0 || json.Unmarshal(listing, &servers) != nil {
		failure = end.judge(req, nil)
		failure.Idle = true
		return nil, failure, err
	}
	names := each.Of(servers, func(s server) string { return s.Name })
	return append([]string{"-s", "read-only", "--ignore-rules", "-c", "mcp_servers=" + tomlTable(names, "{enabled=false}")}, codexDistrust(req)...), Result{}, nil
}
