package textfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/fault"
)

// Edit replaces Text[Start:End]. New text uses "\n" and is saved with the file's own line ends.
type Edit struct {
	Start, End int
	Text       string
}

// Apply returns the file's bytes after the edits, which must not overlap.
// Insertions at one offset keep their order.
func (f *File) Apply(edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })

	at, savedAt := 0, len(f.saved)-len(strings.TrimPrefix(f.saved, byteOrderMark))
	seek := func(offset int) int { // walks the text and its saved form together
		for ; at < offset; at, savedAt = at+1, savedAt+1 {
			if rest := f.saved[savedAt:]; strings.HasPrefix(rest, "\r\n") || strings.HasPrefix(rest, noBreakSpace) {
				savedAt++
			}
		}
		return savedAt
	}
	var out, meant strings.Builder
	copied, lineEnd := 0, f.lineEnd()
	for _, e := range edits {
		if e.Start < at || e.End < e.Start || e.End > len(f.Text) {
			return nil, fmt.Errorf("%s: edit %d-%d overlaps another or lies outside the file", f.path, e.Start, e.End)
		}
		text := plain(e.Text)
		meant.WriteString(f.Text[at:e.Start] + text)
		out.WriteString(f.saved[copied:seek(e.Start)])
		out.WriteString(strings.ReplaceAll(text, "\n", lineEnd))
		copied = seek(e.End)
	}
	out.WriteString(f.saved[copied:])
	meant.WriteString(f.Text[at:])
	return f.encode(out.String(), meant.String())
}

// encode refuses bytes that would be read as another text than was meant: a CR and an LF that meet
// are one line end, and some pairs of Windows-1252 letters are UTF-8.
func (f *File) encode(saved, meant string) (data []byte, err error) {
	data = []byte(saved)
	if f.encoding != nil {
		if data, err = f.encoding.NewEncoder().Bytes(data); err != nil {
			return nil, fault.At(f.path, 0, "the new text has characters that Windows-1252 cannot hold", "save the file as UTF-8 and try again")
		}
	}
	if len(data) > MaxSize {
		return nil, tooLarge(f.path)
	}
	if again, err := Decode(f.path, data); err != nil || again.Text != meant {
		return nil, fault.At(f.path, 0, "the new text would not read back as written, in this file's encoding and line ends",
			"save the file as UTF-8 with one kind of line end, and check the new text for control characters")
	}
	return data, nil
}

// lineEnd is the line end that most of the file uses.
func (f *File) lineEnd() string {
	crlf := strings.Count(f.saved, "\r\n")
	cr, lf := strings.Count(f.saved, "\r")-crlf, strings.Count(f.saved, "\n")-crlf
	switch {
	case crlf > lf && crlf >= cr:
		return "\r\n"
	case cr > lf:
		return "\r"
	}
	return "\n"
}
