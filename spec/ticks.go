package spec

import (
	"slices"
	"strings"
)

// Tick returns the edits that mark a task and its steps as done, or as not done.
func (t *Task) Tick(done bool) []Edit {
	mark := " "
	if done {
		mark = "x"
	}
	var edits []Edit
	for _, box := range t.boxes {
		if isTick(box.Source()) != done && box.Source() != "~" {
			edits = append(edits, Edit{box, mark})
		}
	}
	return edits
}

// Unticked is Source with every box empty, so that progress does not count as a change.
func (p Place) Unticked() string {
	if p.IsZero() {
		return ""
	}
	var b strings.Builder
	copied := p.Start
	for _, box := range p.Doc.boxesFrom(p.Start) {
		if box.End > p.End {
			break
		}
		if mark := box.Source(); mark != "~" && mark != "P" {
			b.WriteString(p.Doc.Text[copied:box.Start] + " ")
			copied = box.End
		}
	}
	return b.String() + p.Doc.Text[copied:p.End]
}

func (d *Document) boxesFrom(offset int) []Place {
	first, _ := slices.BinarySearchFunc(d.boxes, offset, func(box Place, offset int) int { return box.Start - offset })
	return d.boxes[first:]
}

func isTick(mark string) bool { return strings.ContainsAny(mark, "xX✓✔✅") }
