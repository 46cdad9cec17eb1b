package spec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// stride is the most bytes that are counted to find a column, however long the line.
const stride = 1024

// mark is a known position. There is one at the start of each line, and one after each stride of a long line.
type mark struct{ offset, line, column int }

func marksOf(text string) []mark {
	marks, start, number := make([]mark, 0, strings.Count(text, "\n")+1), 0, 1
	for line := range strings.SplitSeq(text, "\n") {
		marks = append(marks, mark{start, number, 1})
		for at := stride; at < len(line); at += stride {
			marks = append(marks, mark{start + at, number, marks[len(marks)-1].column + runeStarts(line[at-stride:at])})
		}
		start, number = start+len(line)+1, number+1
	}
	return marks
}

// markBefore returns the last mark that is not after an offset.
func (d *Document) markBefore(offset int) mark {
	next, _ := slices.BinarySearchFunc(d.marks(), offset+1, func(m mark, offset int) int { return m.offset - offset })
	return d.marks()[next-1]
}

// runeStarts counts code points in a piece of text that may begin or end within one.
func runeStarts(s string) (n int) {
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}

// lineStart returns the offset of a line. Past the last, it is where the next would start.
func (d *Document) lineStart(line int) int {
	if i, found := slices.BinarySearchFunc(d.marks(), line, func(m mark, line int) int { return m.line - line }); found {
		return d.marks()[i].offset
	}
	return len(d.Text) + 1
}
