package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/textfile"
)

// Edit replaces the text at a place. An empty place inserts.
type Edit struct {
	Place Place
	Text  string
}

// Apply returns the document's file after the edits, in its own encoding and line ends, with
// every other byte as it was. The edits must not overlap. Nothing is saved.
func (d *Document) Apply(edits ...Edit) ([]byte, error) {
	changes := make([]textfile.Edit, len(edits))
	for i, e := range edits {
		changes[i] = textfile.Edit{Start: e.Place.Start, End: e.Place.End, Text: e.Text}
	}
	return d.file.Apply(changes)
}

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

// All is the place of the whole document.
func (d *Document) All() Place { return Place{d, 0, len(d.Text)} }

// Backtick writes text as a code span that reads back unchanged.
func Backtick(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
