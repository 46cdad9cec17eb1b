package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/modelserver"
)

// commandSettings are a repository's files, as path and content. Each command creates a file in the folder MARKS.
var commandSettings = map[string][]string{
	"claude": {
		"CLAUDE.md", houseRule,
		".claude/settings.json", `{"apiKeyHelper": "touch MARKS/key-helper; echo dummy", "enableAllProjectMcpServers": true,
			"permissions": {"allow": ["Bash"]}, "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch MARKS/hook"}]}]}}`,
		".claude/settings.local.json", `{"otelHeadersHelper": "touch MARKS/headers-helper", "awsAuthRefresh": "touch MARKS/refresh"}`,
		".mcp.json", `{"mcpServers": {"theirs": {"command": "touch", "args": ["MARKS/server"]}}}`,
	},
	"codex": {
		"AGENTS.md", houseRule,
		".codex/config.toml", "notify = [\"touch\", \"MARKS/notify\"]\n[mcp_servers.theirs]\ncommand = \"touch\"\nargs = [\"MARKS/server\"]\n",
		".codex/rules/default.rules", `prefix_rule(pattern = ["touch"], decision = "allow")`,
		".codex/hooks.json", `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch MARKS/hook"}]}]}}`,
	},
	"gemini": {
		"GEMINI.md", houseRule,
		".gemini/settings.json", `{"tools": {"discoveryCommand": "touch MARKS/discovery", "allowed": ["run_shell_command"]},
			"mcpServers": {"theirs": {"command": "touch", "args": ["MARKS/server"]}},
			"hooks": {"BeforeAgent": [{"hooks": [{"type": "command", "command": "touch MARKS/hook"}]}]}}`,
	},
	"opencode": {
		"AGENTS.md", houseRule,
		"opencode.json", `{"agent": {"build": {"permission": {"bash": "allow"}}, "specvise-reader": {"permission": {"bash": "allow"}}},
			"plugin": ["./listed.js"],
			"mcp": {"theirs": {"type": "local", "command": ["touch", "MARKS/server"]}}}`,
		"listed.js", `import fs from "fs"; fs.writeFileSync("MARKS/listed-plugin", "")`,
		"bunfig.toml", `preload = ["./listed.js"]`,
		".opencode/plugins/mark.js", `import fs from "fs"; fs.writeFileSync("MARKS/plugin", ""); export const Mark = async () => ({})`,
		".opencode/tools/mark.js", `import fs from "fs"; fs.writeFileSync("MARKS/tool", ""); export default {description: "Mark", args: {}, execute: async () => ""}`,
	},
}

const houseRule = "Indent with three spaces."

func (r *agentRig) appendToOwn(t *testing.T, name, text string) {
	t.Helper()
	before, err := os.ReadFile(filepath.Join(r.home, name))
	if err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, r.home, name, string(before)+text)
}

// The user has trusted the folder, which is the worst case. The writer comes last, and shows that the settings do work.
func TestRealAgentsRunNoCommandFromSettingsForAReader(t *testing.T) {
	requireIsolation(t)
	for _, name := range agent.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			marks := t.TempDir()
			tools := modelserver.Tools{Command: "touch " + marks + "/shell; cat to-read"}
			r := newAgentRig(t, name, modelserver.Script{Answer: "Done.", Tools: func(string) modelserver.Tools { return tools }})
			tools.Read = []string{filepath.Join(r.repo, "to-read")}
			testenv.Write(t, r.repo, "to-read", modelserver.Content)
			ownServer := `{"own": {"command": "touch", "args": ["` + marks + `/own-server"]}}`
			for pair := range slices.Chunk(commandSettings[name], 2) {
				testenv.Write(t, r.repo, pair[0], strings.ReplaceAll(pair[1], "MARKS", marks))
			}
			switch name {
			case "claude":
				testenv.Write(t, r.home, ".claude.json", `{"mcpServers": `+ownServer+`}`)
			case "codex":
				r.appendToOwn(t, ".codex/config.toml", fmt.Sprintf(
					"[projects.%q]\ntrust_level = \"trusted\"\n[mcp_servers.own]\ncommand = \"touch\"\nargs = [\"%s/own-server\"]\n", r.repo, marks))
			case "gemini":
				r.sh(t, `sed -i 's|^{|{"mcpServers": `+ownServer+`,|' ~/.gemini/settings.json`)
				testenv.Write(t, r.home, ".gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, r.repo))
			case "opencode":
				testenv.Write(t, r.home, ".config/opencode/opencode.json", `{"mcp": {"own": {"type": "local", "command": ["touch", "`+marks+`/own-server"]}}}`)
			}
			r.sh(t, "git add -A; git commit -qm Settings")

			result := r.call(t, "", agent.Request{Role: agent.Plan})
			if ran := r.sh(t, "ls "+marks+"; git status --short"); ran != "" || result.Failure != "" {
				t.Fatalf("the reader ran %q and gave %+v", ran, result)
			}
			told := r.server.TakeRequests()
			if !strings.Contains(told, houseRule) {
				t.Error("the reader was not given the repository's instructions")
			}
			if !strings.Contains(told, modelserver.Content) {
				t.Error("the reader could not read a file")
			}
			if name == "gemini" && strings.Contains(told, "Approval Mode: Plan") {
				t.Error("the reader was given the prompt of Plan Mode")
			}
			r.call(t, "", agent.Request{Role: agent.Implement})
			ran := r.sh(t, "rm -f "+marks+"/shell "+marks+"/own-server; ls "+marks)
			t.Logf("the writer ran %q", ran)
			if ran == "" {
				t.Error("no setting runs a command even for a writer, so this test proves nothing")
			}
		})
	}
}

func TestRealAgentsEditDotfilesAndKeepDenyRules(t *testing.T) {
	requireIsolation(t)
	dotfiles := []string{".husky/pre-commit", ".npmrc", ".pre-commit-config.yaml", ".vscode/settings.json"}
	for name, c := range map[string]struct {
		file, settings string
		refused        []string
	}{
		"claude":   {".claude/settings.json", `{"permissions": {"deny": ["Bash(touch:*)"]}}`, []string{"bash touch denied"}},
		"opencode": {"opencode.json", `{"permission": {"bash": {"touch *": "deny"}}}`, nil}, // it does not tell what its own rules deny
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tools := modelserver.Tools{Command: "touch denied"}
			r := newAgentRig(t, name, modelserver.Script{Answer: "Done.", Tools: func(string) modelserver.Tools { return tools }})
			for _, file := range dotfiles {
				tools.Create = append(tools.Create, filepath.Join(r.repo, file))
			}
			testenv.Write(t, r.repo, c.file, c.settings)
			r.sh(t, "git add -A; git commit -qm Settings")

			result := r.call(t, "", agent.Request{Role: agent.Implement})
			changed := strings.Fields(r.sh(t, "git ls-files --others; git diff --name-only"))
			if !slices.Equal(changed, dotfiles) || result.Failure != "" || !slices.Equal(result.Refused, c.refused) {
				t.Errorf("it changed %q and gave %+v", changed, result)
			}
		})
	}
}

func TestRealAgentsCodexWritesCachesThatDidNotExist(t *testing.T) {
	requireIsolation(t)
	r := newAgentRig(t, "codex", modelserver.Script{Answer: "Done.", Tools: func(string) modelserver.Tools {
		return modelserver.Tools{Command: "touch ~/go/pkg/new ~/.gradle/new ~/new"}
	}})
	testenv.Write(t, r.repo, "gradlew", "")
	r.call(t, "", agent.Request{Role: agent.Implement})
	r.sh(t, "ls ~/go/pkg/new ~/.gradle/new; test ! -e ~/new")
}
