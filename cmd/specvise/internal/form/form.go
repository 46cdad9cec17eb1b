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
	value, err := f.choose(ctx, title, "", options)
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
	text, err := f.write(ctx, title, "", initial, false, func(string) error { return nil })
	if errors.Is(err, errBack) {
		return "", nil
	}
	return strings.TrimSpace(text), err
}

func (f *Forms) choose(ctx context.Context, title, description string, options []Option) (string, error) {
	if f.Accessible {
		return f.chooseByNumber(ctx, title, description, options)
	}
	var picked int // an index, since huh starts on the option that has the zero value
	choices := make([]huh.Option[int], len(options))
	for i, o := range options {
		choices[i] = huh.NewOption(f.fit(o.Label, 6), i)
	}
	field := huh.NewSelect[int]().Title(f.fit(title, 4)).Description(f.fit(description, 4)).Options(choices...).Value(&picked)
	err := f.show(ctx, field, "↑/↓ move · enter pick · esc back · ctrl+c stop", nil)
	return options[picked].Value, err
}

func (f *Forms) write(ctx context.Context, title, description, initial string, lines bool, check func(string) error) (string, error) {
	if f.Accessible {
		return f.writeLine(ctx, title, description, initial, check)
	}
	value, help, height := render.Safe(initial), "enter done · esc back · ctrl+c stop", 3
	if lines {
		help, height = "enter done · ctrl+j new line · esc back · ctrl+c stop", 7
	}
	field := huh.NewText().Title(f.fit(title, 4)).Description(f.fit(description, 4)).Lines(height).CharLimit(0).ExternalEditor(false).Value(&value)
	err := f.show(ctx, field, help, func() error { return check(value) })
	return value, err
}

// fit makes text safe and wraps it, so that nothing is cut off at the edge.
func (f *Forms) fit(text string, margin int) string {
	return ansi.Wrap(render.Safe(text), min(f.Out.Width(), widest)-margin, "")
}

const widest = 110

// CanAsk reports whether there is a person to ask.
func (f *Forms) CanAsk() bool { return term.IsTerminal(int(f.In.Fd())) && f.Out.IsTerminal() }
