package modelserver

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// Step is one tool call of a [Script]. It is given the program's name and its request, and writes the answer that makes the call.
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

// takeStep answers a request with the next step, and keeps what the model was told.
func (s *Server) takeStep(w io.Writer, request string) {
	s.mu.Lock()
	turn := len(s.turns)
	s.turns = append(s.turns, request)
	s.mu.Unlock()
	if turn >= len(s.script.Steps) {
		dialects[s.program](w, Tools{}, s.script.Answer)
		return
	}
	var answer strings.Builder
	s.script.Steps[turn](&answer, s.program, request)
	// A program takes two messages or calls with one id for the same.
	fmt.Fprint(w, strings.NewReplacer(`"toolu_`, fmt.Sprintf(`"toolu_%d_`, turn), `"msg_`, fmt.Sprintf(`"msg_%d_`, turn)).Replace(answer.String()))
}

// Turns returns the bodies of the requests of a script with steps: the opening one, and then one after each step.
func (s *Server) Turns() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.turns)
}
