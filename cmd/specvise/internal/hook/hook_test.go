package hook

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/specvise/internal/testenv"
)

const (
	moodySpec = "---\nspecvise: 1\n---\n# Export\n\n## Requirements\n- **R1** The program shall export the counts. Keep it simple.\n"
	moodyPlan = "# Plan\n\n## Steps\n1. Add the flag. Keep it simple.\n2. Print the counts.\n"
	finding   = "specs/a b/spec.md:7:47: error: "
)

func newProject(t *testing.T, files ...string) string {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	root := t.TempDir()
	testenv.Write(t, root, append([]string{".specvise.yaml", "version: 1\n", "specs/a b/spec.md", moodySpec}, files...)...)
	return root
}

// send fills in ROOT.
func send(t *testing.T, root, agent, event string) (string, error) {
	t.Helper()
	return Answer(t.Context(), agent, strings.NewReader(strings.ReplaceAll(event, "ROOT", filepath.ToSlash(root))))
}

func TestEachAgentGetsFindingsInItsProtocol(t *testing.T) {
	const after = `{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"`
	root := newProject(t)
	for _, c := range []struct{ agent, event, opening string }{
		{"claude", `{"cwd":"ROOT/specs","tool_input":{"file_path":"ROOT/specs/a b/spec.md"}}`, after},
		{"codex", `{"cwd":"ROOT","tool_input":{"command":"*** Begin Patch\n*** Update File: old.md\n*** Move to: specs/a b/spec.md\n*** End Patch"}}`, after},
		{"gemini", `{"cwd":"ROOT","tool_input":{"file_path":"specs/a b/spec.md"}}`, `{"hookSpecificOutput":{"hookEventName":"AfterTool","additionalContext":"`},
		{"cursor", "\ufeff" + `{"workspace_roots":["ROOT"],"tool_input":{"file_path":"specs/a b/spec.md"}}`, `{"additional_context":"`},
		{"copilot", `{"cwd":"ROOT","toolArgs":"{\"path\":\"specs/a b/spec.md\"}"}`, `{"additionalContext":"`},
		{"copilot", `{"cwd":"ROOT","toolArgs":"*** Begin Patch\r\n*** Add File: specs/a b/spec.md\r\n"}`, `{"additionalContext":"`},
		{"kiro", `{"cwd":"ROOT","tool_input":{"command":"create","path":"specs/a b/spec.md"}}`, ""},
		{"opencode", `{"cwd":"ROOT","tool_input":{"filePath":"ROOT/specs/a b/spec.md"}}`, ""},
	} {
		got, err := send(t, root, c.agent, c.event)
		if err != nil || !strings.HasPrefix(got, c.opening+"specvise lint found") || strings.Count(got, finding) != strings.Count(got, "specvise lint found") || c.opening != "" && !json.Valid([]byte(got)) {
			t.Errorf("%s: %v: %s", c.agent, err, got)
		}
	}
}

func TestOtherFilesGetSilence(t *testing.T) {
	root := newProject(t, ".specvise.yaml", "version: 1\nexclude: [specs/old/**]\n", "specs/old/spec.md", moodySpec,
		"README.md", moodyPlan, "CLAUDE.md", "Run `make test` before each commit.\n", "specs/a b/main.go", "// Keep it simple.\n", "folder.md/spec.md", moodySpec)
	for _, file := range []string{"README.md", "CLAUDE.md", "specs/a b/main.go", "specs/old/spec.md", "specs/gone/spec.md", "specs", "folder.md", ""} {
		if got, err := send(t, root, "claude", `{"cwd":"ROOT","tool_input":{"file_path":"`+file+`"}}`); got != "" || err != nil {
			t.Errorf("%s: %v: %s", file, err, got)
		}
	}
}

func TestItsOwnErrorsGiveNoAnswer(t *testing.T) {
	root := newProject(t, ".specvise.yaml", "lint: [")
	for _, event := range []string{"", "{", "[]", `{"cwd":"ROOT","tool_input":{"file_path":"specs/a b/spec.md"}}`, offer("s", moodyPlan)} {
		if got, err := send(t, root, "claude", event); got != "" || err == nil {
			t.Errorf("%s: %v: %s", event, err, got)
		}
	}
}

func TestALongAnswerIsCutToFit(t *testing.T) {
	root := newProject(t, "specs/long/spec.md", moodySpec+strings.Repeat("- **R1** The program shall count.\n", 300))
	got, err := send(t, root, "opencode", `{"cwd":"ROOT","tool_input":{"path":"specs/long/spec.md"}}`)
	if err != nil || len(got) > 10_000 || !strings.Contains(got, " more, which `specvise lint` lists") || !strings.HasSuffix(got, advice) {
		t.Errorf("%v: %d bytes: %s", err, len(got), got)
	}
}

func offer(session, plan string) string {
	return `{"hook_event_name":"PermissionRequest","tool_name":"ExitPlanMode","permission_mode":"plan","cwd":"ROOT","session_id":"` + session +
		`","tool_input":{"plan":` + quote(plan) + `}}`
}

func TestAPlanIsNeverSentBackTwiceInARow(t *testing.T) {
	const denied, shown = `"behavior":"deny"`, `{"systemMessage":`
	root := newProject(t, "draft.md", moodyPlan)
	cleanPlan := strings.Replace(moodyPlan, " Keep it simple.", "", 1)
	for i, c := range []struct{ event, want string }{
		{offer("a", cleanPlan), ""},
		{offer("a", ""), ""},
		{offer("a", moodyPlan), denied},
		{strings.Replace(offer("b", ""), `"plan":""`, `"planFilePath":"ROOT/draft.md"`, 1), denied},
		{offer("a", moodyPlan+"3. Test it.\n"), shown},
		{offer("a", moodyPlan), denied}, // the person has seen one since
		{offer("a", cleanPlan), ""},
	} {
		got, err := send(t, root, "claude", c.event)
		if err != nil || !strings.Contains(got, c.want) || (c.want == "") != (got == "") || got != "" && !json.Valid([]byte(got)) {
			t.Errorf("offer %d: %v: %s", i, err, got)
		}
	}
}

func TestAPlanPassesIfItsRefusalCannotBeRemembered(t *testing.T) {
	root := newProject(t)
	testenv.Write(t, os.Getenv("XDG_CACHE_HOME"), "specvise", "a file in the folder's place")
	if got, err := send(t, root, "claude", offer("a", moodyPlan)); got != "" || err == nil {
		t.Errorf("%v: %s", err, got)
	}
}
