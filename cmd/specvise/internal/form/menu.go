package form

import (
	"context"
	"errors"
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/interview"
)

// menu asks one question of the interview. Nothing is preselected, so that Enter alone decides nothing.
type menu struct {
	forms   *Forms
	prompt  interview.Prompt
	entries []entry
	cursor  int // or -1
	height  int
	refusal string
	// isTall says that the question does not fit the terminal. It is then printed once, where it can be scrolled to, above a plain list.
	isTall bool
	// editor is set while the person types.
	editor *screen

	answer string
	err    error
	done   bool
}

func (f *Forms) showMenu(ctx context.Context, p interview.Prompt) (string, error) {
	m := &menu{forms: f, prompt: p, entries: entriesFor(p), cursor: -1, height: 24}
	if err := Run(ctx, m, f.In, f.Out.File); err != nil {
		return "", err
	}
	if !m.done {
		return "", io.EOF
	}
	return m.answer, m.err
}

func (m *menu) Init() tea.Cmd {
	if len(m.entries) == 1 { // there is nothing to choose
		return m.edit("")
	}
	return nil
}

func (m *menu) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok && size.Height > 0 {
		m.height = size.Height
		if top := m.top(); !m.isTall && lipgloss.Height(m.View()) > m.height {
			m.isTall = true
			return m, tea.Println(top)
		}
	}
	keys := presses(msg)
	if keys == nil && m.editor != nil {
		return m, m.typeIn(msg)
	}
	var cmds []tea.Cmd
	for _, press := range keys {
		if m.editor != nil {
			cmds = append(cmds, m.typeIn(press))
		} else {
			cmds = append(cmds, m.press(press))
		}
		if m.done {
			return m, tea.Quit
		}
	}
	return m, tea.Batch(cmds...)
}

func (m *menu) press(key tea.KeyMsg) tea.Cmd {
	if err := leaving(key.String()); err != nil {
		m.err, m.done = err, true
	}
	switch key.String() {
	case "up", "left":
		m.cursor = max(m.cursor-1, 0)
	case "down", "right":
		m.cursor = min(m.cursor+1, len(m.entries)-1)
	case "tab":
		if m.cursor >= 0 && m.entries[m.cursor].leave == nil {
			return m.edit(m.entries[m.cursor].text)
		}
	case "enter":
		return m.pick()
	}
	if key.Type == tea.KeyRunes {
		return tea.Batch(m.edit(""), m.typeIn(key))
	}
	return nil
}

func (m *menu) pick() tea.Cmd {
	if m.cursor < 0 {
		m.refusal = "Pick with the arrow keys, or type your answer."
		return nil
	}
	picked := m.entries[m.cursor]
	if picked.isOpening {
		return m.edit(picked.text)
	}
	if picked.leave == nil {
		if err := m.prompt.Check(picked.text); err != nil {
			m.refusal = "Not taken: " + err.Error()
			return nil
		}
	}
	m.answer, m.err, m.done = picked.text, picked.leave, true
	return nil
}

func (m *menu) edit(initial string) tea.Cmd {
	m.answer, m.refusal = initial, ""
	m.editor = m.forms.textScreen("", &m.answer, m.prompt.Lines, m.prompt.Check)
	return m.editor.Init()
}

// typeIn hands a message to the editor. Going back from there returns to the menu, if there is one.
func (m *menu) typeIn(msg tea.Msg) tea.Cmd {
	_, cmd := m.editor.Update(msg)
	switch {
	case !m.editor.done:
		return cmd
	case errors.Is(m.editor.err, errBack) && len(m.entries) > 1:
		m.editor = nil
	default:
		m.err, m.done = m.editor.err, true
	}
	return nil
}

var (
	titleStyle  = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("6"))
	faintStyle  = lipgloss.NewStyle().Faint(true)
	pickedStyle = lipgloss.NewStyle().Foreground(lipgloss.Color("2"))
	boxStyle    = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Padding(0, 1)
)

// top is the question, with an objection or an example and its results.
func (m *menu) top() string {
	f, p := m.forms, m.prompt
	parts := []string{titleStyle.Render(f.fit(p.Title(), 2)), faintStyle.Render(f.fit(describe(p), 2))}
	if p.IsChallenge() {
		alarm := lipgloss.Color("3")
		parts = append(parts, boxStyle.BorderForeground(alarm).Foreground(alarm).Render(f.fit(sentence.UpperFirst(p.Because), 6)))
	}
	if p.IsGuess() {
		parts = append(parts, "", "Example:", lipgloss.NewStyle().PaddingLeft(2).Render(f.fit(p.Example, 4)), m.results())
	}
	return strings.Join(parts, "\n")
}

func (m *menu) View() string {
	if m.done {
		return ""
	}
	var parts []string
	first := 0
	if !m.isTall {
		parts, first = []string{m.top()}, len(m.prompt.Rules)
	}
	if m.editor != nil {
		return strings.Join(append(parts, m.editor.View()), "\n")
	}
	for i := first; i < len(m.entries); i++ {
		parts = append(parts, m.line(i))
	}
	if m.refusal != "" {
		parts = append(parts, refusalStyle().Render(m.forms.fit(m.refusal, 2)))
	}
	help := faintStyle.Render(m.forms.fit("arrows move · enter pick · tab edit · or just type · esc back · ctrl+c stop", 2))
	return strings.Join(append(parts, "", help), "\n")
}

func letter(i int) string { return string(rune('A' + i)) }

func (m *menu) line(i int) string {
	label, rest, hasMore := strings.Cut(m.entries[i].label, "\n")
	if i < len(m.prompt.Rules) {
		label = letter(i) + ": " + m.prompt.Rules[i]
	} else if hasMore {
		label += " (and " + render.Count(strings.Count(rest, "\n")+1, "more line") + ")"
	}
	label = strings.ReplaceAll(m.forms.fit(label, 4), "\n", "\n  ")
	if i == m.cursor {
		return pickedStyle.Render("> " + label)
	}
	return "  " + label
}

// results sets a guess's rival results side by side, as many in a row as stay readable.
func (m *menu) results() string {
	const narrowest, frame = 36, 4
	width, n := min(m.forms.Out.Width(), widest), len(m.prompt.Rules)
	across := min(max(width/narrowest, 1), n)
	if n == 4 && across == 3 {
		across = 2
	}
	inner := width/across - frame
	var rows []string
	for first := 0; first < n; first += across {
		var boxes []string
		for i := first; i < min(first+across, n); i++ {
			style, mark := boxStyle.Width(inner+2), "  "
			if i == m.cursor {
				style, mark = style.BorderForeground(lipgloss.Color("2")).Border(lipgloss.ThickBorder()), "> "
			}
			result, rule := wrap(m.prompt.Choices[i], inner), faintStyle.Render(wrap(m.prompt.Rules[i], inner))
			boxes = append(boxes, style.Render(mark+letter(i)+"\n"+result+"\n"+rule))
		}
		rows = append(rows, lipgloss.JoinHorizontal(lipgloss.Top, boxes...))
	}
	return strings.Join(rows, "\n")
}
