package rules

import (
	"unicode"
	"unicode/utf8"

	"example.com/specvise/internal/phrase"
)

// languageTally tells English from other languages by its words and its alphabet.
type languageTally struct {
	words, foreignLetters int
	small                 int // such as "the" and "with"
	known                 int // to any of the word lists, which are English
	passages              int
}

// count reads the start of a file in full, and an even sample of the rest.
func (t *languageTally) count(r *reading) {
	const inFull, oneIn = 200, 5
	weight := 1
	if t.words+t.foreignLetters > inFull {
		weight = oneIn
	}
	if t.passages++; t.passages%weight != 0 {
		return
	}
	var words, known, small, foreign int
	for i := range r.Tokens {
		token := &r.Tokens[i]
		word := oneIf(token.Kind == phrase.Word)
		words += word
		known += word * oneIf(token.IsKnown())
		small += oneIf(r.english.Starts(*token))
		if r.Source[token.Start] >= utf8.RuneSelf {
			letter, _ := utf8.DecodeRuneInString(r.Source[token.Start:])
			foreign += oneIf(isIdeograph(letter) || unicode.IsLetter(letter))
		}
	}
	t.words, t.known = t.words+words*weight, t.known+known*weight
	t.small, t.foreignLetters = t.small+small*weight, t.foreignLetters+foreign*weight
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
func (t *languageTally) isEnglish() bool {
	if t.foreignLetters > max(t.words, 20) {
		return false
	}
	return t.words < 40 || t.small*25 >= t.words || t.known*3 >= t.words
}
