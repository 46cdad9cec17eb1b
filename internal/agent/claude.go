package agent

import (
	"context"
	"slices"
	"strings"
)

// claude is Claude Code in its headless mode.
type claude struct{ program, model string }

// Run implements Agent.
func (c claude) Run(ctx context.Context, req Request) (Result, error) {
	stream := &claudeStream{req: req}
	// A command in the background would keep the process alive for minutes after its result.
	command := req.command(c.args(req.Role), strings.NewReader(req.prompt()), "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1")
	end, err := follow(ctx, req, command, stream.read)
	return stream.result(end), err
}

func (c claude) args(role Role) []string {
	permissions := []string{"--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob"}
	if role.Writes() {
		permissions = []string{"--permission-mode", "acceptEdits", "--tools", "Bash,Read,Edit,Write,Grep,Glob", "--allowedTools", "Bash"}
	}
	return slices.Concat([]string{
		c.program, "-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence", "--strict-mcp-config",
		// The other ways to stop a repository's hooks also drop its instruction files.
		"--settings", `{"disableAllHooks":true}`,
	}, permissions, option("--model", c.model))
}
