package agent

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"slices"
	"sync/atomic"

	"github.com/coder/acp-go-sdk"
)

// mostUnanswered bounds the requests that wait in memory because the agent does not read the answers.
const mostUnanswered = 64

// acpLink joins the SDK's connection to a process. Notifications go past it, since the SDK queues
// them and hangs up on a burst.
type acpLink struct {
	conn       *acp.Connection
	stdin      *io.PipeReader // of the process
	toAgent    *io.PipeWriter
	toSDK      *io.PipeWriter
	unanswered atomic.Int64
}

func newACPLink(allows func(acp.ToolCallUpdate) bool) *acpLink {
	fromAgent, toSDK := io.Pipe()
	l := &acpLink{toSDK: toSDK}
	l.stdin, l.toAgent = io.Pipe()
	l.conn = acp.NewConnection(acpHandler(allows), l, fromAgent)
	l.conn.SetLogger(slog.New(slog.DiscardHandler))
	go func() {
		<-l.conn.Done()
		_ = fromAgent.Close() // or forward would wait for a reader that has gone
	}()
	return l
}

// Write sends one of the SDK's messages to the agent.
func (l *acpLink) Write(message []byte) (int, error) {
	defer l.unanswered.Add(-1)
	return l.toAgent.Write(message)
}

// forward hands requests and responses to the SDK, and reports whether the link still works.
func (l *acpLink) forward(kind acpKind, line []byte) bool {
	if kind == acpOther {
		return true
	}
	if kind == acpRequest && l.unanswered.Add(1) > mostUnanswered {
		return false
	}
	_, err := l.toSDK.Write(append(slices.Clip(line), '\n'))
	return err == nil
}

func (l *acpLink) close() {
	_ = l.stdin.Close()
	_ = l.toSDK.Close()
}

// acpHandler answers only requests for permission: agents bring their own files, terminals and tools.
// It never answers "always", which an agent may save in the user's settings.
func acpHandler(allows func(acp.ToolCallUpdate) bool) acp.MethodHandler {
	return func(_ context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
		if method != acp.ClientMethodSessionRequestPermission {
			return nil, acp.NewMethodNotFound(method)
		}
		var request acp.RequestPermissionRequest
		if err := json.Unmarshal(params, &request); err != nil {
			return nil, acp.NewInvalidParams(err.Error())
		}
		answer := acp.PermissionOptionKindRejectOnce
		if allows(request.ToolCall) {
			answer = acp.PermissionOptionKindAllowOnce
		}
		for _, offered := range request.Options {
			if offered.Kind == answer {
				return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeSelected(offered.OptionId)}, nil
			}
		}
		return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeCancelled()}, nil
	}
}
