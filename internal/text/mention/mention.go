// Package mention finds the paths and the code that a block names, and what the block does to each.
// It is written by hand because it runs on every task of every plan.
package mention

import (
	"iter"
	"strings"
)

// Use is what a text does to something that it names.
type Use uint8

// The uses. Those from Writes on alter the thing.
const (
	Names   Use = iota // the text does not tell
	Cites              // as a model or a source of rules: "per contracts/api.md"
	Needs              // it runs, calls, imports or reads it
	Writes             // it creates or changes it, and does not say which
	Creates            // it takes it to be new
	Changes            // it takes it to be there
	Removes
)

// Alters reports whether the thing is different afterwards.
func (u Use) Alters() bool { return u >= Writes }

// Mention is a path, or a code span that is not one.
type Mention struct {
	Text       string
	Start, End int
	IsPath     bool
	Use        Use
}

// All yields the mentions of a block in order. A span that holds paths among other words comes before them.
func All(text string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		c, read := clause{opens: true}, 0
		for m := range find(text) {
			// What lies within a span is no part of the sentence.
			if m.Start >= read {
				c.read(text[read:m.Start])
				m.Use, read = c.useOf(m, text[m.End:]), m.End
			}
			if !yield(m) {
				return
			}
		}
	}
}

// Paths is All without the code. It spares a block that names no path the reading of its words.
func Paths(text string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		if !hasPath(text) {
			return
		}
		for m := range All(text) {
			if m.IsPath && !yield(m) {
				return
			}
		}
	}
}

func hasPath(text string) bool {
	for m := range find(text) {
		if m.IsPath {
			return true
		}
	}
	return false
}

func find(text string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for from := 0; from < len(text); {
			start, end := nextSpan(text, from)
			if !barePaths(text, from, start, yield) || start == end {
				return
			}
			m := Mention{Text: strings.Trim(text[start:end], "` \n"), Start: start, End: end}
			if p, ok := quotedPath(m.Text); ok {
				m.Text, m.IsPath = p, true
			}
			if m.Text != "" && !yield(m) || !m.IsPath && !barePaths(text, start, end, yield) {
				return
			}
			from = end
		}
	}
}

// nextSpan returns the range of the next code span with its backticks, or the empty range at the end of the text.
func nextSpan(text string, from int) (start, end int) {
	i := strings.IndexByte(text[from:], '`')
	if i < 0 {
		return len(text), len(text)
	}
	start = from + i
	inner := len(text) - len(strings.TrimLeft(text[start:], "`"))
	n := strings.Index(text[inner:], text[start:inner])
	if n < 0 {
		return len(text), len(text)
	}
	return start, inner + n + inner - start
}

// at is s[i], or 0 outside s.
func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || c >= '0' && c <= '9' }
