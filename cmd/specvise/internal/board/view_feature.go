package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/cmd/specvise/internal/workflow"
)

// areas is the size of the open feature's parts, each with its rule.
type areas struct {
	isSideBySide                      bool
	treeWidth, paneWidth              int
	treeHeight, paneHeight, outHeight int
}

func (b *Board) areas(room int) (a areas) {
	if b.selection().Stage == workflow.Running && b.open.tab != outputTab {
		a.outHeight = room / 4
	}
	room -= a.outHeight
	if b.width >= 130 {
		a.isSideBySide, a.treeWidth, a.treeHeight, a.paneHeight = true, b.width*45/100, room, room
		a.paneWidth = b.width - a.treeWidth - len(" | ")
		return a
	}
	rows, _ := b.tree(b.width)
	a.treeWidth, a.paneWidth, a.treeHeight = b.width, b.width, min(len(rows)+1, room*45/100)
	a.paneHeight = room - a.treeHeight
	return a
}

func (b *Board) feature(room int) []string {
	switch f := b.features[b.cursor]; {
	case f.err != nil:
		return append([]string{""}, wrapped(render.Safe(f.err.Error()), b.width)...)
	case !b.open.isRead:
		return nil
	case len(b.open.all) == 0:
		return []string{"", "It has no tasks yet. Press r to go on."}
	}
	a := b.areas(room)
	rows, at := b.tree(a.treeWidth)
	tree := exactly(append([]string{b.rule(b.choices(filterNames, b.open.filter), a.treeWidth)}, around(rows, at, a.treeHeight-1)...), a.treeHeight)
	tabs := b.choices(tabNames, int(b.open.tab))
	if total := b.pane.TotalLineCount(); total > b.pane.Height {
		tabs += b.p.Faint(fmt.Sprintf("  lines %d-%d of %d", b.pane.YOffset+1, min(b.pane.YOffset+b.pane.Height, total), total))
	}
	pane := exactly(append([]string{b.rule(tabs, a.paneWidth)}, strings.Split(b.pane.View(), "\n")...), a.paneHeight)
	lines := slices.Concat(tree, pane)
	if a.isSideBySide {
		for i := range tree {
			tree[i] = cell(tree[i], a.treeWidth) + b.p.Faint(" │ ") + pane[i]
		}
		lines = tree
	}
	if out := b.open.output; a.outHeight > 1 {
		lines = append(lines, b.rule("Live output", b.width))
		for _, line := range out[max(len(out)-a.outHeight+1, 0):] {
			lines = append(lines, b.p.Faint(oneLine(line)))
		}
	}
	return lines
}

// tree lists the tasks under their groups, each with the small tasks that it is made of, and says which row is selected.
func (b *Board) tree(width int) (rows []string, at int) {
	s, group := b.selection(), ""
	for _, t := range b.open.shown() {
		var members []string
		for _, id := range t.Members {
			if s.Feature == nil || s.Feature.Task(id) == nil {
				continue
			}
			member := s.Feature.Task(id)
			if name := cmp.Or(member.Group, member.Section); name != group && id == t.Members[0] {
				rows, group = append(rows, b.p.Faint(oneLine(name))), name
			}
			if len(t.Members) > 1 {
				members = append(members, b.p.Faint("    · "+oneLine(id+" "+member.Title)))
			}
		}
		if t.ID == s.Task.ID {
			at = len(rows)
		}
		rows = append(rows, b.row(t.ID == s.Task.ID, cell(oneLine(t.ID+" "+t.Title), width-20))+" "+b.p.TaskState(t))
		rows = append(rows, members...)
	}
	if len(rows) == 0 {
		rows = []string{"  No task is " + filterNames[b.open.filter] + "."}
	}
	return rows, at
}

// fillPane keeps the output at its end unless the person has scrolled away.
func (b *Board) fillPane() {
	if b.open == nil || b.width == 0 {
		return
	}
	a, follows := b.areas(b.height-len(b.foot())-1), b.open.tab == outputTab && b.pane.AtBottom()
	b.pane.Width, b.pane.Height = a.paneWidth, max(a.paneHeight-1, 1)
	b.pane.SetContent(strings.Join(wrapped(b.p.Narrowed(a.paneWidth).Capture(b.printTab), a.paneWidth), "\n"))
	if follows {
		b.pane.GotoBottom()
	}
}

func (b *Board) printTab(p *render.Printer) {
	switch o, d := b.open, b.open.detail; {
	case o.tab == outputTab:
		p.Line(cmp.Or(strings.Join(o.output, "\n"), "Nothing has run yet."))
	case d == nil || d.Report.ID != o.selected().ID:
	case o.tab == criteriaTab:
		p.TaskDetail(d.Report)
	case o.tab == attemptsTab:
		p.AttemptsInFull(d.Attempts)
	default:
		p.Diff(cmp.Or(d.Diff, "There is no change to show."))
	}
}
