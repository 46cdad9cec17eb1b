// Package sentence rewords English requirement sentences.
package sentence

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// OneLine turns each run of white space and control characters into one space, and trims the ends.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Plain drops bold markers outside code spans, and a leading priority such as "(MUST):".
func Plain(text string) string {
	pieces := strings.Split(text, "`")
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = strings.ReplaceAll(pieces[i], "**", "")
	}
	text = strings.Join(pieces, "`")
	if tag, rest, ok := strings.Cut(text, "): "); ok && strings.HasPrefix(tag, "(") {
		return rest
	}
	return text
}

// Shorten cuts before an aside if it can, between words if not, and never within a code span.
func Shorten(text string, limit int) string {
	letters := []rune(text)
	if len(letters) <= limit {
		return text
	}
	head := string(letters[:limit])
	if strings.Count(head, "`")%2 == 1 {
		head = head[:strings.LastIndexByte(head, '`')]
	}
	for _, aside := range []string{" (", " — ", "; ", ", so ", " so that ", ", including "} {
		if i := strings.LastIndex(head, aside); i > len(head)/3 && strings.Count(head[:i], "`")%2 == 0 {
			return head[:i]
		}
	}
	if i := strings.LastIndexByte(head, ' '); i > len(head)/2 && strings.Count(head[:i], "`")%2 == 0 {
		head = head[:i]
	}
	return strings.TrimRight(head, " ,") + " …"
}

// UpperFirst leaves a path or an identifier alone.
func UpperFirst(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); word == "" || strings.ContainsAny(word, "./_(=#") || word[size:] != strings.ToLower(word[size:]) {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// LowerFirst leaves acronyms and names with inner capitals alone.
func LowerFirst(text string) string {
	word, _, _ := strings.Cut(text, " ")
	r, size := utf8.DecodeRuneInString(word)
	if size == 0 || word[size:] != strings.ToLower(word[size:]) {
		return text
	}
	return string(unicode.ToLower(r)) + text[size:]
}

// Words is a text without its case, punctuation and markup. Each word has a space on both sides.
func Words(text string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
}

var emphasisedLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[*_]+(\pL[\pL ]*)(:[*_]+|[*_]+:|:)`) })

// Inert makes an agent's text one line of Markdown that opens no comment, and has no label such as "**Check:**".
func Inert(text string) string {
	pieces := strings.Split(strings.ReplaceAll(OneLine(text), "<!--", "<! --"), "`")
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = emphasisedLabel().ReplaceAllStringFunc(pieces[i], func(label string) string {
			if label[0] == '_' && strings.HasSuffix(label, ":") && !strings.Contains(" "+pieces[i], " "+label) { // the end of snake_case
				return label
			}
			return strings.Trim(label, "*_:") + ":"
		})
	}
	return strings.Join(pieces, "`")
}
