package spec

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/specvise/internal/file/textfile"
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

// Fence writes text as a block of code that reads back unchanged. A control character is spelled out.
func Fence(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&b, `\x%02x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return fence + "\n" + b.String() + "\n" + fence
}
