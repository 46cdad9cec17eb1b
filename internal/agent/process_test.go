//go:build unix

package agent

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/specvise/internal/config"
)

func testRequest(t *testing.T, role Role) Request {
	t.Helper()
	return Request{Role: role, Dir: t.TempDir(), Env: os.Environ(), Timeout: time.Minute}
}

func TestClaudeIsStoppedOnABadLogin(t *testing.T) {
	req := testRequest(t, Implement)
	program := filepath.Join(req.Dir, "fake")
	script := "#!/bin/sh\necho '" + `{"type":"system","subtype":"api_retry","attempt":2,"error":"authentication_failed"}` + "'\nsleep 20 && touch waited\n"
	if err := os.WriteFile(program, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	result, err := claude{program: program}.Run(t.Context(), req)
	if _, missing := os.Stat(filepath.Join(req.Dir, "waited")); err != nil || result.Failure != BadLogin || missing == nil {
		t.Fatal(result, err, missing)
	}
}

func TestACPCommand(t *testing.T) {
	const greet = `read l; echo '{"id":1,"result":{"protocolVersion":1}}'; read l; echo '{"id":2,"result":{"sessionId":"s"}}'; read l; `
	const ask = `{"id":"p","method":"session/request_permission","params":{"sessionId":"s","toolCall":{"toolCallId":"1","kind":"execute"},` +
		`"options":[{"optionId":"always","name":"","kind":"allow_always"},{"optionId":"yes","name":"","kind":"allow_once"},{"optionId":"no","name":"","kind":"reject_once"}]}}`
	const finish = "echo '" + acpDone + "'; cat"
	expect := func(answer string) string {
		return greet + "echo '" + ask + `'; read l; echo "$l" | grep -q '"` + answer + `"' || exit 1; ` + finish
	}
	// This request does not repeat the kind that an update gave.
	expectAfter := func(kind, answer string) string {
		update := acpUpdates(`"tool_call","toolCallId":"1","title":"t","kind":"` + kind + `","status":"pending"`)
		return strings.Replace(strings.Replace(expect(answer), `,"kind":"execute"`, "", 1), greet, greet+"printf '%s' '"+update+"'; ", 1)
	}
	demandLogin := func(methods string) string {
		return `read l; echo '{"id":1,"result":{"protocolVersion":1,"authMethods":[` + methods + `]}}'; ` +
			`read l; echo '{"id":2,"error":{"code":-32000,"message":"log in"}}'; ` +
			`read l; echo "$l" | grep -q 'authenticate.*"key"' || exit 1; echo '{"id":3,"result":{}}'; ` +
			`read l; echo '{"id":4,"result":{"sessionId":"s"}}'; read l; echo '{"id":5,"result":{"stopReason":"end_turn"}}'; cat`
	}
	chunk := strings.TrimSpace(acpUpdates(`"agent_message_chunk","content":{"type":"text","text":"x"}`))
	for name, c := range map[string]struct {
		role           Role
		model, command string
		failure        Failure
		err            string
	}{
		"a writer is allowed":     {role: Implement, command: expect("yes")},
		"a reviewer is refused":   {role: SpecReview, command: expect("no")},
		"a read named by its id":  {role: SpecReview, command: expectAfter("read", "yes")},
		"an edit named by its id": {role: SpecReview, command: expectAfter("edit", "no")},
		"one way to log in":       {command: demandLogin(`{"id":"key","name":""}`)},
		"several ways to log in":  {command: demandLogin(`{"id":"key","name":""},{"id":"web","name":""}`), failure: BadLogin},
		"a burst of updates":      {command: greet + "yes '" + chunk + "' | head -5000; " + finish},
		"an overlong line":        {command: greet + "yes | tr -d '\\n' | head -c 12000000; echo; " + finish},
		"answers that go unread":  {command: greet + "yes '" + ask + "'", failure: Crashed},
		"an early exit":           {command: greet, failure: Crashed},
		"no such program":         {command: "./missing", failure: Crashed, err: "could not be started"},
		"no choice of model":      {model: "m", command: greet, failure: Crashed, err: "no choice of model"},
	} {
		t.Run(name, func(t *testing.T) {
			chosen, err := New(config.Choice{Name: "acp", Command: c.command, Model: c.model})
			if err != nil {
				t.Fatal(err)
			}
			result, err := chosen.Run(t.Context(), testRequest(t, c.role))
			if result.Failure != c.failure || (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
				t.Fatal(result, err)
			}
		})
	}
}
