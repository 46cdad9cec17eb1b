package spec

import "strings"

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// cutWord removes the first of the words that opens s, in any case, and the space after it.
func cutWord(s string, words ...string) (rest string, ok bool) {
	for _, word := range words {
		if hasPrefixFold(s, word) {
			return strings.TrimLeft(s[len(word):], " \t"), true
		}
	}
	return s, false
}

// startsWithWord reports whether s opens with one of the words, whole, after any emphasis.
func startsWithWord(s string, words ...string) bool {
	s = strings.TrimLeft(s, "*_ ")
	for _, word := range words {
		if hasPrefixFold(s, word) && (len(s) == len(word) || word[0] >= 0x80 || !isLetter(s[len(word)])) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
