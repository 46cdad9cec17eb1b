// Package phrase finds many phrases in prose in one pass, whatever the case, emphasis or wrapping.
//
// A pattern is a list of slots parted by spaces. A slot is words parted by "|", where "@name"
// stands for a set of words, "*" for any one word and "@number" for a number. A trailing "?" makes the
// slot optional. The first slot must be words.
package phrase

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Vocabulary numbers the words that any pattern uses, so that matching compares numbers.
// It may be read concurrently once all patterns are added.
type Vocabulary struct {
	Sets  map[string][]string
	words map[string]uint16
}

const longestWord = 32

func (v *Vocabulary) lookup(word string) uint16 {
	if len(word) > longestWord {
		return 0
	}
	var buffer [longestWord]byte
	return v.words[string(fold(buffer[:0], word))]
}

func fold(to []byte, word string) []byte {
	for i := 0; i < len(word); i++ {
		c := word[i]
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		} else if c >= 0x80 && strings.HasPrefix(word[i:], "’") {
			c, i = '\'', i+2
		}
		to = append(to, c)
	}
	return to
}

func (v *Vocabulary) intern(word string) (uint16, error) {
	if v.words == nil {
		v.words = make(map[string]uint16, 2048)
	}
	var buffer [longestWord]byte
	folded := fold(buffer[:0], word)
	if id := v.words[string(folded)]; id != 0 {
		return id, nil
	}
	if len(v.words) == math.MaxUint16-1 {
		return 0, fmt.Errorf("more than %d different words", len(v.words))
	}
	id := uint16(len(v.words) + 1)
	v.words[string(folded)] = id
	return id, nil
}

type slot struct {
	words                     []uint16
	anyWord, number, optional bool
}

func (s *slot) takes(t Token) bool {
	return s.anyWord && t.Kind <= Code || s.number && t.Kind == Number || t.word != 0 && slices.Contains(s.words, t.word)
}

type pattern struct {
	rest []slot
	tag  int
}

// Set is a group of patterns, each with a tag of the caller's choosing.
type Set struct {
	vocabulary *Vocabulary
	byFirst    [][]*pattern
}

// NewSet returns an empty set over the vocabulary.
func (v *Vocabulary) NewSet() *Set { return &Set{vocabulary: v} }

// Add compiles patterns into the set.
func (s *Set) Add(tag int, patterns ...string) error {
	for _, text := range patterns {
		var slots []slot
		for field := range strings.FieldsSeq(text) {
			compiled, err := s.vocabulary.compile(field)
			if err != nil {
				return fmt.Errorf("pattern %q: %w", text, err)
			}
			slots = append(slots, compiled)
		}
		if len(slots) == 0 || slots[0].optional || slots[0].anyWord || slots[0].number {
			return fmt.Errorf("pattern %q: it must start with a word", text)
		}
		p := &pattern{slots[1:], tag}
		for _, word := range slots[0].words {
			if missing := int(word) + 1 - len(s.byFirst); missing > 0 {
				s.byFirst = append(s.byFirst, make([][]*pattern, missing)...)
			}
			s.byFirst[word] = append(s.byFirst[word], p)
		}
	}
	return nil
}

func (v *Vocabulary) compile(field string) (slot, error) {
	var s slot
	field, s.optional = strings.CutSuffix(field, "?")
	for choice := range strings.SplitSeq(field, "|") {
		words := []string{choice}
		switch name, isSet := strings.CutPrefix(choice, "@"); {
		case choice == "*":
			s.anyWord, words = true, nil
		case choice == "@number":
			s.number, words = true, nil
		case isSet:
			if words = v.Sets[name]; words == nil {
				return s, fmt.Errorf("there is no set named %s", choice)
			}
		}
		for _, word := range words {
			id, err := v.intern(word)
			if err != nil {
				return s, err
			}
			s.words = append(s.words, id)
		}
	}
	return s, nil
}

// Match is a pattern found in a text, over the tokens From up to To.
type Match struct{ Tag, From, To int }

// At returns the longest match that starts at token i. Of equal ones, the last added wins.
func (s *Set) At(t *Text, i int) (best Match, ok bool) {
	for _, p := range s.starting(t.Tokens[i]) {
		if to := matchSlots(p.rest, t.Tokens, i+1); to >= max(best.To, i+1) {
			best, ok = Match{p.tag, i, to}, true
		}
	}
	return best, ok
}

// EachAt calls found for every pattern that matches at token i.
func (s *Set) EachAt(t *Text, i int, found func(Match)) {
	for _, p := range s.starting(t.Tokens[i]) {
		if to := matchSlots(p.rest, t.Tokens, i+1); to > i {
			found(Match{p.tag, i, to})
		}
	}
}

func (s *Set) starting(t Token) []*pattern {
	if int(t.word) >= len(s.byFirst) {
		return nil
	}
	return s.byFirst[t.word]
}

// Has reports whether a match starts among the tokens from up to to.
func (s *Set) Has(t *Text, from, to int) bool {
	for i := max(from, 0); i < min(to, len(t.Tokens)); i++ {
		if _, ok := s.At(t, i); ok {
			return true
		}
	}
	return false
}

// matchSlots returns where the slots end if they match from token i, or -1.
func matchSlots(slots []slot, tokens []Token, i int) int {
	if len(slots) == 0 {
		return i
	}
	if i < len(tokens) && slots[0].takes(tokens[i]) {
		if to := matchSlots(slots[1:], tokens, i+1); to >= 0 {
			return to
		}
	}
	if slots[0].optional {
		return matchSlots(slots[1:], tokens, i)
	}
	return -1
}

// Span returns the byte range of a match in the text's source.
func (t *Text) Span(m Match) (start, end int) { return t.Tokens[m.From].Start, t.Tokens[m.To-1].End }

// Quote returns a match on one line, without emphasis.
func (t *Text) Quote(m Match) string {
	start, end := t.Span(m)
	return strings.Join(strings.Fields(strings.ReplaceAll(t.Source[start:end], "*", "")), " ")
}

// Literals turns plain phrases into patterns that match just those words.
func Literals(phrases []string) []string {
	var v Vocabulary
	var t Text
	var patterns []string
	for _, text := range phrases {
		var slots []string
		v.Read(&t, text)
		for i, token := range t.Tokens {
			if word := t.Word(i); token.Kind == Code && i > 0 {
				slots = append(slots, "*")
			} else if !strings.ContainsAny(word, "@#?| ") {
				slots = append(slots, word)
			}
		}
		if len(slots) > 0 {
			patterns = append(patterns, strings.Join(slots, " "))
		}
	}
	return patterns
}
