package interview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/consult"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

// advice is what an agent added. It is kept with the progress, so that its ids stay the same.
type advice struct {
	Questions   []lensQuestion      `json:"questions,omitempty"`
	Suggestions map[string][]string `json:"suggestions,omitempty"`
}

func (a *advice) questions() []lensQuestion {
	if a == nil {
		return nil
	}
	return a.Questions
}

func (a *advice) suggestionsFor(id string) []string {
	if a == nil {
		return nil
	}
	return a.Suggestions[id][:min(len(a.Suggestions[id]), 2)]
}

// WantsAdvice reports whether no agent has been asked yet, and the spec says enough for one to read.
func (s *Session) WantsAdvice() bool {
	return s.progress.Advice == nil && !slices.ContainsFunc(s.draft.open, func(q question) bool { return q.ID == intentID || q.ID == requirementsID })
}

// Consult has a fresh agent read the repository and add questions and suggestions. It is given a
// known agent's name or a shell command. If it fails, the interview can go on as it was.
func (s *Session) Consult(ctx context.Context, name, command string) error {
	chosen, err := s.config.Named(agent.Interview, name, command).New()
	if err != nil {
		return err
	}
	reply, err := consult.Ask[advice](ctx, s.config, consult.Call{Agent: chosen, Role: agent.Interview, Brief: s.adviceBrief()})
	if err != nil {
		return err
	}
	const mostQuestions = 6
	reply.Questions = reply.Questions[:min(len(reply.Questions), mostQuestions)]
	for i := range reply.Questions {
		q := &reply.Questions[i]
		q.ID, q.Title, q.Text = fmt.Sprintf("%s.%d", adviceFamily, i+1), sentence.OneLine(q.Title), sentence.OneLine(q.Text)
		q.When = strings.TrimPrefix(strings.TrimPrefix(strings.TrimRight(sentence.OneLine(q.When), ".,"), "If "), "if ")
	}
	s.progress.Advice = &reply
	return s.replayAndStore()
}

func (s *Session) adviceBrief() string {
	var b strings.Builder
	b.WriteString(`You are helping a person finish the spec of a feature before any code is written. Read the repository in the current
folder, and change nothing. Find what this feature, in this code base, leaves open about concurrency, failure modes, error
handling and rollback. Press on those four, and name the real tables, services and files. The person decides: never
answer for them.

`)
	for _, doc := range s.draft.feature.Docs {
		if doc.Part == spec.SpecPart {
			b.WriteString("## The spec so far\n\n" + doc.All().Quote() + "\n")
		}
	}
	if s.progress.Notes != "" {
		b.WriteString("## Their notes\n\n" + s.notes.All().Quote() + "\n")
	}
	b.WriteString("## Questions that will be asked anyway\n\n")
	for _, q := range s.draft.open {
		if q.Lens != otherLens {
			fmt.Fprintf(&b, "- %s: %s\n", q.ID, q.Text)
		}
	}
	b.WriteString(`
Reply with one JSON object. Add at most six questions, and give each two to four concrete answers, written as
instructions with real numbers:

{"questions": [{"lens": "concurrency|failure|errors|rollback", "title": "three or four words", "text": "the question",
  "when": "the situation, as it would follow the word If", "answers": ["Retry 3 times, 1 s apart", "..."]}],
 "suggestions": {"the id of a question above": ["an answer that fits this code base"]}}
`)
	return b.String()
}
