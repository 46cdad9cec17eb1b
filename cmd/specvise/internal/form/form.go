// Package form asks a person things with huh, on a terminal or in plain lines for a screen reader.
package form

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	_ "example.com/specvise/cmd/specvise/internal/background" // must initialise before Bubble Tea
	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/each"
)

// Forms asks on one pair of streams.
type Forms struct {
	In  *os.File
	Out *render.Printer
	// Accessible asks in plain lines, without redrawing.
	Accessible bool
}

// errBack is Esc or Shift-Tab.
var errBack = errors.New("back")

// Option is something to choose.
type Option struct{ Label, Value string }

// Choose asks for one of some options. Going back chooses the last.
func (f *Forms) Choose(ctx context.Context, title string, options ...Option) (string, error) {
	picked, err := f.pick(ctx, title, each.Of(options, func(o Option) string { return o.Label }))
	if errors.Is(err, errBack) {
		return options[len(options)-1].Value, nil
	} else if err != nil {
		return "", err
	}
	return options[picked].Value, nil
}

// Confirm asks a question whose first answer is yes.
func (f *Forms) Confirm(ctx context.Context, title, yes, no string) (bool, error) {
	value, err := f.Choose(ctx, title, Option{yes, "yes"}, Option{no, "no"})
	return value == "yes", err
}

// Write asks for a line of text. Going back gives "".
func (f *Forms) Write(ctx context.Context, title, text string) (_ string, err error) {
	if f.Accessible {
		text, err = f.writeLine(ctx, title, text, func(string) error { return nil })
	} else {
		err = f.showField(ctx, f.textField(title, &text, 3), "enter done")
	}
	if errors.Is(err, errBack) {
		return "", nil
	}
	return strings.TrimSpace(text), err
}

// pick returns the index of a label.
func (f *Forms) pick(ctx context.Context, title string, labels []string) (picked int, err error) {
	if f.Accessible {
		typed, err := f.writeLine(ctx, title+numbered(labels), "", func(text string) error { return checkNumber(text, len(labels)) })
		number, _ := strconv.Atoi(typed)
		return number - 1, err
	}
	var options []huh.Option[int]
	for i, label := range labels {
		options = append(options, huh.NewOption(f.fit(label, 6), i))
	}
	err = f.showField(ctx, huh.NewSelect[int]().Title(f.fit(title, 4)).Options(options...).Value(&picked), "↑/↓ move · enter pick")
	return picked, err
}

// textField edits a text in place.
func (f *Forms) textField(title string, text *string, height int) huh.Field {
	*text = render.Safe(*text)
	return huh.NewText().Title(f.fit(title, 4)).Lines(height).CharLimit(0).ExternalEditor(false).Value(text)
}

// fit wraps text to the screen, less a margin.
func (f *Forms) fit(text string, margin int) string {
	return wrap(text, min(f.Out.Width(), widest)-margin)
}

// wrap makes text safe and wraps it, so that nothing is cut off at the edge.
func wrap(text string, width int) string { return ansi.Wrap(render.Safe(text), width, "") }

const widest = 110

// CanAsk reports whether there is a person to ask.
func (f *Forms) CanAsk() bool { return term.IsTerminal(int(f.In.Fd())) && f.Out.IsTerminal() }
