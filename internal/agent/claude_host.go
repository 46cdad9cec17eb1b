package agent

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// claudeHost writes Claude Code's input: the prompt, then an answer to each request for permission.
// No rule or mode open to root lets it edit files such as .npmrc; only such an answer does.
type claudeHost struct {
	dir    string
	stdin  *io.PipeReader // of the process
	queue  chan []byte
	finish func()
	isDone bool
}

type claudeQuestion struct {
	Type    string `json:"type"`
	ID      string `json:"request_id"`
	Request struct {
		Tool   string          `json:"tool_name"`
		Input  json.RawMessage `json:"input"`
		Reason string          `json:"decision_reason_type"`
	} `json:"request"`
}

type claudeDecision struct {
	Behavior string          `json:"behavior"`
	Input    json.RawMessage `json:"updatedInput,omitempty"`
	Message  string          `json:"message,omitempty"`
}

func newClaudeHost(req Request, prompt string) *claudeHost {
	stdin, toAgent := io.Pipe()
	h := &claudeHost{dir: req.Dir, stdin: stdin, queue: make(chan []byte, mostUnanswered)}
	h.finish = sync.OnceFunc(func() { close(h.queue) })
	go func() {
		for line := range h.queue {
			_, _ = toAgent.Write(append(line, '\n')) // a process that has gone is judged by how it ended
		}
		_ = toAgent.Close()
	}()
	h.queue <- fmt.Appendf(nil, `{"type":"user","message":{"role":"user","content":%s}}`, encode(prompt))
	return h
}

func (h *claudeHost) read(line []byte, stop func()) {
	var q claudeQuestion
	switch {
	case h.isDone || !decodeEvent(line, &q):
	case q.Type == "result": // it would wait for another prompt
		h.isDone = true
		h.finish()
	case q.Type == "control_request":
		const answer = `{"type":"control_response","response":{"subtype":"success","request_id":%s,"response":%s}}`
		select {
		case h.queue <- fmt.Appendf(nil, answer, encode(q.ID), encode(h.decide(q))):
		default:
			stop()
		}
	}
}

// decide lifts only the program's own caution about files in the workspace. What a person's rule asks about stays refused.
func (h *claudeHost) decide(q claudeQuestion) claudeDecision {
	var input claudeInput
	decodeEvent(q.Request.Input, &input)
	name, inside := within(h.dir, input.FilePath)
	isEdit := q.Request.Tool == "Edit" || q.Request.Tool == "Write"
	if isEdit && inside && q.Request.Reason == "safetyCheck" && !slices.Contains(strings.Split(name, "/"), ".git") {
		return claudeDecision{Behavior: "allow", Input: q.Request.Input}
	}
	return claudeDecision{Behavior: "deny", Message: "Nobody is here to allow this. Go on without it, or say in your reply that you are blocked."}
}

func (h *claudeHost) close() {
	h.finish()
	_ = h.stdin.Close()
}
