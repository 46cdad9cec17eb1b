package spec

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// stride is the most bytes that are counted to find a column, however long the line.
const stride = 1024

// positions turns offsets in a text into lines and columns.
type positions struct {
	text       string
	lineStarts func() []int
	runeCounts func() []int // before each stride
}

func newPositions(text string) positions {
	lineStarts := sync.OnceValue(func() []int {
		starts := make([]int, 1, strings.Count(text, "\n")+1)
		for line := range strings.Lines(text) {
			if strings.HasSuffix(line, "\n") {
				starts = append(starts, starts[len(starts)-1]+len(line))
			}
		}
		return starts
	})
	return positions{text, lineStarts, sync.OnceValue(func() []int {
		counts := []int{0}
		for end := stride; end <= len(text); end += stride {
			counts = append(counts, counts[len(counts)-1]+runeStarts(text[end-stride:end]))
		}
		return counts
	})}
}

func (p positions) line(offset int) int {
	line, _ := slices.BinarySearch(p.lineStarts(), offset+1)
	return line
}

func (p positions) lineStart(offset int) int { return p.lineStarts()[p.line(offset)-1] }

func (p positions) lineEnd(offset int) int {
	if line := p.line(offset); line < len(p.lineStarts()) {
		return p.lineStarts()[line] - 1
	}
	return len(p.text)
}

func (p positions) column(offset int) int {
	start := p.lineStart(offset)
	if offset-start <= stride {
		return runeStarts(p.text[start:offset]) + 1
	}
	return p.runesBefore(offset) - p.runesBefore(start) + 1
}

func (p positions) runesBefore(offset int) int {
	return p.runeCounts()[offset/stride] + runeStarts(p.text[offset-offset%stride:offset])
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
