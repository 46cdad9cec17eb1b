package sentence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

type titleForms struct{ label, decided, purpose, given, condition, phrase, aside *regexp.Regexp }

var titles = sync.OnceValue(func() titleForms {
	return titleForms{
		label:     regexp.MustCompile(`(?i)^(?:user story|objective|decided): *`),
		decided:   regexp.MustCompile(`[.:]? Decided: `),
		purpose:   regexp.MustCompile(`(?i)^(as an? .+?),? so that .*$`),
		phrase:    regexp.MustCompile(`[,:] | (?:and|or|but|when|if|while|unless|before|after|because|with|without|by|for|from|in|to)\b`),
		aside:     regexp.MustCompile("(`[^`]*`)| \\((?:`[^`]*`|[^()`]|\\([^()]*\\))*\\)"),
		given:     regexp.MustCompile(`(?i)^given .+?,? (when .+ then .+)$`),
		condition: regexp.MustCompile(`^(?i:when|if|while|where|once|after|before|during) .+?(?:,? (?:THEN|then) |, ((?i:the|an?|it|each|every) )| (THE ))(.+)$`),
	}
})

// Title names a requirement in its own words. It changes none, and to keep within the limit it leaves
// out, in this order: later sentences, the setting, an aside, the condition, and the last words.
func Title(text string, limit int) string {
	f := titles()
	text = f.label.ReplaceAllString(Plain(OneLine(text)), "")
	text = f.decided.ReplaceAllString(text, ": ")
	text = f.purpose.ReplaceAllString(text, "$1")
	for _, shorten := range []func(string) string{
		openingSentence,
		func(s string) string { return f.given.ReplaceAllString(s, "$1") },
		withoutAsides,
		mainClause,
	} {
		if utf8.RuneCountInString(text) > limit {
			text = shorten(text)
		}
	}
	text = Shorten(strings.TrimRight(text, ".。:： "), limit)
	if head, isCut := strings.CutSuffix(text, " …"); isCut {
		text = wholePhrases(head) + " …"
	}
	if word, _, _ := strings.Cut(text, " "); word != strings.ToLower(word) {
		return text // "iOS" keeps its own capitals
	}
	return UpperFirst(text)
}

// wholePhrases drops the phrase that a cut has left unfinished, unless that is half of the text.
func wholePhrases(text string) string {
	for _, at := range slices.Backward(titles().phrase.FindAllStringIndex(text, -1)) {
		if head := text[:at[0]]; len(head) > len(text)/2 && strings.Count(head, "`")%2 == 0 {
			return head
		}
	}
	return text
}

// mainClause is a sentence without the condition that opens it.
func mainClause(text string) string {
	m := titles().condition.FindStringSubmatch(text)
	if m == nil || strings.Count(m[3], "`")%2 == 1 {
		return text
	}
	return m[1] + m[2] + m[3]
}

func openingSentence(text string) string {
	const shortest = 20 // before that, a full stop is more likely an abbreviation's
	for i := shortest; i+2 < len(text); i++ {
		isStop := text[i] == '.' && text[i+1] == ' ' && text[i-2] != '.'
		if isStop && text[i+2] >= 'A' && text[i+2] <= 'Z' && strings.Count(text[:i], "`")%2 == 0 {
			return text[:i]
		}
	}
	return text
}

// withoutAsides drops what stands in brackets, outside code.
func withoutAsides(text string) string { return titles().aside.ReplaceAllString(text, "$1") }
