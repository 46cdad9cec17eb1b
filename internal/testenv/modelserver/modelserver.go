// Package modelserver plays a model's service on loopback, so that tests can run real agent programs
// without a model. Only tests import it.
package modelserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// What every scripted answer claims to have used.
const (
	InputTokens  = 1000
	OutputTokens = 10
)

// Content is the usual text of a file that the model creates.
const Content = "written-by-the-scripted-model"

// Script is how the server answers: first with tool calls, and once their results are in, with text.
type Script struct {
	// Tools is given the prompt, which is the request's text from the last "# Task " on. It may be nil.
	Tools func(prompt string) Tools
	// Steps are taken in its place, one for each request.
	Steps   []Step
	Answer  string
	Trouble Trouble
}

// Tools is what the model asks for. Any part may be empty.
type Tools struct {
	Command string // for the shell
	// Create and Read are absolute paths, for the program's own tools. Codex has none for reading.
	Create, Read []string
	Text         string // of the files that it creates, if not Content
}

// Trouble is a way to fail every request.
type Trouble int

// The troubles.
const (
	Unauthorized Trouble = iota + 1
	UsageLimit
	Hang
	UnknownModel
	BadGoogleKey
	OutOfCredits // this and the next two are OpenAI's
	SpendCap
	RateLimitInStream
)

// Server is a running service.
type Server struct {
	URL      string
	ResetsAt time.Time // when its usage limit ends

	script        Script
	program       string
	mu            sync.Mutex
	models, turns []string
	bodies        strings.Builder
}

// Start serves the named agent program until the test ends.
func Start(tb testing.TB, program string, script Script) *Server {
	tb.Helper()
	s := &Server{script: script, program: program, ResetsAt: time.Now().Add(time.Hour).Truncate(time.Second)}
	listener := httptest.NewServer(http.HandlerFunc(s.serve))
	tb.Cleanup(listener.Close)
	s.URL = listener.URL
	return s
}

// Asked reports whether a request named the model.
func (s *Server) Asked(model string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.models, func(named string) bool { return strings.Contains(named, model) })
}

// TakeRequests returns the bodies of the requests since it was last called.
func (s *Server) TakeRequests() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.bodies.Reset()
	return s.bodies.String()
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	request := readRequest(bytes.NewReader(body))
	s.mu.Lock()
	s.bodies.Write(body)
	s.models = append(s.models, r.URL.Path, request.model) // Gemini's is in the path
	s.mu.Unlock()

	switch s.script.Trouble {
	case Unauthorized:
		refuse(w, http.StatusUnauthorized, `"type":"authentication_error"`)
	case UsageLimit:
		w.Header().Set("Retry-After", "3600")
		w.Header().Set("Anthropic-Ratelimit-Unified-Status", "rejected")
		w.Header().Set("Anthropic-Ratelimit-Unified-Reset", fmt.Sprint(s.ResetsAt.Unix()))
		w.Header().Set("Anthropic-Ratelimit-Unified-Representative-Claim", "five_hour")
		refuse(w, http.StatusTooManyRequests, fmt.Sprintf(`"type":"usage_limit_reached","resets_at":%d`, s.ResetsAt.Unix()))
	case UnknownModel:
		refuse(w, http.StatusNotFound, `"type":"not_found_error","code":404`)
	case BadGoogleKey:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error":{"code":400,"message":"API key not valid. Please pass a valid API key.","status":"INVALID_ARGUMENT",`+
			`"details":[{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"API_KEY_INVALID","domain":"googleapis.com"}]}}`)
	case OutOfCredits:
		w.Header().Set("X-Codex-Rate-Limit-Reached-Type", "workspace_member_credits_depleted")
		refuse(w, http.StatusTooManyRequests, `"type":"usage_limit_reached"`)
	case SpendCap:
		w.Header().Set("X-Codex-Rate-Limit-Reached-Type", "workspace_owner_usage_limit_reached")
		refuse(w, http.StatusTooManyRequests, `"type":"usage_limit_reached"`)
	case RateLimitInStream:
		w.Header().Set("Content-Type", "text/event-stream")
		event(w, "response.failed", `,"response":{"id":"r1","error":{"code":"rate_limit_exceeded","message":"Please try again in 10ms."}}`)
	case Hang:
		<-r.Context().Done()
	default:
		w.Header().Set("Content-Type", "text/event-stream")
		switch {
		case len(s.script.Steps) > 0 && request.offersTools: // the others ask for a title or the like
			s.takeStep(w, string(body))
		case s.script.Tools != nil && request.offersTools && !request.hasResults:
			dialects[s.program](w, s.script.Tools(request.prompt), "")
		default:
			dialects[s.program](w, Tools{}, s.script.Answer)
		}
	}
}

func refuse(w http.ResponseWriter, status int, fields string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"type":"error","error":{%s,"message":"scripted failure"}}`, fields)
}

type request struct {
	model, prompt           string
	offersTools, hasResults bool
}

// readRequest looks only at the strings of a body, which serves for all three services' shapes.
func readRequest(body io.Reader) request {
	var r request
	var previous string
	for decoder := json.NewDecoder(body); ; {
		token, err := decoder.Token()
		if err != nil {
			return r
		}
		text, _ := token.(string)
		switch at := strings.Index(text, "# Task "); {
		case previous == "model" && r.model == "":
			r.model = text
		case text == "tools" || text == "additional_tools":
			r.offersTools = true
		case text == "tool_result" || text == "function_call_output" || text == "functionResponse":
			r.hasResults = true
		case at == 0 || at > 0 && text[at-1] == '\n':
			r.prompt = text[at:]
		}
		previous = text
	}
}
