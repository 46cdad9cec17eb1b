package modelserver

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Step is one tool call of a [Session]. It is given the program's name and its request, and writes the answer that makes the call.
type Step func(w io.Writer, program, request string)

// WriteFile creates a file with the program's own editing tool.
func WriteFile(path, content string) Step {
	return func(w io.Writer, program, _ string) {
		dialects[program](w, Tools{Create: []string{path}, Text: content}, "")
	}
}

var planFile = regexp.MustCompile(`/[^\s"\\]*/\.claude/plans/[\w-]+\.md`)

// WritePlan writes the file that Claude Code's plan mode has named to the model.
func WritePlan(plan string) Step {
	return func(w io.Writer, program, request string) {
		WriteFile(planFile.FindString(request), plan)(w, program, request)
	}
}

// OfferPlan leaves Claude Code's plan mode, with the plan that was written.
func OfferPlan() Step {
	return func(w io.Writer, _, _ string) { messages(w, []call{{"ExitPlanMode", `{}`}}, "") }
}

// Session is a service that takes one step for each request, and keeps what the model was told.
type Session struct {
	*Server
	requests []string
}

// StartSession serves the named agent program until the test ends. After the last step it says that it is done.
func StartSession(tb testing.TB, program string, steps ...Step) *Session {
	tb.Helper()
	s := &Session{Server: &Server{}}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil || r.Method != http.MethodPost {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		turn := len(steps)
		if readRequest(bytes.NewReader(body)).offersTools { // the others ask for a title or the like
			turn = s.record(string(body))
		}
		if turn >= len(steps) {
			dialects[program](w, Tools{}, "Done.")
			return
		}
		var answer strings.Builder
		steps[turn](&answer, program, string(body))
		// A program takes two messages or calls with one id for the same.
		fmt.Fprint(w, strings.NewReplacer(`"toolu_`, fmt.Sprintf(`"toolu_%d_`, turn), `"msg_`, fmt.Sprintf(`"msg_%d_`, turn)).Replace(answer.String()))
	}))
	tb.Cleanup(listener.Close)
	s.URL = listener.URL
	return s
}

func (s *Session) record(request string) (turn int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return len(s.requests) - 1
}

// Requests returns their bodies: the opening one, and then one after each step.
func (s *Session) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
