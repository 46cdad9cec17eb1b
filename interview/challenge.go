package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
)

// challenge is an agent's objection to an answer. The person gives another answer, or keeps theirs.
type challenge struct {
	ID       string   `json:"id"`
	Problem  string   `json:"problem"`
	Answers  []string `json:"answers,omitempty"`
	IsClosed bool     `json:"closed,omitempty"`
}

// IsChallenge reports whether an agent objects to an answer that was given. "none" keeps that answer.
func (q Question) IsChallenge() bool { return strings.HasPrefix(q.Because, challengeOpening) }

const challengeOpening = "the agent objects: "

func (s *Session) answeredLensQuestions() []lensQuestion {
	d := s.draft
	return slices.DeleteFunc(d.allLensQuestions(), func(q lensQuestion) bool {
		isUnsaved := slices.ContainsFunc(s.progress.Answers, func(a answer) bool { return a.ID == q.ID || a.ID == lensesID && q.Core })
		return !isUnsaved && !slices.Contains(s.progress.Settled, q.ID)
	})
}

// takeChallenges keeps those of the first follow-up, so that no answer is argued over twice.
func (s *Session) takeChallenges(sent []challenge) {
	if s.progress.Challenges != nil {
		return
	}
	const most = 4
	kept, answered := []challenge{}, s.answeredLensQuestions()
	for _, c := range sent {
		isAnswered := slices.ContainsFunc(answered, func(q lensQuestion) bool { return q.ID == c.ID })
		if isAnswered && len(kept) < most && !slices.ContainsFunc(kept, func(other challenge) bool { return other.ID == c.ID }) {
			kept = append(kept, challenge{ID: c.ID, Problem: sentence.OneLine(c.Problem), Answers: c.Answers[:min(len(c.Answers), mostChoices)]})
		}
	}
	s.progress.Challenges = kept
}

func (s *Session) challengeQuestions() (questions []question) {
	for _, q := range s.draft.allLensQuestions() {
		if c := s.progress.openChallenge(q.ID); c != nil && !slices.Contains(s.draft.openIDs(), q.ID) {
			because := challengeOpening + c.Problem
			if text := s.progress.earlier(q.ID); text != "" {
				because += " You said: " + sentence.OneLine(text)
			}
			asked := Question{ID: q.ID, Lens: string(q.Lens), Text: s.draft.wordingOf(q).Text, Because: because, Choices: c.Answers, Optional: true}
			questions = append(questions, question{Question: asked})
		}
	}
	return questions
}

func (p *progress) openChallenge(id string) *challenge {
	if i := slices.IndexFunc(p.Challenges, func(c challenge) bool { return c.ID == id && !c.IsClosed }); i >= 0 {
		return &p.Challenges[i]
	}
	return nil
}
