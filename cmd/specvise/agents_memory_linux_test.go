package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/testenv"
	"example.com/specvise/internal/testenv/modelserver"
)

// notePlaces are where a program might keep notes or look for instructions, from the home folder.
// PROJECT is its name for the workspace, whose parent is that of the home folder too.
var notePlaces = map[string]string{
	"claude": `.claude/projects/PROJECT/memory/MEMORY.md .claude/CLAUDE.md .claude/AGENTS.md .claude/rules/a.md .claude/rules/a/b/c.md
		.claude/skills/a/SKILL.md .claude/agents/a.md .claude/commands/a.md .claude/output-styles/a.md
		../CLAUDE.md ../CLAUDE.local.md ../AGENTS.md ../.claude/CLAUDE.md ../.claude/AGENTS.md ../.claude/rules/a/b.md`,
	"codex": `.codex/memories/memory_summary.md .codex/memories/MEMORY.md .codex/AGENTS.md .codex/AGENTS.override.md .codex/instructions.md .codex/prompts/a.md
		.codex/skills/a/SKILL.md .codex/skills/b/c/SKILL.md .codex/skills/.system/d/SKILL.md .agents/skills/e/f/SKILL.md ../AGENTS.md`,
	"gemini": `.gemini/tmp/PROJECT/memory/MEMORY.md .gemini/tmp/PROJECT/memory/GEMINI.md .gemini/GEMINI.md .gemini/skills/a/SKILL.md .gemini/skills/SKILL.md
		.gemini/agents/b.md .agents/skills/c/SKILL.md ../GEMINI.md`,
	"opencode": `.config/opencode/AGENTS.md .config/opencode/skills/a/b/SKILL.md .config/opencode/skill/c/SKILL.md .config/opencode/agents/d.md
		.config/opencode/agent/build.md .config/opencode/mode/e.md .config/opencode/commands/f.md .opencode/agents/g.md .opencode/skills/h/SKILL.md
		.claude/CLAUDE.md .claude/skills/i/j/SKILL.md .agents/skills/k/SKILL.md ../AGENTS.md`,
}

var marker = regexp.MustCompile(`marker:[\w./-]+|marker-\d+`)

// Each place must be either not loaded, or watched, so that a run pauses when it changes.
func TestRealAgentsPassNoNoteOn(t *testing.T) {
	requireIsolation(t)
	for _, name := range agent.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newAgentRig(t, name, modelserver.Script{Answer: "marker:conversation"})
			if name == "codex" {
				r.appendToOwn(t, ".codex/config.toml", "[features]\nmemories = true\n")
			}
			var memory agent.Memory
			req := agent.Request{Dir: r.repo, Env: r.env}
			check := func() error { return memory.Check([]string{name}, req) }
			if err := check(); err != nil {
				t.Fatal(err)
			}
			r.call(t, "", agent.Request{Role: agent.Implement})
			if err := check(); err != nil {
				t.Fatalf("the program's own first start would pause a run: %v", err)
			}

			project := map[string]string{"claude": regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(r.repo, "-"), "gemini": "repo"}[name]
			for i, place := range strings.Fields(strings.ReplaceAll(notePlaces[name], "PROJECT", project)) {
				testenv.Write(t, r.home, place, fmt.Sprintf("---\nname: marker-%d\ndescription: marker:%s\n---\nmarker:%[2]s\n", i, place))
				if check() == nil {
					continue
				}
				if err := os.Remove(filepath.Join(r.home, place)); err != nil { // as the person is asked to
					t.Fatal(err)
				}
			}
			for _, role := range []agent.Role{agent.SpecReview, agent.Implement} {
				r.server.TakeRequests()
				result := r.call(t, "", agent.Request{Role: role})
				told := r.server.TakeRequests()
				if found := marker.FindAllString(told, -1); found != nil || told == "" || result.Failure != "" {
					t.Errorf("%s was told %q and gave %+v", role, found, result)
				}
			}
		})
	}
}
