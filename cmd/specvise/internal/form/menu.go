package form

import (
	"context"
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/lipgloss"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/interview"
)

// menu asks one question of the interview. Nothing is preselected, so that Enter alone decides nothing.
type menu struct {
	dialog
	prompt  interview.Prompt
	entries []entry
	cursor  int // or -1
	// isTall says that the question does not fit the terminal. It is then printed once, where it can be scrolled to, above a plain list.
	isTall bool
	// editor is set while the person types the answer.
	editor huh.Field
	answer string
}

func (f *Forms) showMenu(ctx context.Context, p interview.Prompt) (string, error) {
	m := &menu{dialog: f.newDialog(), prompt: p, entries: entriesFor(p), cursor: -1}
	err := m.show(ctx, m)
	return m.answer, err
}

func (m *menu) Init() tea.Cmd {
	if len(m.entries) == 1 { // there is nothing to choose
		return m.edit("")
	}
	return nil
}

func (m *menu) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return m, m.update(msg, m.take) }

func (m *menu) take(msg tea.Msg, key string) tea.Cmd {
	if _, isSize := msg.(tea.WindowSizeMsg); isSize && !m.isTall && lipgloss.Height(m.View()) > m.height {
		m.isTall = true
		return tea.Println(m.top())
	}
	if m.editor != nil {
		return m.typeIn(msg, key)
	}
	switch key {
	case "up", "left":
		m.cursor = max(m.cursor-1, 0)
	case "down", "right":
		m.cursor = min(m.cursor+1, len(m.entries)-1)
	case "tab":
		if m.cursor >= 0 && m.entries[m.cursor].leave == nil {
			return m.edit(m.entries[m.cursor].text)
		}
	case "enter":
		return m.choose()
	}
	if press, isKey := msg.(tea.KeyMsg); isKey && press.Type == tea.KeyRunes {
		return tea.Batch(m.edit(""), m.typeIn(msg, key))
	}
	return nil
}

func (m *menu) choose() tea.Cmd {
	if m.cursor < 0 {
		m.refusal = "Pick with the arrow keys, or type your answer."
		return nil
	}
	switch picked := m.entries[m.cursor]; {
	case picked.isOpening:
		return m.edit(picked.text)
	case picked.leave != nil:
		m.err, m.done = picked.leave, true
	default:
		m.answer = picked.text
		m.submit(m.prompt.Check(m.answer))
	}
	return nil
}

func (m *menu) edit(initial string) tea.Cmd {
	height := 3
	if m.prompt.Lines {
		height = 7
	}
	m.answer, m.refusal = initial, ""
	m.editor = m.styled(m.textField("", &m.answer, height))
	return tea.Batch(m.editor.Init(), m.editor.Focus())
}

// typeIn hands a message to the editor. Going back from there returns to the menu, if there is one.
func (m *menu) typeIn(msg tea.Msg, key string) (cmd tea.Cmd) {
	switch {
	case errors.Is(m.err, errBack) && len(m.entries) > 1:
		m.editor, m.refusal, m.err, m.done = nil, "", nil, false
	case key == "enter":
		m.submit(m.prompt.Check(m.answer))
	case !m.done:
		_, cmd = m.editor.Update(msg)
	}
	return cmd
}

var (
	titleStyle   = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("6"))
	faintStyle   = lipgloss.NewStyle().Faint(true)
	pickedStyle  = lipgloss.NewStyle().Foreground(lipgloss.Color("2"))
	refusalStyle = lipgloss.NewStyle().Foreground(lipgloss.Color("1"))
	boxStyle     = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Padding(0, 1)
)

func (f *Forms) heading(title, description string) string {
	return titleStyle.Render(f.fit(title, 2)) + "\n" + faintStyle.Render(f.fit(description, 2))
}

// top is the question, with an objection or an example and its results.
func (m *menu) top() string {
	p := m.prompt
	parts := []string{m.heading(p.Title(), describe(p))}
	if p.IsChallenge() {
		alarm := lipgloss.Color("3")
		parts = append(parts, boxStyle.BorderForeground(alarm).Foreground(alarm).Render(m.fit(sentence.UpperFirst(p.Because), 6)))
	}
	if p.IsGuess() {
		parts = append(parts, "", "Example:", lipgloss.NewStyle().PaddingLeft(2).Render(m.fit(p.Example, 4)), m.results())
	}
	return strings.Join(parts, "\n")
}

func (m *menu) View() string {
	var parts []string
	first := 0
	if !m.isTall {
		parts, first = []string{m.top()}, len(m.prompt.Rules)
	}
	if m.editor != nil {
		keys := "enter done"
		if m.prompt.Lines {
			keys += " · ctrl+j new line"
		}
		return m.view(strings.Join(append(parts, m.editor.View()), "\n"), keys)
	}
	for i := first; i < len(m.entries); i++ {
		parts = append(parts, m.line(i))
	}
	return m.view(strings.Join(parts, "\n"), "arrows move · enter pick · tab edit · or just type")
}

func letter(i int) string { return string(rune('A' + i)) }

func (m *menu) line(i int) string {
	label, rest, hasMore := strings.Cut(m.entries[i].label, "\n")
	if i < len(m.prompt.Rules) {
		label = letter(i) + ": " + m.prompt.Rules[i]
	} else if hasMore {
		label += " (and " + render.Count(strings.Count(rest, "\n")+1, "more line") + ")"
	}
	label = strings.ReplaceAll(m.fit(label, 4), "\n", "\n  ")
	if i == m.cursor {
		return pickedStyle.Render("> " + label)
	}
	return "  " + label
}

// results sets a guess's rival results side by side, as many in a row as stay readable.
func (m *menu) results() string {
	const narrowest, frame = 36, 4
	width, n := min(m.Out.Width(), widest), len(m.prompt.Rules)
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
