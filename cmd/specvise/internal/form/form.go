// Package form asks a person things with huh, on a terminal or in plain lines for a screen reader.
package form

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	_ "example.com/specvise/cmd/specvise/internal/background" // must initialise before Bubble Tea
	"example.com/specvise/cmd/specvise/internal/render"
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
	value, err := f.choose(ctx, title, options)
	if errors.Is(err, errBack) {
		return options[len(options)-1].Value, nil
	}
	return value, err
}

// Confirm asks a question whose first answer is yes.
func (f *Forms) Confirm(ctx context.Context, title, yes, no string) (bool, error) {
	value, err := f.Choose(ctx, title, Option{yes, "yes"}, Option{no, "no"})
	return value == "yes", err
}

// Write asks for a line of text. Going back gives "".
func (f *Forms) Write(ctx context.Context, title, initial string) (string, error) {
	text, err, takeAny := initial, error(nil), func(string) error { return nil }
	if f.Accessible {
		text, err = f.writeLine(ctx, title, "", initial, takeAny)
	} else {
		err = f.textScreen(title, &text, false, takeAny).show(ctx)
	}
	if errors.Is(err, errBack) {
		return "", nil
	}
	return strings.TrimSpace(text), err
}

func (f *Forms) choose(ctx context.Context, title string, options []Option) (string, error) {
	if f.Accessible {
		return f.chooseByNumber(ctx, title, options)
	}
	var picked int // an index, since huh starts on the option that has the zero value
	choices := make([]huh.Option[int], len(options))
	for i, o := range options {
		choices[i] = huh.NewOption(f.fit(o.Label, 6), i)
	}
	field := huh.NewSelect[int]().Title(f.fit(title, 4)).Options(choices...).Value(&picked)
	err := f.newScreen(field, "↑/↓ move · enter pick · esc back · ctrl+c stop", nil).show(ctx)
	return options[picked].Value, err
}

// textScreen edits a text in place.
func (f *Forms) textScreen(title string, text *string, hasLines bool, check func(string) error) *screen {
	help, height := "enter done · esc back · ctrl+c stop", 3
	if hasLines {
		help, height = "enter done · ctrl+j new line · esc back · ctrl+c stop", 7
	}
	*text = render.Safe(*text)
	field := huh.NewText().Title(f.fit(title, 4)).Lines(height).CharLimit(0).ExternalEditor(false).Value(text)
	return f.newScreen(field, help, func() error { return check(*text) })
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
