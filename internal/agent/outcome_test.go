package agent

import (
	"slices"
	"testing"
)

func TestAFailureIsIdleOnlyBeforeAnyWork(t *testing.T) {
	const (
		claudeFailed = `{"type":"assistant","error":"model_not_found"}` + "\n" + `{"type":"result","is_error":true,"api_error_status":404}`
		codexFailed  = `{"type":"item.completed","item":{"type":"error"}}` + "\n" + `{"type":"turn.failed","error":{"message":"never seen before"}}`
		acpFailed    = `{"id":3,"error":{"code":404,"message":"no such model"}}`
	)
	for name, c := range map[string]struct {
		read          reader
		work, failure string
	}{
		"claude": {readClaude, claudeWork, claudeFailed},
		"codex":  {readCodex, codexWork, codexFailed},
		"acp":    {readACP, acpWork, acpUpdates(`"agent_thought_chunk","content":{"type":"text","text":"Retrying"}`) + acpFailed},
	} {
		if got := c.read(Request{}, c.failure, ending{}); got.Failure != Crashed || !got.Idle {
			t.Errorf("%s before any work: %+v", name, got)
		}
		if got := c.read(Request{}, c.work+c.failure, ending{}); got.Failure != Crashed || got.Idle {
			t.Errorf("%s after some work: %+v", name, got)
		}
	}
}

func TestClaudeTellsEachRefusalOnce(t *testing.T) {
	const edit = `{"tool_name":"Edit","tool_input":{"file_path":"/repo/.git/config"}}`
	result := readClaude(Request{Dir: "/repo"},
		`{"type":"result","subtype":"success","permission_denials":[`+edit+`,`+edit+`,{"tool_name":"Bash","tool_input":{"command":"git push\nmore"}}]}`, ending{})
	if !slices.Equal(result.Refused, []string{"edit .git/config", "bash git push"}) {
		t.Errorf("got %q", result.Refused)
	}
}
