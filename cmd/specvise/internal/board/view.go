package board

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
	"example.com/specvise/internal/each"
)

// View draws a title, the list or the open feature, and at the foot the keys that apply.
func (b *Board) View() string {
	if b.width < 50 || b.height < 16 {
		return "The board needs 50×16.\nq quit"
	}
	title, body := b.p.Strong("specvise")+b.p.Faint("  "+render.Count(len(b.features), "feature")), b.list
	if b.open != nil {
		title, body = b.p.Strong(b.shortPath(b.selection().Path))+"  "+b.progress(b.features[b.cursor]), b.feature
	}
	foot := b.foot()
	room := b.height - len(foot) - 1
	lines := slices.Concat([]string{title}, exactly(body(room), room), foot)
	return strings.Join(each.Of(lines, func(line string) string { return ansi.Truncate(line, b.width, "…") }), "\n")
}

func (b *Board) list(room int) []string {
	if b.listErr != nil {
		return append([]string{""}, wrapped(render.Safe(b.listErr.Error()), b.width)...)
	}
	if b.listedAt.IsZero() {
		return []string{"", "Looking for features…"}
	}
	if len(b.features) == 0 {
		return []string{"", "There is no feature here yet. Press n to start one."}
	}
	width := 0
	for _, f := range b.features {
		width = max(width, ansi.StringWidth(b.shortPath(f.path)))
	}
	var rows []string
	for i, f := range b.features {
		rows = append(rows, b.row(i == b.cursor, cell(b.shortPath(f.path), width))+"  "+b.progress(f))
	}
	return append([]string{""}, around(rows, b.cursor, room-1)...)
}

func (b *Board) progress(f feature) string {
	switch {
	case f.err != nil:
		return b.p.Alert("cannot be read")
	case f.readAt.IsZero():
		return ""
	}
	return b.p.Stage(f.progress)
}

// shortPath leaves room for the stage, and keeps the end, which is what tells features apart.
func (b *Board) shortPath(path string) string {
	path = oneLine(path)
	if over := ansi.StringWidth(path) - max(b.width-36, 16); over > 0 {
		return ansi.TruncateLeft(path, over+1, "…")
	}
	return path
}

func (b *Board) row(isSelected bool, text string) string {
	if isSelected {
		return b.p.Strong("> " + text)
	}
	return "  " + render.Safe(text)
}

// foot has a rule, what was last said or is being asked, and the keys.
func (b *Board) foot() []string {
	foot := []string{b.rule("", b.width)}
	if r := b.asking; r != nil {
		question := b.alert(strings.ReplaceAll(r.Confirm+r.Ask, "TASK", r.on.Task.ID))
		if r.Confirm != "" {
			return slices.Concat(foot, question, b.keys("y yes", "n no"))
		}
		b.input.Width = b.width - 4
		return slices.Concat(foot, question, []string{b.input.View()}, b.keys("enter done", "esc cancel"))
	}
	s := b.selection()
	switch {
	case b.notice != "":
		foot = append(foot, b.alert(b.notice)...)
	case s.IsOpen && s.Status != nil && s.Status.Holdout.Failed > 0:
		foot = append(foot, b.alert("A holdout case fails for "+strings.Join(s.Status.Holdout.FalsePasses, ", ")+".")...)
	case s.IsOpen && s.Status != nil && len(s.Status.Missing) > 0:
		foot = append(foot, b.alert("The last review found missing: "+strings.Join(s.Status.Missing, "; ")+".")...)
	case s.IsOpen && s.Stage == workflow.Done && s.Status != nil && s.Status.Mergeable:
		foot = append(foot, b.p.Faint("To take it: ")+b.p.Strong(render.CommandLine("git merge", s.Status.Branch)))
	}
	var offered []string
	for _, a := range b.actions {
		if a.Applies(s) {
			offered = append(offered, a.Key+" "+a.Name)
		}
	}
	if b.open == nil {
		return append(foot, b.keys(slices.Concat([]string{"↑↓ move", "enter open"}, offered, []string{"q quit"})...)...)
	}
	return slices.Concat(foot, b.keys(offered...), b.keys("↑↓ task", "←→ pane", "space/b scroll", "f filter", "esc features", "q quit"))
}

func (b *Board) alert(text string) []string {
	lines := wrapped(render.Safe(text), b.width)
	if most := b.height / 6; len(lines) > most {
		lines = append(lines[:most-1], lines[most-1]+" …")
	}
	return each.Of(lines, b.p.Alert)
}

// keys fills lines with keys and their meanings, and never parts the two.
func (b *Board) keys(keys ...string) (lines []string) {
	for _, text := range keys {
		key, meaning, _ := strings.Cut(text, " ")
		text = b.p.Strong(key) + " " + b.p.Faint(meaning)
		if n := len(lines) - 1; n >= 0 && ansi.StringWidth(lines[n]+text)+2 <= b.width {
			lines[n] += "  " + text
		} else {
			lines = append(lines, text)
		}
	}
	return lines
}

func (b *Board) rule(label string, width int) string {
	if label != "" {
		label = b.p.Faint("─ ") + label + " "
	}
	return label + b.p.Faint(strings.Repeat("─", max(width-ansi.StringWidth(label), 0)))
}

// choices marks one of some names in a way that needs no colour.
func (b *Board) choices(names []string, chosen int) string {
	marked := each.Of(names, b.p.Faint)
	marked[chosen] = b.p.Strong("[" + names[chosen] + "]")
	return strings.Join(marked, " ")
}
