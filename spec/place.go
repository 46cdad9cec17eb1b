package spec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Place is a run of bytes in a document's Text. The zero Place is nowhere.
type Place struct {
	Doc        *Document
	Start, End int
}

// IsZero reports whether the place is nowhere.
func (p Place) IsZero() bool { return p.Doc == nil }

// Source returns the text at the place exactly as written.
func (p Place) Source() string {
	if p.IsZero() {
		return ""
	}
	return p.Doc.Text[p.Start:p.End]
}

// Visible is Source with comments replaced by spaces, so that offsets hold for both.
func (p Place) Visible() string {
	if p.IsZero() {
		return ""
	}
	return p.Doc.view[p.Start:p.End]
}

// Slice returns the part of the place between two offsets from its start.
func (p Place) Slice(start, end int) Place { return Place{p.Doc, p.Start + start, p.Start + end} }

// Contains reports whether q starts within p.
func (p Place) Contains(q Place) bool {
	return p.Doc == q.Doc && p.Start <= q.Start && q.Start < p.End
}

// Line returns the line on which the place starts, from 1.
func (p Place) Line() int {
	if p.IsZero() {
		return 0
	}
	line, _ := slices.BinarySearch(p.Doc.lineStarts, p.Start+1)
	return line
}

// Column returns the column at which the place starts, in code points from 1.
func (p Place) Column() int {
	if p.IsZero() {
		return 0
	}
	return utf8.RuneCountInString(p.Doc.Text[p.Doc.lineStarts[p.Line()-1]:p.Start]) + 1
}

// Lines returns the whole lines that the place touches, without the last line end.
func (p Place) Lines() Place {
	if p.IsZero() {
		return p
	}
	end := len(p.Doc.Text)
	if n := strings.IndexByte(p.Doc.Text[p.End:], '\n'); n >= 0 {
		end = p.End + n
	}
	return Place{p.Doc, p.Doc.lineStarts[p.Line()-1], end}
}

func lineStarts(text string) []int {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	for i := 0; ; {
		n := strings.IndexByte(text[i:], '\n')
		if n < 0 {
			return starts
		}
		i += n + 1
		starts = append(starts, i)
	}
}

// Passage returns the index of the first of its document's passages that does not end before the place starts.
func (p Place) Passage() int {
	i, _ := slices.BinarySearchFunc(p.Doc.Passages, p.Start, func(x Passage, start int) int { return x.Place.End - start })
	return i
}
