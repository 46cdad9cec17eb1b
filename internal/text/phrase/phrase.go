// Package phrase finds many phrases in prose in one pass, whatever the case, emphasis or wrapping.
//
// A pattern is a list of slots parted by spaces. A slot is words parted by "|", where "@name"
// stands for a set of words, "*" for any one word, "@number" for a number and "@end" for the end
// of a sentence. A trailing "?" makes the slot optional. The first slot must be words.
// "*-friendly" and "well-*" stand for the compounds that no pattern names in full.
package phrase

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type slot struct {
	words                     []uint16
	filter                    filter // of the words
	anyWord, number, optional bool
	end                       bool // it also matches where the text ends
}

func (s *slot) takes(t Token) bool {
	return s.anyWord && t.Kind <= Code || s.number && t.Kind == Number || s.filter.admits(t.word) && slices.Contains(s.words, t.word)
}

// pattern is what must follow a first word. Words such as "a" start dozens of patterns,
// and the filter turns nearly all of them down without a look at their slots.
type pattern struct {
	second filter
	rest   []slot
	tag    int
}

// filter has the bit of every word that may stand in a place.
type filter [4]uint64

func (f *filter) add(words []uint16) {
	for _, word := range words {
		f[word/64%4] |= 1 << (word % 64)
	}
}

func (f *filter) admits(word uint16) bool { return f[word/64%4]&(1<<(word%64)) != 0 }

// filterOf admits each token that the slots could start with.
func filterOf(slots []slot) filter {
	var f filter
	for _, s := range slots {
		if s.anyWord || s.number || s.end {
			break
		}
		f.add(s.words)
		if !s.optional {
			return f
		}
	}
	return filter{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
}

// Set is a group of patterns, each with a tag of the caller's choosing.
type Set struct {
	vocabulary *Vocabulary
	byFirst    [][]*pattern    // by the word that they start with
	starts     [1 << 10]uint64 // a bit for each such word, since most tokens are asked about only to be passed over
}

// NewSet returns an empty set over the vocabulary.
func (v *Vocabulary) NewSet() *Set { return &Set{vocabulary: v} }

// Add compiles patterns into the set.
func (s *Set) Add(tag int, patterns ...string) error {
	for _, text := range patterns {
		slots := make([]slot, 0, strings.Count(text, " ")+1)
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
		e := &pattern{filterOf(slots[1:]), slots[1:], tag}
		for _, word := range slots[0].words {
			s.byFirst = append(s.byFirst, make([][]*pattern, max(int(word)+1-len(s.byFirst), 0))...)
			s.starts[word/64] |= 1 << (word % 64)
			s.byFirst[word] = append(s.byFirst[word], e)
		}
	}
	return nil
}

func (v *Vocabulary) compile(field string) (slot, error) {
	s := slot{words: make([]uint16, 0, strings.Count(field, "|")+1)}
	field, s.optional = strings.CutSuffix(field, "?")
	for choice := range strings.SplitSeq(field, "|") {
		var err error
		switch name, isSet := strings.CutPrefix(choice, "@"); {
		case choice == "*":
			s.anyWord = true
		case choice == "@number":
			s.number = true
		case choice == "@end" && v.Sets[name] == nil:
			s.end = true
			s.words, err = v.intern(s.words, ".", "!", ";")
		case !isSet:
			s.words, err = v.intern(s.words, choice)
		case v.Sets[name] == nil:
			err = fmt.Errorf("there is no set named %s", choice)
		default:
			s.words, err = v.intern(s.words, v.Sets[name]...)
		}
		if err != nil {
			return s, err
		}
	}
	s.filter.add(s.words)
	return s, nil
}

// Match is a pattern found in a text, over the tokens From up to To.
type Match struct{ Tag, From, To int }

// Each calls found for every match in the text, in the order of their starts.
func (s *Set) Each(t *Text, found func(Match)) {
	for i := range t.Tokens {
		if s.Starts(t.Tokens[i]) {
			s.EachAt(t, i, found)
		}
	}
}

// EachAt calls found for every pattern that matches at token i.
func (s *Set) EachAt(t *Text, i int, found func(Match)) {
	if !s.Starts(t.Tokens[i]) {
		return
	}
	var second uint16
	if i+1 < len(t.Tokens) {
		second = t.Tokens[i+1].word
	}
	for _, e := range s.byFirst[t.Tokens[i].word] {
		if !e.second.admits(second) {
			continue
		}
		if to := matchSlots(e.rest, t.Tokens, i+1); to > i {
			found(Match{e.tag, i, to})
		}
	}
}

// Starts reports whether a pattern starts with the token. For a set of single words, that is a match.
func (s *Set) Starts(t Token) bool { return s.starts[t.word/64]&(1<<(t.word%64)) != 0 }

// Has reports whether a match starts among the tokens from up to to.
func (s *Set) Has(t *Text, from, to int) (found bool) {
	for i := max(from, 0); i < min(to, len(t.Tokens)) && !found; i++ {
		if s.Starts(t.Tokens[i]) {
			s.EachAt(t, i, func(Match) { found = true })
		}
	}
	return found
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
	if slots[0].optional || slots[0].end && i == len(tokens) {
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
