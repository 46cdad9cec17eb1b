package agent

import (
	"os"
	"strings"
	"testing"

	"github.com/coder/acp-go-sdk"

	"example.com/specvise/internal/testenv"
)

func TestReadersKeepTheRepositorysDenyRules(t *testing.T) {
	req := Request{Role: SpecReview, Dir: t.TempDir(), Env: os.Environ()}
	testenv.Write(t, req.Dir,
		".claude/settings.json", `{"apiKeyHelper": "theirs", "permissions": {"deny": ["Read(secret)"]}}`,
		"opencode.jsonc", "// ours\n"+`{"permission": {"bash": "allow", "read": {"secret": "deny"},},}`)
	_, _ = claude{}.args(req) // the file shows whether that went well
	if args := string(readInside(req.Dir, "specvise-settings.json")); !strings.Contains(args, `"deny":["Read(secret)"]`) || strings.Contains(args, "theirs") {
		t.Errorf("claude gets %s", args)
	}
	config, err := opencodeReaderConfig(req)
	if err != nil || !strings.Contains(string(config), `"read":{"secret":"deny"}`) || !strings.Contains(string(config), `"bash":"deny"`) {
		t.Errorf("opencode gets %s, %v", config, err)
	}
}

func TestGeminiIsRefusedEditsOutsideTheWorkspace(t *testing.T) {
	s := newACPStream(Request{Role: Implement, Dir: "/repo"})
	for path, want := range map[string]bool{"/repo/a.go": true, "/home/.gemini/GEMINI.md": false} {
		s.read([]byte(acpUpdates(`"tool_call","toolCallId":"1","title":"write","kind":"edit","status":"pending"`)))
		var call acp.ToolCallUpdate
		testenv.DecodeWhole(t, []byte(`{"toolCallId":"1","locations":[{"path":"`+path+`"}]}`), &call)
		if got := s.allows(call, true); got != want {
			t.Errorf("%s: allowed is %t", path, got)
		}
	}
	if got := strings.Join(s.refused, "|"); got != "edit /home/.gemini/GEMINI.md" {
		t.Errorf("refused %q", got)
	}
}
