package git

import (
	"strings"
	"unicode"
)

// OneLine keeps text from starting a trailer of its own, and from driving the terminal of whoever reads the log.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}), " ")
}
