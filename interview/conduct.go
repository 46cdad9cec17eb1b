package interview

import (
	"context"
	"errors"
	"slices"

	"example.com/specvise/internal/text/outcome"
)

// Asker puts a question to a person.
type Asker interface {
	// Ask returns an answer that passed the prompt's Check, or [ErrBack], [ErrSkip] or [ErrEnough].
	Ask(ctx context.Context, p Prompt) (string, error)
}

// Prompt is a question and its place in the interview.
type Prompt struct {
	Question
	Number, Total int
	// MayGrow says that Total is not final, since this answer or a coming one decides what else is asked.
	MayGrow bool
	// Previous is the earlier answer, when the person has gone back to it.
	Previous  string
	CanGoBack bool
	// Check says why an answer would be refused, or returns nil.
	Check func(answer string) error
}

// What an Asker returns in place of an answer.
var (
	ErrBack = errors.New("back to the last question")
	ErrSkip = errors.New("leave the question open for now")
	// ErrEnough leaves open every guess that is left, and asks for no more.
	ErrEnough = errors.New("no more guesses")
)

// Conduct asks the open questions one by one. It calls consult, if there is one, ahead of each until an agent has read
// the feature, and then whenever none is left. It stops at the first other error of the asker; the answers up to there are stored.
func (s *Session) Conduct(ctx context.Context, asker Asker, consult func() error) error {
	var skipped []string
	hasEnough := false
	left := func() []Question {
		return slices.DeleteFunc(s.Questions(), func(q Question) bool { return slices.Contains(skipped, q.ID) || hasEnough && q.IsGuess() })
	}
	for {
		if consult != nil && !hasEnough && (!s.HasAdvice() || len(left()) == 0) {
			if err := consult(); err != nil {
				return err
			}
		}
		if err := s.takeDraft(); err != nil {
			return err
		}
		open := left()
		if len(open) == 0 {
			return nil
		}
		q := open[0]
		text, err := asker.Ask(ctx, s.prompt(open, skipped))
		switch {
		case errors.Is(err, ErrEnough):
			hasEnough, err = true, nil
		case errors.Is(err, ErrSkip):
			skipped, err = append(skipped, q.ID), nil
		case errors.Is(err, ErrBack):
			skipped, err = s.goBack(skipped)
		case err == nil:
			err = s.Answer(q.ID, text)
			if outcome.Judge(text, "") == outcome.Deferred { // which leaves its question open
				skipped = append(skipped, q.ID)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (s *Session) prompt(open []Question, skipped []string) Prompt {
	q := open[0]
	passed := len(skipped)
	for _, a := range s.progress.Answers {
		if !s.isDraft(a) && !slices.Contains(skipped, a.ID) && !slices.ContainsFunc(open, func(q Question) bool { return q.ID == a.ID }) {
			passed++
		}
	}
	p := Prompt{
		Question: q, Number: passed + 1, Total: passed + len(open), MayGrow: slices.ContainsFunc(open, Question.shapesInterview),
		Previous: s.progress.earlier(q.ID), CanGoBack: s.canGoBack(),
		Check: func(text string) error {
			_, _, err := s.try(q.ID, text)
			return err
		},
	}
	if i := slices.IndexFunc(open, func(q Question) bool { return q.ID == lensesID }); i >= 0 {
		p.Total -= len(open[i].Rows) // the questions that the screen of proposed answers would settle
	}
	if s.progress.openChallenge(q.ID) != nil { // a round of its own
		p.Total = len(s.progress.Challenges)
		p.Number, p.CanGoBack = p.Total-len(s.challengeQuestions())+1, false
	}
	return p
}

func (s *Session) canGoBack() bool {
	answers := s.progress.Answers
	return len(answers) > 0 && !s.isDraft(answers[len(answers)-1])
}

// goBack takes back the last answer, and returns what is then still skipped.
func (s *Session) goBack(skipped []string) ([]string, error) {
	p := s.progress
	if !s.canGoBack() {
		return skipped, nil
	}
	last := p.Answers[len(p.Answers)-1]
	p.Undone, p.Answers = append(p.Undone, last), p.Answers[:len(p.Answers)-1]
	return slices.DeleteFunc(skipped, func(id string) bool { return id == last.ID }), s.replayAndStore()
}
