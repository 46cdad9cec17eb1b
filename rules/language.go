package rules

import (
	"unicode"
	"unicode/utf8"

	"example.com/specvise/internal/phrase"
)

// languageTally tells English from other languages by its small words and its alphabet.
type languageTally struct{ words, english, foreignLetters int }

func (t *languageTally) count(r *reading) {
	for i := range r.Tokens {
		switch token := &r.Tokens[i]; {
		case token.Kind == phrase.Word:
			t.words++
			if r.english.Starts(*token) {
				t.english++
			}
		case token.Kind == phrase.Mark && r.Source[token.Start] >= utf8.RuneSelf:
			if letter, _ := utf8.DecodeRuneInString(r.Source[token.Start:]); isIdeograph(letter) || unicode.IsLetter(letter) {
				t.foreignLetters++
			}
		}
	}
}

// isIdeograph spares each character of a Chinese or Japanese file the search in Unicode's tables.
func isIdeograph(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

// isEnglish gives short texts the benefit of the doubt. Even terse English lists have one small word in twenty.
func (t *languageTally) isEnglish() bool {
	return t.foreignLetters <= max(t.words, 20) && (t.words < 40 || t.english*25 >= t.words)
}
