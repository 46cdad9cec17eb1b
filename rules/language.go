package rules

import (
	"unicode"
	"unicode/utf8"

	"example.com/specvise/internal/text/phrase"
)

// languageTally tells English from other languages by its words and its alphabet.
type languageTally struct {
	words, foreignLetters int
	small                 int // such as "the" and "with"
	known                 int // to any of the word lists, which are English
}

func (t languageTally) with(r *reading) languageTally {
	for _, token := range r.Tokens {
		if token.Kind == phrase.Word {
			t.words, t.known, t.small = t.words+1, t.known+oneIf(token.IsKnown()), t.small+oneIf(r.english.Starts(token))
		} else if token.Kind == phrase.Mark && token.End > token.Start+1 {
			letter, _ := utf8.DecodeRuneInString(r.Source[token.Start:])
			t.foreignLetters += oneIf(isIdeograph(letter) || unicode.IsLetter(letter))
		}
	}
	return t
}

// oneIf counts without a branch, which the processor could not foresee.
func oneIf(ok bool) int {
	if ok {
		return 1
	}
	return 0
}

// isIdeograph spares each character of a Chinese or Japanese file the search in Unicode's tables.
func isIdeograph(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

// isEnglish gives short texts the benefit of the doubt. A terse list may have no small words, but
// the lists know about half of its others, and seldom a quarter of those of another language.
func (t languageTally) isEnglish() bool {
	if t.foreignLetters > max(t.words, 20) {
		return false
	}
	if t.words < 40 || t.small*25 >= t.words {
		return true
	}
	// Text in another script borrows English terms, which would pass for a terse list.
	return t.known*3 >= t.words && t.foreignLetters*10 < t.words
}
