package form

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/lipgloss"
)

// screen shows one field, and under it the keys and why the last answer was refused.
type screen struct {
	forms   *Forms
	field   huh.Field
	help    string
	check   func() error
	refusal string
	err     error
	done    bool
}

func (s *screen) Init() tea.Cmd { return tea.Batch(s.field.Init(), s.field.Focus()) }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	keys := presses(msg)
	if keys == nil {
		_, cmd := s.field.Update(msg)
		return s, cmd
	}
	var cmds []tea.Cmd
	for _, press := range keys {
		if err := leaving(press.String()); err != nil {
			return s.end(err)
		}
		if press.Type == tea.KeyEnter {
			return s.submit()
		}
		_, cmd := s.field.Update(press)
		cmds = append(cmds, cmd)
	}
	return s, tea.Batch(cmds...)
}

func (s *screen) submit() (tea.Model, tea.Cmd) {
	if s.check != nil {
		if err := s.check(); err != nil {
			s.refusal = "Not taken: " + err.Error()
			return s, nil
		}
	}
	return s.end(nil)
}

// presses parts letters that arrived in one burst, which would otherwise spell the name of a key: "up", "delete", "enter".
func presses(msg tea.Msg) []tea.KeyMsg {
	press, ok := msg.(tea.KeyMsg)
	if !ok {
		return nil
	}
	if press.Type != tea.KeyRunes || press.Paste || press.Alt {
		return []tea.KeyMsg{press}
	}
	var each []tea.KeyMsg
	for _, r := range press.Runes {
		each = append(each, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return each
}

// leaving is the error for a key that leaves any screen, or nil.
func leaving(key string) error {
	switch key {
	case "ctrl+c":
		return context.Canceled
	case "ctrl+d":
		return io.EOF
	case "esc", "shift+tab":
		return errBack
	}
	return nil
}

func refusalStyle() lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color("1")) }

func (s *screen) end(err error) (tea.Model, tea.Cmd) {
	s.err, s.done = err, true
	return s, tea.Quit
}

func (s *screen) View() string {
	if s.done {
		return ""
	}
	view := s.field.View() + "\n"
	if s.refusal != "" {
		view += refusalStyle().Render(s.forms.fit(s.refusal, 2)) + "\n"
	}
	return view + "\n" + faintStyle.Render(s.help)
}

func (f *Forms) newScreen(field huh.Field, help string, check func() error) *screen {
	keys := huh.NewDefaultKeyMap()
	keys.Select.Filter, keys.Text.Next, keys.Select.Next = key.NewBinding(), key.NewBinding(), key.NewBinding()
	field = field.WithKeyMap(keys).WithTheme(huh.ThemeBase16()).WithWidth(min(f.Out.Width(), widest))
	return &screen{forms: f, field: field, help: help, check: check}
}

func (s *screen) show(ctx context.Context) error {
	if err := Run(ctx, s, s.forms.In, s.forms.Out.File); err != nil {
		return err
	}
	if !s.done {
		return io.EOF
	}
	return s.err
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
