package git

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// OneLine keeps text from starting a trailer of its own, and from driving the terminal of whoever reads the log.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}), " ")
}

// forgeMarks are how a message speaks to a forge or to CI: #1, !1, GH-1 and links close issues, @name
// calls a person, and [skip ci] or ***NO_CI*** is an order.
var forgeMarks = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[#@\[*]\b|\[\s|[!-]\d|://`) })

// Inert is OneLine for words that nobody approved. A zero-width space in each mark keeps them from acting when the commit is pushed.
func Inert(text string) string {
	return forgeMarks().ReplaceAllStringFunc(OneLine(text), func(mark string) string { return mark[:1] + "\u200b" + mark[1:] })
}
