package scan

import (
	"strings"
	"unicode/utf8"
)

// Field is a label and its value, such as "Check: `make test`" or "**Goal:** ...".
type Field struct {
	Label             string // as written, without emphasis or colon
	Start, Value, End int
}

const longestLabel = 48

// Fields splits a block's text, which is s from an offset on, at its labels. A plain label counts only at the start, and an
// emphasised one anywhere, so that the result does not depend on where lines are wrapped.
func Fields(s string, from int) []Field {
	var fields []Field
	if !strings.Contains(s[from:], ":") && !strings.Contains(s[from:], "：") {
		return nil // as for most text
	}
	for i := from; i < len(s); {
		if i == from || IsSpace(s[i-1]) && (s[i] == '*' || s[i] == '_') {
			if label, value, ok := labelAt(s, i); ok {
				if n := len(fields); n > 0 {
					fields[n-1].End = max(fields[n-1].Value, len(strings.TrimRight(s[:i], " \n\t|")))
				}
				fields = append(fields, Field{label, i, value, len(s)})
				i = value
				continue
			}
		}
		if s[i] == '`' {
			_, n := CodeSpan(s[i:])
			i += n
		} else {
			i++
		}
		i = run(s, i, func(c byte) bool { return !isMarkup[c] })
	}
	return fields
}

var isMarkup = [256]bool{'*': true, '_': true, '`': true}

func labelAt(s string, i int) (label string, value int, ok bool) {
	isEmphasis := func(c byte) bool { return c == '*' || c == '_' }
	start := run(s, i, isEmphasis)
	end := start
	for end < len(s) && end-start < longestLabel && !isMarkup[s[end]] && s[end] != ':' &&
		(s[end] != "："[0] || !strings.HasPrefix(s[end:], "：")) {
		end++
	}
	colon := run(s, end, isEmphasis)
	r, size := utf8.DecodeRuneInString(s[colon:])
	if end == start || r != ':' && r != '：' {
		return "", 0, false
	}
	value = colon + size
	if start > i && colon == end {
		value = run(s, value, isEmphasis)
	}
	return Unwrap(s[start:end]), run(s, value, IsSpace), true
}

// Box is the checkbox that opens a list item.
type Box struct {
	Mark     string // what stands between the brackets
	Optional bool   // Kiro's star
	Start    int    // of the mark
	Rest     int
}

// BoxAt reads the box that opens s. A formatter may have escaped its brackets.
func BoxAt(s string) (Box, bool) {
	start := 1 + len(s) - len(strings.TrimPrefix(s, `\`))
	if At(s, start-1) != '[' {
		return Box{}, false
	}
	end := strings.IndexByte(s[:min(len(s), 9)], ']')
	if end < 0 || At(s, end+1) == '(' {
		return Box{}, false
	}
	inside := strings.TrimSuffix(s[start:end], `\`)
	mark := strings.TrimSuffix(strings.TrimSpace(inside), "\ufe0f")
	if utf8.RuneCountInString(mark) > 1 || IsDigit(At(mark, 0)) {
		return Box{}, false
	}
	box := Box{Mark: inside, Start: start, Rest: end + 1}
	for _, star := range [...]string{`\*`, "*"} {
		if strings.HasPrefix(s[box.Rest:], star) && At(s, box.Rest+len(star)) != '*' {
			box.Optional, box.Rest = true, box.Rest+len(star)
		}
	}
	box.Rest = run(s, box.Rest, IsSpace)
	return box, true
}
