package spec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// mayOpen turns down nearly every word by its first byte, and is small enough to be inlined.
func mayOpen(s, word string) bool {
	return len(s) >= len(word) && (s[0]|0x20 == word[0]|0x20 || s[0]&word[0] >= utf8.RuneSelf)
}

// cutWord removes the first of the words that opens s, in any case, and the space after it.
func cutWord(s string, words ...string) (rest string, ok bool) {
	for _, word := range words {
		if mayOpen(s, word) && strings.EqualFold(s[:len(word)], word) {
			return strings.TrimLeft(s[len(word):], " \t"), true
		}
	}
	return s, false
}

// startsWithWord reports whether s opens with one of the words, whole, after any emphasis.
func startsWithWord(s string, words ...string) bool {
	s = strings.TrimLeft(s, "*_ ")
	for _, word := range words {
		if mayOpen(s, word) && strings.EqualFold(s[:len(word)], word) && (len(s) == len(word) || word[0] >= 0x80 || !isLetter(s[len(word)])) {
			return true
		}
	}
	return false
}

// afterLabel returns what follows "Word:", with or without emphasis. Without that label it returns s.
func afterLabel(s string, words []string) (rest string, ok bool) {
	rest, ok = cutWord(strings.TrimLeft(s, "*_"), words...)
	if ok {
		rest, ok = cutWord(strings.TrimLeft(rest, "*_"), ":", "：")
	}
	if !ok {
		return s, false
	}
	return strings.TrimLeft(strings.TrimPrefix(rest, "**"), " "), true
}

func containsAny(s string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
