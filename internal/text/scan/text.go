// Package scan finds ids, labels, boxes and code spans in the text of one block.
// It is written by hand because it runs on every line of every file.
package scan

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSpace reports whether c is ASCII white space.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// IsLower reports whether c is a small ASCII letter.
func IsLower(c byte) bool { return c >= 'a' && c <= 'z' }

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return IsDigit(c) || IsUpper(c) || IsLower(c) }

// At is s[i], or 0 outside s.
func At(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func run(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

// Integer reads up to nine leading digits, and returns their value and count.
func Integer(s string) (value, n int) {
	for ; n < min(len(s), 9) && IsDigit(s[n]); n++ {
		value = value*10 + int(s[n]-'0')
	}
	return value, n
}

// CodeSpan reads the code span that starts s and returns its content and length.
// Backticks that nothing closes have no content.
func CodeSpan(s string) (content string, n int) {
	isTick := func(c byte) bool { return c == '`' }
	open := run(s, 0, isTick)
	// A longer fence than any real span has is not searched for, which keeps a line of them linear.
	for i := open; open <= 8 && i < len(s); {
		next := strings.IndexByte(s[i:], '`')
		if next < 0 {
			break
		}
		start := i + next
		i = run(s, start, isTick)
		if i-start == open {
			return strings.TrimSpace(s[open:start]), i
		}
	}
	return "", open
}

// Span is the content of a code span and the range that it fills, backticks included.
type Span struct {
	Text       string
	Start, End int
}

// CodeSpans yields each code span of s, with wrapped lines joined.
func CodeSpans(s string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for i := 0; ; {
			next := strings.IndexByte(s[i:], '`')
			if next < 0 {
				return
			}
			start := i + next
			content, n := CodeSpan(s[start:])
			i = start + n
			if content != "" && !yield(Span{Unwrap(content), start, i}) {
				return
			}
		}
	}
}

// Unwrap joins wrapped lines with one space, and keeps all other spacing.
func Unwrap(s string) string {
	s = withoutBlankData(s)
	if !strings.Contains(s, "\n") {
		return strings.TrimSpace(s)
	}
	var b strings.Builder
	b.Grow(len(s))
	for line := range strings.Lines(s) {
		line = strings.TrimSpace(line)
		if line != "" && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

// Line is Unwrap for prose, in which a tab is only a space.
func Line(s string) string { return strings.ReplaceAll(Unwrap(s), "\t", " ") }

// Title makes one line of a heading or item, without the emphasis that wraps it or whose opening was cut off.
func Title(s string) string {
	s = Line(s)
	if strings.Count(s, "**")%2 == 1 && !strings.Contains(s, "/**") && !strings.Contains(s, "**/") {
		s = strings.Replace(s, "**", "", 1)
	}
	if inner, ok := strings.CutPrefix(s, "**"); ok && strings.HasSuffix(inner, "**") && strings.Count(inner, "**") == 1 {
		s = strings.TrimSuffix(inner, "**")
	}
	return strings.TrimSpace(s)
}

// Words reduces a heading or label to lower-case words: no numbering, markup, emoji or aside.
func Words(s string) string {
	var buffer [128]byte
	words, gap := buffer[:0], false
	if !strings.HasPrefix(s, "(") && !strings.HasPrefix(s, "（") {
		s, _, _ = strings.Cut(s, "(")
		s, _, _ = strings.Cut(s, "（")
	}
	for _, r := range s {
		if r >= 'a' && r <= 'z' && !gap {
			words = append(words, byte(r))
			continue
		}
		if !unicode.IsLetter(r) && (len(words) == 0 || !unicode.IsDigit(r)) {
			gap = len(words) > 0
			continue
		}
		if gap {
			words, gap = append(words, ' '), false
		}
		words = utf8.AppendRune(words, unicode.ToLower(r))
	}
	return string(words)
}

// Slug names a statement that has no id after its first words. Unlike a position, the name
// cannot come to mean another statement when one is inserted above.
func Slug(s string) string {
	const mostWords, mostLetters = 4, 12
	var words []string
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		switch word = strings.ToLower(word); word {
		case "a", "an", "the", "to", "of", "and", "is", "be", "system", "must", "shall", "should", "will":
			continue
		}
		letters := []rune(word)
		if words = append(words, string(letters[:min(len(letters), mostLetters)])); len(words) == mostWords {
			break
		}
	}
	return cmp.Or(strings.Join(words, "-"), "item")
}
