package board

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

const quitKey = "q"

func (b *Board) press(key tea.KeyMsg) tea.Cmd {
	if b.asking != nil {
		return b.answer(key)
	}
	b.notice = ""
	name, s := key.String(), b.selection()
	if i := slices.IndexFunc(b.actions, func(a Action) bool { return a.Key == name && a.Applies(s) }); i >= 0 {
		return b.begin(request{Action: b.actions[i], on: s})
	}
	switch name {
	case quitKey, "ctrl+c", "ctrl+d":
		if b.runs.InProgress() {
			return b.begin(request{Action: Action{Key: quitKey, Confirm: "Stop the run and quit? What has landed is kept."}})
		}
		return tea.Quit
	case "up", "k":
		return b.move(-1)
	case "down", "j":
		return b.move(1)
	case "home":
		return b.move(-1 << 20)
	case "end":
		return b.move(1 << 20)
	}
	if b.open == nil {
		return b.pressInList(name)
	}
	return b.pressInFeature(name)
}

func (b *Board) pressInList(name string) tea.Cmd {
	switch name {
	case "pgup":
		return b.move(-b.height / 2)
	case "pgdown":
		return b.move(b.height / 2)
	case "enter", "right":
		if len(b.features) > 0 {
			b.open = &openFeature{}
			return b.read()
		}
	}
	return nil
}

func (b *Board) pressInFeature(name string) tea.Cmd {
	switch o := b.open; name {
	case "esc", "backspace":
		b.open = nil
		return b.readList()
	case "f":
		o.filter = (o.filter + 1) % len(filterNames)
		return b.move(0)
	case "tab", "right":
		b.turn(1)
	case "shift+tab", "left":
		b.turn(len(tabNames) - 1)
	case "pgdown", " ":
		b.pane.PageDown()
	case "pgup", "b":
		b.pane.PageUp()
	}
	return nil
}

func (b *Board) turn(by int) {
	b.open.tab = (b.open.tab + tab(by)) % tab(len(tabNames))
	b.pane.SetContent("")
	b.pane.GotoTop()
}

func (b *Board) move(by int) tea.Cmd {
	if b.open == nil {
		b.cursor = max(min(b.cursor+by, len(b.features)-1), 0)
		return nil
	}
	b.open.id = b.open.neighbour(by).ID
	b.turn(0)
	return b.readAfter(40 * time.Millisecond) // a key that is held down reads only where it comes to rest
}

func (b *Board) begin(r request) tea.Cmd {
	if r.Ask == "" && r.Confirm == "" {
		return b.carryOut(r)
	}
	b.asking = &r
	b.input.Reset()
	b.input.Focus()
	return nil
}

func (b *Board) answer(key tea.KeyMsg) tea.Cmd {
	r, name := *b.asking, key.String()
	r.text = strings.TrimSpace(b.input.Value())
	switch {
	case r.Confirm != "" && (name == "y" || name == "ctrl+c" && r.Key == quitKey), r.Ask != "" && name == "enter" && r.text != "":
		b.asking = nil
		return b.carryOut(r)
	case r.Confirm != "", name == "esc", name == "ctrl+c":
		b.asking = nil
	default:
		b.input, _ = b.input.Update(key)
	}
	return nil
}

func (b *Board) carryOut(r request) tea.Cmd {
	switch {
	case r.Key == quitKey:
		return tea.Quit
	case r.Outside:
		b.outside = &r
		return tea.Quit
	}
	return func() tea.Msg { return r.do(b.ctx) }
}
