package agent

import (
	"context"
	"slices"
)

// claude is Claude Code in its headless mode.
type claude struct{ program, model string }

// claudeSettings is the part of a settings file that specvise reads or gives.
type claudeSettings struct {
	DisableAllHooks   bool `json:"disableAllHooks"`
	AutoMemoryEnabled bool `json:"autoMemoryEnabled"`
	Permissions       struct {
		Deny []string `json:"deny,omitempty"`
	} `json:"permissions"`
}

// Run implements Agent.
func (c claude) Run(ctx context.Context, req Request) (Result, error) {
	args, err := c.args(req)
	if err != nil {
		return Result{}, err
	}
	prompt := req.promptWithInstructions([]string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".claude/rules/*.md"}, []string{"AGENTS.md"})
	host := newClaudeHost(req, prompt)
	defer host.close()
	stream := &claudeStream{req: req}
	// A command in the background would keep the process alive for minutes after its result.
	command := req.command(args, host.stdin, "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1", "CLAUDE_CODE_DISABLE_AUTO_MEMORY=1")
	end, err := follow(ctx, req, command, func(line []byte, stop func()) {
		stream.read(line, stop)
		host.read(line, stop)
	})
	return stream.result(end), err
}

func (c claude) args(req Request) ([]string, error) {
	settings := claudeSettings{DisableAllHooks: true}
	permissions := []string{
		"--permission-mode", "acceptEdits", "--tools", "Bash,Read,Edit,Write,Grep,Glob", "--allowedTools", "Bash", "--permission-prompt-tool", "stdio",
	}
	if !Writes(req.Role) {
		// Many settings name a command, so of the repository's only the deny rules are taken.
		permissions = []string{"--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob", "--setting-sources", "user"}
		for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
			var own claudeSettings
			decodeSettings(readInside(req.Dir, name), &own)
			settings.Permissions.Deny = append(settings.Permissions.Deny, own.Permissions.Deny...)
		}
	}
	file, err := req.sideFile("specvise-settings.json", encode(settings)) // on Windows, cmd.exe would read an argument
	return slices.Concat([]string{
		c.program, "-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--no-session-persistence", "--strict-mcp-config", "--settings", file,
	}, permissions, option("--model", c.model)), err
}

func (req Request) claudeHome() string { return req.folder("CLAUDE_CONFIG_DIR", ".claude") }
