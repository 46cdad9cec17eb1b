package interview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/consult"
	"example.com/specvise/internal/sentence"
)

// advice is what an agent added. It is kept with the progress, so that its ids stay the same.
type advice struct {
	Draft       agentDraft          `json:"draft,omitempty"`
	Topics      *[]string           `json:"topics,omitempty"`
	Reworded    map[string]wording  `json:"reworded,omitempty"`
	Questions   []lensQuestion      `json:"questions,omitempty"`
	Suggestions map[string][]string `json:"suggestions,omitempty"`
}

func (a *advice) draft() agentDraft {
	if a == nil {
		return nil
	}
	return a.Draft
}

func (a *advice) questions() []lensQuestion {
	if a == nil {
		return nil
	}
	return a.Questions
}

func (a *advice) rewording(id string) wording {
	if a == nil {
		return wording{}
	}
	return a.Reworded[id]
}

func (a *advice) suggestionsFor(id string) []string {
	if a == nil {
		return nil
	}
	return a.Suggestions[id][:min(len(a.Suggestions[id]), 2)]
}

// reply is what the interview role may send. Nothing in it answers a question.
type reply struct {
	Draft       []draftedRow        `json:"draft"`
	Topics      *[]string           `json:"topics"`
	Reworded    map[string]wording  `json:"reworded"`
	Questions   []lensQuestion      `json:"questions"`
	Suggestions map[string][]string `json:"suggestions"`
	Challenges  []challenge         `json:"challenges"`
}

// WantsAdvice reports whether there is something for an agent to do: first to read the notes or the
// spec, and at the end to challenge the answers.
func (s *Session) WantsAdvice() bool {
	if s.progress.Advice != nil {
		return s.wantsChallenge()
	}
	return len(s.notes.Rows()) > 0 || len(s.draft.openingQuestions()) == 0
}

// Consult has a fresh agent read the repository and do what [Session.WantsAdvice] found. It is given
// a known agent's name or a shell command. If it fails, the interview can go on as it was.
func (s *Session) Consult(ctx context.Context, name, command string) error {
	chosen, err := s.config.Named(agent.Interview, name, command).New()
	if err != nil {
		return err
	}
	call := consult.Call{Agent: chosen, Role: agent.Interview, Brief: s.draft.adviceBrief()}
	isChallenge := s.progress.Advice != nil && s.wantsChallenge()
	if isChallenge {
		call.Brief = s.draft.challengeBrief(s.answeredLensQuestions())
	}
	r, err := consult.Ask[reply](ctx, s.config, call)
	if err != nil {
		return err
	}
	if isChallenge {
		s.takeChallenges(r.Challenges)
	} else {
		s.progress.Advice = s.draft.adviceFrom(r)
	}
	return s.replayAndStore()
}

// adviceFrom keeps what is within the agent's part, each text on one line.
func (d *draft) adviceFrom(r reply) *advice {
	const mostQuestions = 6
	a := &advice{Reworded: map[string]wording{}, Suggestions: r.Suggestions}
	if !d.isAnswered(notesID) {
		a.Draft = draftFrom(r.Draft, d.notes)
	}
	if r.Topics != nil {
		known := slices.DeleteFunc(*r.Topics, func(name string) bool { return !slices.Contains(d.bank.topicNames(), name) })
		a.Topics = &known
	}
	for _, q := range d.bank.Questions {
		if w, ok := r.Reworded[q.ID]; ok && !q.isTeams && !d.isAnswered(q.ID) {
			a.Reworded[q.ID] = w.tidy()
		}
	}
	for i, q := range r.Questions[:min(len(r.Questions), mostQuestions)] {
		q.ID, q.Title, q.wording = fmt.Sprintf("%s.%d", adviceFamily, i+1), sentence.OneLine(q.Title), q.tidy()
		a.Questions = append(a.Questions, q)
	}
	return a
}

func (w wording) tidy() wording {
	w.Text = sentence.OneLine(w.Text)
	w.When = strings.TrimPrefix(strings.TrimPrefix(strings.TrimRight(sentence.OneLine(w.When), ".,:"), "If "), "if ")
	w.When = strings.ReplaceAll(w.When, "<!--", "")
	return w
}
