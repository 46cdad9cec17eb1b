package interview

import (
	"context"
	"errors"
	"slices"
)

// Asker puts a question to a person.
type Asker interface {
	// Ask returns an answer that passed the prompt's Check, or [ErrBack] or [ErrSkip].
	Ask(ctx context.Context, p Prompt) (string, error)
}

// Prompt is a question and its place in the interview.
type Prompt struct {
	Question
	Number, Total int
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
)

// Conduct asks the open questions one by one, and calls before, if there is one, ahead of each. It stops
// at the first other error of the asker; the answers up to there are stored.
func (s *Session) Conduct(ctx context.Context, asker Asker, before func() error) error {
	var skipped []string
	for {
		if before != nil {
			if err := before(); err != nil {
				return err
			}
		}
		open := slices.DeleteFunc(s.Questions(), func(q Question) bool { return slices.Contains(skipped, q.ID) })
		if len(open) == 0 {
			return nil
		}
		q, given := open[0], len(s.progress.Answers)
		text, err := asker.Ask(ctx, Prompt{
			Question: q, Number: given + len(skipped) + 1, Total: given + len(skipped) + len(open),
			Previous: s.progress.undone(q.ID), CanGoBack: given > 0,
			Check: func(text string) error {
				_, err := s.try(q.ID, text)
				if refusal, ok := errors.AsType[*Refusal](err); ok {
					return objection(refusal.Reason)
				}
				return err
			},
		})
		switch {
		case errors.Is(err, ErrSkip):
			skipped = append(skipped, q.ID)
		case errors.Is(err, ErrBack) && given > 0:
			s.progress.Undone, s.progress.Answers = append(s.progress.Undone, s.progress.Answers[given-1]), s.progress.Answers[:given-1]
			if err := s.replayAndStore(); err != nil {
				return err
			}
		case errors.Is(err, ErrBack):
		case err != nil:
			return err
		default:
			if err := s.Answer(q.ID, text); err != nil {
				return err
			}
		}
	}
}
