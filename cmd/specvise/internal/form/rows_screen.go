package form

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"example.com/specvise/cmd/specvise/internal/render"
)

// sheetScreen shows a sheet, as many rows at a time as fit.
type sheetScreen struct {
	dialog
	*sheet
	top int
}

func (s *sheetScreen) Init() tea.Cmd { return nil }

func (s *sheetScreen) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return s, s.update(msg, s.take) }

func (s *sheetScreen) take(_ tea.Msg, key string) tea.Cmd {
	switch row := &s.rows[s.cursor]; key {
	case "up", "k":
		s.cursor = max(s.cursor-1, 0)
	case "down", "j":
		s.cursor = min(s.cursor+1, len(s.rows)-1)
	case "right", " ", "l":
		row.Picked = (row.Picked + 1) % len(row.Options)
	case "left", "h":
		row.Picked = (row.Picked + len(row.Options) - 1) % len(row.Options)
	case "e":
		if s.canEdit {
			s.err, s.done = errEdit, true
		}
	case "enter":
		s.submit(s.check(s.answer()))
	}
	return nil
}

func (s *sheetScreen) View() string {
	head, keys := s.heading(s.title, s.description), "↑/↓ move · ←/→ change · enter done"
	if s.canEdit {
		keys = strings.Replace(keys, "enter", "e reword · enter", 1)
	}
	return s.view(head+"\n"+strings.Join(s.window(s.height-lipgloss.Height(s.view(head, keys))-2), "\n"), keys)
}

// window scrolls the cursor into view, and says where that is if some rows are not.
func (s *sheetScreen) window(height int) (rows []string) {
	for s.top = min(s.top, s.cursor); ; s.top++ {
		rows = nil
		for i, used := s.top, 0; i < len(s.rows); i++ {
			row := s.row(i)
			used += lipgloss.Height(row)
			if used > height && i > s.top {
				break
			}
			rows = append(rows, row)
		}
		if s.top+len(rows) > s.cursor {
			break
		}
	}
	if len(rows) < len(s.rows) {
		rows = append(rows, faintStyle.Render(fmt.Sprintf("  lines %d to %d of %d", s.top+1, s.top+len(rows), len(s.rows))))
	}
	return rows
}

func (s *sheetScreen) row(i int) string {
	const mostLines = 4
	width := 0
	for _, option := range append(s.picked(), s.rows[0].Options...) {
		label, _ := columns(option)
		width = max(width, len(label))
	}
	label, text := columns(s.rows[i].Options[s.rows[i].Picked])
	lines := strings.Split(s.fit(text, width+6), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	style, pointer := lipgloss.NewStyle(), "  "
	if i == s.cursor {
		style, pointer = pickedStyle, "> "
	} else if label == "no" || label == "drop" {
		style = faintStyle
	}
	return style.Render(fmt.Sprintf("%s%-*s  %s", pointer, width, render.Safe(label), strings.Join(lines, "\n"+strings.Repeat(" ", width+4))))
}
