package form

import (
	"context"
	"fmt"
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/cmd/specvise/internal/render"
)

// sheetScreen shows a sheet, as many rows at a time as fit.
type sheetScreen struct {
	forms   *Forms
	sheet   *sheet
	height  int
	top     int
	refusal string
	err     error
	done    bool
}

func (f *Forms) showSheet(ctx context.Context, s *sheet) error {
	screen := &sheetScreen{forms: f, sheet: s, height: 24}
	if err := Run(ctx, screen, f.In, f.Out.File); err != nil {
		return err
	}
	if !screen.done {
		return io.EOF
	}
	return screen.err
}

func (s *sheetScreen) Init() tea.Cmd { return nil }

func (s *sheetScreen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok && size.Height > 0 {
		s.height = size.Height
	}
	for _, press := range presses(msg) {
		s.press(press.String())
		if s.done {
			return s, tea.Quit
		}
	}
	return s, nil
}

func (s *sheetScreen) press(key string) {
	sheet := s.sheet
	row := &sheet.rows[sheet.cursor]
	if err := leaving(key); err != nil {
		s.err, s.done = err, true
	}
	switch key {
	case "up", "k":
		sheet.cursor = max(sheet.cursor-1, 0)
	case "down", "j":
		sheet.cursor = min(sheet.cursor+1, len(sheet.rows)-1)
	case "right", " ", "l":
		row.Picked = (row.Picked + 1) % len(row.Options)
	case "left", "h":
		row.Picked = (row.Picked + len(row.Options) - 1) % len(row.Options)
	case "e":
		if sheet.canEdit {
			s.err, s.done = errEdit, true
		}
	case "enter":
		if err := sheet.check(sheet.answer()); err != nil {
			s.refusal = "Not taken: " + err.Error()
		} else {
			s.done = true
		}
	}
}

func (s *sheetScreen) View() string {
	if s.done {
		return ""
	}
	head := titleStyle.Render(s.forms.fit(s.sheet.title, 2)) + "\n" + faintStyle.Render(s.forms.fit(s.sheet.description, 2))
	help := "↑/↓ move · ←/→ change · enter done · esc back · ctrl+c stop"
	if s.sheet.canEdit {
		help = strings.Replace(help, "enter", "e reword · enter", 1)
	}
	foot := faintStyle.Render(s.forms.fit(help, 2))
	if s.refusal != "" {
		foot = refusalStyle().Render(s.forms.fit(s.refusal, 2)) + "\n" + foot
	}
	rows, place := s.window(s.height - lipgloss.Height(head) - lipgloss.Height(foot) - 2)
	return head + "\n" + strings.Join(rows, "\n") + "\n" + faintStyle.Render(place) + "\n" + foot
}

// window scrolls the cursor into view, and says where that is if some rows are not.
func (s *sheetScreen) window(height int) (rows []string, place string) {
	for s.top = min(s.top, s.sheet.cursor); ; s.top++ {
		rows = nil
		for i, used := s.top, 0; i < len(s.sheet.rows); i++ {
			row := s.row(i)
			used += lipgloss.Height(row)
			if used > height && i > s.top {
				break
			}
			rows = append(rows, row)
		}
		if s.top+len(rows) > s.sheet.cursor {
			break
		}
	}
	if len(rows) < len(s.sheet.rows) {
		place = fmt.Sprintf("  lines %d to %d of %d", s.top+1, s.top+len(rows), len(s.sheet.rows))
	}
	return rows, place
}

func (s *sheetScreen) row(i int) string {
	const mostLines = 4
	width := 0
	for _, option := range s.sheet.rows[0].Options {
		label, _ := columns(option)
		width = max(width, len(label))
	}
	for _, row := range s.sheet.rows {
		label, _ := columns(row.Options[row.Picked])
		width = max(width, len(label))
	}
	label, text := columns(s.sheet.rows[i].Options[s.sheet.rows[i].Picked])
	lines := strings.Split(s.forms.fit(text, width+6), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	style, pointer := lipgloss.NewStyle(), "  "
	if i == s.sheet.cursor {
		style, pointer = style.Foreground(lipgloss.Color("2")), "> "
	} else if label == "no" || label == "drop" {
		style = style.Faint(true)
	}
	label = ansi.Truncate(render.Safe(label), width, "")
	return style.Render(fmt.Sprintf("%s%-*s  %s", pointer, width, label, strings.Join(lines, "\n"+strings.Repeat(" ", width+4))))
}
