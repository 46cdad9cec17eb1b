package rules

import (
	"unicode"
	"unicode/utf8"

	"example.com/specvise/internal/phrase"
)

// languageTally tells English from other languages by its small words and its alphabet.
type languageTally struct{ words, english, foreignLetters int }

func (t *languageTally) count(r *reading, token phrase.Token) {
	if token.Kind == phrase.Word {
		t.words++
	} else if token.Kind == phrase.Mark && r.Source[token.Start] >= utf8.RuneSelf {
		if letter, _ := utf8.DecodeRuneInString(r.Source[token.Start:]); unicode.IsLetter(letter) {
			t.foreignLetters++
		}
	}
}

// isEnglish gives short texts the benefit of the doubt. Even terse English lists have one small word in twenty.
func (t *languageTally) isEnglish() bool {
	return t.foreignLetters <= max(t.words, 20) && (t.words < 40 || t.english*25 >= t.words)
}
