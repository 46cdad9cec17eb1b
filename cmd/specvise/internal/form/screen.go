package form

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"

	"example.com/specvise/internal/each"
)

// dialog is what the screens share: how they take keys, refuse an answer and end.
type dialog struct {
	*Forms
	height  int
	refusal string
	err     error
	done    bool
}

func (f *Forms) newDialog() dialog { return dialog{Forms: f, height: 24} }

func (d *dialog) show(ctx context.Context, screen tea.Model) error {
	if err := Run(ctx, screen, d.In, d.Out.File); err != nil {
		return err
	}
	if !d.done {
		return io.EOF
	}
	return d.err
}

// update hands a message to a screen, a key at a time, until the dialog ends.
func (d *dialog) update(msg tea.Msg, take func(msg tea.Msg, key string) tea.Cmd) tea.Cmd {
	if d.done { // what was typed ahead must not change the answer
		return nil
	}
	if size, ok := msg.(tea.WindowSizeMsg); ok && size.Height > 0 {
		d.height = size.Height
	}
	burst, isKey := msg.(tea.KeyMsg)
	if !isKey {
		return take(msg, "")
	}
	var cmds []tea.Cmd
	for _, press := range Presses(burst) {
		d.err = leaving[press.String()]
		d.done = d.err != nil
		if cmds = append(cmds, take(press, press.String())); d.done {
			return tea.Quit
		}
	}
	return tea.Batch(cmds...)
}

// leaving has the keys that end a dialog, unless its screen takes that back.
var leaving = map[string]error{"ctrl+c": context.Canceled, "ctrl+d": io.EOF, "esc": errBack, "shift+tab": errBack}

// Presses parts letters that arrived in one burst, which would otherwise spell the name of a key: "up", "delete", "enter".
func Presses(burst tea.KeyMsg) []tea.KeyMsg {
	if burst.Type != tea.KeyRunes || burst.Paste || burst.Alt {
		return []tea.KeyMsg{burst}
	}
	return each.Of(burst.Runes, func(r rune) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}} })
}

// submit ends the dialog, unless there is something wrong with the answer.
func (d *dialog) submit(problem error) {
	if d.done = problem == nil; !d.done {
		d.refusal = "Not taken: " + problem.Error()
	}
}

// view puts under a screen why the last answer was refused, and the keys. It leaves nothing behind.
func (d *dialog) view(body, keys string) string {
	if d.done {
		return ""
	}
	if d.refusal != "" {
		body += "\n" + refusalStyle.Render(d.fit(d.refusal, 2))
	}
	return body + "\n\n" + faintStyle.Render(d.fit(keys+" · esc back · ctrl+c stop", 2))
}

// fieldScreen shows one of huh's fields, and takes whatever it holds.
type fieldScreen struct {
	dialog
	field huh.Field
	keys  string
}

func (f *Forms) showField(ctx context.Context, field huh.Field, keys string) error {
	s := &fieldScreen{f.newDialog(), f.styled(field), keys}
	return s.show(ctx, s)
}

func (f *Forms) styled(field huh.Field) huh.Field {
	keys := huh.NewDefaultKeyMap()
	keys.Select.Filter, keys.Text.Next, keys.Select.Next = key.NewBinding(), key.NewBinding(), key.NewBinding()
	return field.WithKeyMap(keys).WithTheme(huh.ThemeBase16()).WithWidth(min(f.Out.Width(), widest))
}

func (s *fieldScreen) Init() tea.Cmd { return tea.Batch(s.field.Init(), s.field.Focus()) }

func (s *fieldScreen) View() string { return s.view(s.field.View(), s.keys) }

func (s *fieldScreen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	return s, s.update(msg, func(msg tea.Msg, key string) (cmd tea.Cmd) {
		if s.done = s.done || key == "enter"; !s.done {
			_, cmd = s.field.Update(msg)
		}
		return cmd
	})
}

// Run runs a screen until it quits, the context ends or the terminal goes away.
func Run(ctx context.Context, model tea.Model, in, out *os.File, options ...tea.ProgramOption) error {
	input := &watched{File: in}
	program := tea.NewProgram(model, append(options, tea.WithInput(input), tea.WithOutput(out), tea.WithoutSignalHandler())...)
	input.ended = program.Quit
	// With tea.WithContext its reader would outlive it, and steal a key from the next screen.
	defer context.AfterFunc(ctx, program.Quit)()
	if _, err := program.Run(); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

// watched tells of the end of input, at which Bubble Tea would wait for ever.
type watched struct {
	*os.File
	ended func()
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.File.Read(p)
	if errors.Is(err, io.EOF) {
		go w.ended()
	}
	return n, err
}
