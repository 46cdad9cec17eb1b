package outcome

import (
	_ "embed"
	"strings"
	"sync"
)

// A class is a set of the sections of words.txt, and of the kinds of token that are told by their shape.
type class uint32

const (
	determiner class = 1 << iota
	preposition
	auxiliary
	function
	joiner
	condition
	builder
	audience
	actor
	doubt
	delay
	deliberate
	reference
	light
	praise
	general
	idle
	complete
	effect
	mechanism
	property
	thing
	foreign
	filler
	unit

	number
	literal // a status, an identifier, or code
	mashed  // typed at random
	pause   // a comma or the like
	stop    // the end of a sentence

	grammar = determiner | preposition | auxiliary | function | joiner | condition
	verb    = deliberate | light | complete | effect
)

//go:embed words.txt
var wordList string

var lexicon = sync.OnceValue(func() map[string]class {
	sections := map[string]class{
		"determiner": determiner, "preposition": preposition, "auxiliary": auxiliary, "function": function, "joiner": joiner,
		"condition": condition, "builder": builder, "audience": audience, "actor": actor, "doubt": doubt, "delay": delay,
		"deliberate": deliberate, "reference": reference, "light": light, "praise": praise, "general": general, "complete": complete,
		"effect": effect, "mechanism": mechanism, "property": property, "thing": thing, "foreign": foreign, "filler": filler, "unit": unit,
		"idle": idle,
	}
	words := make(map[string]class, 2048)
	var current class
	for line := range strings.Lines(wordList) {
		switch line[0] {
		case '#':
		case '[':
			current = sections[strings.Trim(line, "[]\r\n")]
		default:
			for word := range strings.FieldsSeq(line) {
				words[word] |= current
			}
		}
	}
	return words
})

var endings = [...]struct{ inflected, base string }{
	{"ies", "y"}, {"ied", "y"}, {"s", ""}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}, {"ly", ""}, {"ly", "le"}, {"ily", "y"},
}

// lookUp finds a lower-case word's base form and classes. An unknown word loses only a plural's s.
func lookUp(word string) (base string, c class) {
	words := lexicon()
	if c = words[word]; c != 0 {
		return word, c
	}
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending.inflected)
		if !ok || len(stem) < 2 {
			continue
		}
		candidates := []string{stem + ending.base}
		if last := len(stem) - 1; stem[last] == stem[last-1] {
			candidates = append(candidates, stem[:last])
		}
		for _, base := range candidates {
			c = words[base] &^ (grammar | foreign)
			if c != 0 {
				return base, c
			}
		}
	}
	return strings.TrimSuffix(word, "s"), 0
}

// IsCommonWord reports whether a word, in any case, is an ordinary English verb or function word that the test knows.
// It is false for names, and for "I".
func IsCommonWord(word string) bool {
	word = strings.ToLower(word)
	_, c := lookUp(word)
	return c&(grammar|verb) != 0 || word == "we" || word == "you"
}
