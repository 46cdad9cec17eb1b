package form

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/specvise/internal/outcome"
	"example.com/specvise/internal/review"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/interview"
	"example.com/specvise/spec"
)

// The options that are not the start of an answer. No answer can hold a control character.
const (
	ownWords = "\x00own"
	none     = "\x00none"
	later    = "\x00later"
	back     = "\x00back"
)

// Ask implements interview.Asker: pick an answer, and then edit it.
func (f *Forms) Ask(ctx context.Context, p interview.Prompt) (string, error) {
	description := describe(p)
	if len(p.Rows) > 0 {
		return f.askRows(ctx, p, description)
	}
	options := optionsFor(p)
	direct := options[0].Value == ownWords && !p.Optional && p.Lens == "other" && !p.IsAboutWording()
	for {
		picked, err := ownWords, error(nil)
		if !direct {
			picked, err = f.choose(ctx, p.Text, description, options)
		}
		switch {
		case errors.Is(err, errBack), picked == back:
			return "", interview.ErrBack
		case err != nil:
			return "", err
		case picked == later:
			return "", interview.ErrSkip
		case picked == none && p.IsChallenge():
			f.echo(p, "kept")
			return "none", nil
		case picked == none:
			return f.echo(p, "none"), nil
		case picked == "yes" || picked == "no":
			return f.echo(p, picked), nil
		}
		text, err := f.write(ctx, p.Text, description, strings.TrimPrefix(picked, ownWords), p.Lines, p.Check)
		switch {
		case err == nil:
			return f.echo(p, text), nil
		case !errors.Is(err, errBack):
			return "", err
		case direct:
			return "", interview.ErrBack
		}
	}
}

func (f *Forms) askRows(ctx context.Context, p interview.Prompt, description string) (string, error) {
	s := newSheet(p, description)
	text, err := f.fillIn(ctx, s)
	if errors.Is(err, errBack) {
		return "", interview.ErrBack
	} else if err != nil {
		return "", err
	}
	f.echo(p, p.ID+": "+s.summary())
	return text, nil
}

// describe gives no total while that is still to be decided.
func describe(p interview.Prompt) string {
	place := fmt.Sprintf("Question %d of %d", p.Number, p.Total)
	switch {
	case p.IsChallenge():
		place = fmt.Sprintf("Objection %d of %d", p.Number, p.Total)
	case p.MayGrow:
		place = fmt.Sprintf("Question %d", p.Number)
	}
	if heading := spec.Lens(p.Lens).Heading(); heading != "" {
		place += " · " + heading
	}
	return place + " · " + p.Because
}

func optionsFor(p interview.Prompt) []Option {
	var options []Option
	offer := func(prefix, text string) {
		label, rest, several := strings.Cut(text, "\n")
		label = sentence.Shorten(label, 220)
		if several {
			label += fmt.Sprintf(" (and %d more)", strings.Count(rest, "\n")+1)
		}
		options = append(options, Option{prefix + label, text})
	}
	if p.IsChallenge() {
		options = append(options, Option{"Keep my answer", none})
	} else if p.Previous != "" {
		offer("As before: ", p.Previous)
	}
	for _, choice := range p.Choices {
		offer("", choice)
	}
	if len(p.Choices) == 2 && p.Choices[0] == "yes" {
		return options
	}
	options = append(options, Option{"Write my own answer…", ownWords})
	if p.Sentence != "" {
		options = append(options, Option{"Reword the whole sentence…", p.Sentence})
	}
	switch {
	case p.IsChallenge():
	case strings.HasPrefix(p.ID, "open."), strings.HasPrefix(p.ID, review.Family+"."):
		options = append(options, Option{"Leave it open", none}, Option{"Leave it open, for…", outcome.DeferLabel})
	case p.Optional:
		options = append(options, Option{"None", none})
	case p.IsAboutWording():
		options = append(options, Option{"Keep the words, because…", interview.KeepWording}, Option{"Decide later", later})
	case p.Lens != "other":
		options = append(options, Option{"Not applicable, because…", interview.NotApplicable}, Option{"Leave it open, for…", outcome.DeferLabel})
	}
	if p.CanGoBack && len(options) > 1 {
		options = append(options, Option{"Back", back})
	}
	return options
}

// echo leaves a line of the answer on screen, once its form is gone.
func (f *Forms) echo(p interview.Prompt, answer string) string {
	if !f.Accessible {
		f.Out.Answered(p.Number, answer)
	}
	return answer
}
