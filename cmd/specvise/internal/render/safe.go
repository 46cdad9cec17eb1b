package render

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// isUnsafe reports whether a character could drive a terminal, or break or reorder a line.
func isUnsafe(r rune) bool {
	if r < '\x7f' {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// workflowCommand matches what GitHub Actions obeys in a log: "::name" at the start of a line, and the
// older "##[name" anywhere. Only its own names count, so that "::1" and "::before" are left alone.
var workflowCommand = sync.OnceValue(func() *regexp.Regexp {
	const names = `add-mask|add-matcher|add-path|debug|echo|endgroup|error|group|internal-set-repo-path|notice|` +
		`remove-matcher|save-state|set-env|set-output|stop-commands|warning`
	return regexp.MustCompile(`(?im)(^[\s\pZ\pC]*:)(:(?:` + names + `))|(##)(\[(?:` + names + `))`)
})

// Safe keeps text from driving a terminal or a CI runner, and from reordering a line.
func Safe(text string) string {
	text = strings.Map(func(r rune) rune {
		if isUnsafe(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if strings.Contains(text, "::") || strings.Contains(text, "##[") {
		return workflowCommand().ReplaceAllString(text, "$1$3 $2$4")
	}
	return text
}

// safeJSON is Safe for encoded JSON, where an escape does the job and loses nothing.
func safeJSON(encoded string) string {
	rest := strings.ReplaceAll(encoded, "##[", `##\u005b`)
	var b strings.Builder
	b.Grow(len(rest))
	done := 0
	for i, r := range rest {
		if r >= '\x7f' && isUnsafe(r) { // the encoder has escaped the lower ones
			fmt.Fprintf(&b, `%s\u%04x`, rest[done:i], r)
			done = i + utf8.RuneLen(r)
		}
	}
	b.WriteString(rest[done:])
	return b.String()
}

// markdownText keeps text from becoming markup, a table cell's end or a link. GitHub looks for mentions
// and issue numbers after it has undone escapes, so only a zero-width space stops those.
var markdownText = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`, "://", `\://`, "www.", `www\.`,
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8203;", "#", `\#&#8203;`, "\n", "<br>").Replace
