package spec

import (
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
