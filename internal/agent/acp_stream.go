package agent

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/coder/acp-go-sdk"
)

// acpKind is what a line from the agent is to the connection.
type acpKind int

const (
	acpOther acpKind = iota // a notification, or noise
	acpRequest
	acpResponse
)

const (
	// acpAuthRequired is the protocol's error code for a missing login.
	acpAuthRequired = -32000
	// mostOpenCalls bounds the tool calls that are remembered until they end.
	mostOpenCalls = 256
)

type acpMessage struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params json.RawMessage   `json:"params"`
	Error  *acp.RequestError `json:"error"`
}

// acpCall is a use of a tool, which an agent describes over several updates.
type acpCall struct {
	kind  acp.ToolKind
	title string
	said  bool
}

// acpStream reads what an ACP agent prints.
type acpStream struct {
	req     Request
	usage   Usage
	refusal *acp.RequestError

	message   strings.Builder // the text since the last use of a tool
	messageID acp.MessageId

	mu      sync.Mutex // the SDK asks for permissions from goroutines of its own
	calls   map[acp.ToolCallId]acpCall
	worked  bool
	refused []string
}

func newACPStream(req Request) *acpStream {
	return &acpStream{req: req, calls: map[acp.ToolCallId]acpCall{}}
}

func (s *acpStream) read(line []byte) acpKind {
	var m acpMessage
	switch err := json.Unmarshal(line, &m); {
	case err != nil:
		return acpOther
	case m.ID != nil && m.Method != "":
		return acpRequest
	case m.ID != nil:
		s.refusal = m.Error
		return acpResponse
	}
	var notification acp.SessionNotification
	if m.Method == acp.ClientMethodSessionUpdate && json.Unmarshal(m.Params, &notification) == nil {
		s.update(notification.Update)
	}
	return acpOther
}

// allows rules on a request for permission, which need not repeat what an update has said of the call.
func (s *acpStream) allows(call acp.ToolCallUpdate, editsOnlyWorkspace bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.worked = true
	known := s.calls[call.ToolCallId]
	kind, _ := call.Kind.Value()
	title, _ := call.Title.Value()
	locations, _ := call.Locations.Value()
	kind = cmp.Or(kind, known.kind)
	var outside string
	for _, location := range locations {
		if _, inside := within(s.req.Dir, location.Path); !inside && editsOnlyWorkspace && kind == acp.ToolKindEdit {
			outside = location.Path
		}
	}
	if Writes(s.req.Role) && outside == "" || kind == acp.ToolKindRead || kind == acp.ToolKindSearch {
		return true
	}
	s.refused = noteRefusal(s.refused, s.req.Dir, string(cmp.Or(kind, "use")), outside, cmp.Or(title, known.title))
	return false
}

func (s *acpStream) update(u acp.SessionUpdate) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Thoughts do not count, since Gemini CLI tells of its retries in them.
	s.worked = s.worked || u.AgentMessageChunk != nil || u.ToolCall != nil || u.ToolCallUpdate != nil
	switch {
	case u.AgentMessageChunk != nil && u.AgentMessageChunk.Content.Text != nil:
		if id := u.AgentMessageChunk.MessageId; id != nil && *id != s.messageID {
			s.endMessage()
			s.messageID = *id
		}
		text := u.AgentMessageChunk.Content.Text.Text
		if s.message.Len()+len(text) > mostEvent {
			s.endMessage() // the reply comes last, so it is the start that can go
		}
		s.message.WriteString(text)
	case u.ToolCall != nil:
		s.endMessage()
		s.toolCall(u.ToolCall.ToolCallId, acpCall{kind: u.ToolCall.Kind, title: u.ToolCall.Title}, u.ToolCall.Status, u.ToolCall.Locations)
	case u.ToolCallUpdate != nil:
		kind, _ := u.ToolCallUpdate.Kind.Value()
		title, _ := u.ToolCallUpdate.Title.Value()
		status, _ := u.ToolCallUpdate.Status.Value()
		locations, _ := u.ToolCallUpdate.Locations.Value()
		s.toolCall(u.ToolCallUpdate.ToolCallId, acpCall{kind: kind, title: title}, status, locations)
	case u.UsageUpdate != nil:
		s.usage.PeakContext, s.usage.Window = max(s.usage.PeakContext, int(u.UsageUpdate.Used)), int(u.UsageUpdate.Size)
		if cost := u.UsageUpdate.Cost; cost != nil && cost.Currency == "USD" {
			s.usage.Cost = &cost.Amount
		}
	}
}

func (s *acpStream) endMessage() {
	s.req.sayText(s.message.String())
	s.message.Reset()
}

func (s *acpStream) toolCall(id acp.ToolCallId, news acpCall, status acp.ToolCallStatus, locations []acp.ToolCallLocation) {
	call := s.calls[id]
	call.kind, call.title = cmp.Or(news.kind, call.kind), cmp.Or(shorten(news.title, mostSaid), call.title)
	verb := string(call.kind)
	switch call.kind {
	case acp.ToolKindRead, acp.ToolKindEdit, acp.ToolKindDelete, acp.ToolKindMove:
		for _, location := range locations {
			call.title = shorten(s.usage.touch(s.req.Dir, location.Path), mostSaid)
		}
	case acp.ToolKindExecute:
		verb = "run"
	case acp.ToolKindOther, "":
		verb = "use"
	}
	// While a call is pending, its title may be only the name of the tool.
	if !call.said && status != acp.ToolCallStatusPending {
		s.req.sayAction(verb, call.title)
		call.said = true
	}
	delete(s.calls, id)
	open := status != acp.ToolCallStatusCompleted && status != acp.ToolCallStatusFailed
	if open && len(s.calls) < mostOpenCalls && len(id)+len(call.kind) <= longestPath {
		s.calls[id] = call
	}
}

// result goes by the answer to the prompt. Once that has come, the exit status is only that of being stopped.
func (s *acpStream) result(end ending, turn acpTurn) Result {
	var result Result
	switch {
	case turn.err == nil && turn.response.StopReason == acp.StopReasonEndTurn:
		result.Reply = lastObject(s.message.String())
	case turn.err == nil:
		result = *failed(Crashed, "it stopped with "+cmp.Or(string(turn.response.StopReason), "no reason"))
	case s.refusal != nil:
		result = *failed(acpFailure(s.refusal), s.refusal.Message)
	default:
		result = end.judge(s.req, nil)
	}
	s.endMessage()
	s.mu.Lock()
	defer s.mu.Unlock()
	result.Usage, result.Idle, result.Refused = s.usage, !s.worked && turn.err != nil, s.refused
	result.Usage.Model = turn.model
	return result
}

// geminiBadKey matches how Google's service words a refused key, to which it gives the status of any bad request.
var geminiBadKey = regexp.MustCompile(`API_KEY_INVALID|API key (?:not valid|expired)`)

func acpFailure(refusal *acp.RequestError) Failure {
	var data struct {
		Name string `json:"errorName"` // OpenCode's
	}
	decodeEvent(refusal.Data, &data)
	switch {
	case refusal.Code == acpAuthRequired || data.Name == "ProviderAuthError",
		refusal.Code == http.StatusBadRequest && geminiBadKey.MatchString(refusal.Message):
		return BadLogin
	case data.Name == "APIError": // whatever the status was, the task is not to blame
		return Overloaded
	}
	return failureOfStatus(refusal.Code) // Gemini CLI passes the HTTP status on
}
