package phrase

import (
	"fmt"
	"math"
	"strings"

	"example.com/specvise/internal/text/scan"
)

// Vocabulary numbers the words that any pattern uses, so that matching compares numbers.
// It may be read concurrently once all patterns are added.
type Vocabulary struct {
	Sets map[string][]string

	size   int
	plain  letterTable       // words of a few ASCII letters, which most are, and single ASCII characters
	others map[string]uint16 // all the rest, folded
	starts [256]bool         // the bytes that those start with, which spares numbers and other scripts the map
}

const longestWord = 32

// lookup returns a word's number, or else that of a form of compound that it has, or 0.
func (v *Vocabulary) lookup(word string) uint16 {
	if len(word) > longestWord {
		return 0
	}
	if id := v.exactly(word); id != 0 || classes[word[0]] != letter {
		return id
	}
	first, last := strings.IndexByte(word, '-'), strings.LastIndexByte(word, '-')
	if first <= 0 {
		return 0
	}
	var buffer [longestWord + 1]byte
	if id := v.others[string(fold(append(buffer[:0], '*'), word[last:]))]; id != 0 {
		return id
	}
	return v.others[string(append(fold(buffer[:0], word[:first+1]), '*'))]
}

func (v *Vocabulary) exactly(word string) uint16 {
	if key, ok := keyOf(word); ok {
		return v.plain.find(key)
	}
	if c := scan.At(word, 0); !v.starts[c] && classes[c] != letter {
		return 0
	}
	var buffer [longestWord]byte
	return v.others[string(fold(buffer[:0], word))]
}

func fold(to []byte, word string) []byte {
	for i := 0; i < len(word); i++ {
		c := word[i]
		if scan.IsUpper(c) {
			c += 'a' - 'A'
		} else if c >= 0x80 && strings.HasPrefix(word[i:], "’") {
			c, i = '\'', i+2
		}
		to = append(to, c)
	}
	return to
}

// intern appends the numbers of words to ids, and numbers those that are new.
func (v *Vocabulary) intern(ids []uint16, words ...string) ([]uint16, error) {
	for _, word := range words {
		id := v.exactly(word)
		if id == 0 {
			if v.size == math.MaxUint16-1 {
				return nil, fmt.Errorf("more than %d different words", v.size)
			}
			id = v.add(word)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (v *Vocabulary) add(word string) uint16 {
	v.size++
	id := uint16(v.size)
	if key, isPlain := keyOf(word); isPlain {
		v.plain.add(key, id)
		return id
	}
	if v.others == nil {
		v.others = make(map[string]uint16, 256)
	}
	v.others[string(fold(nil, word))], v.starts[scan.At(word, 0)] = id, true
	return id
}

// letterKey is a word of ASCII letters at five bits each, which drops their case. Unlike a hash
// it is exact, so that a lookup compares no strings.
type letterKey uint64

const mostLetters = 64 / 5

func (k letterKey) with(letter byte) letterKey { return k<<5 | letterKey(letter&31) }

func keyOf(word string) (key letterKey, ok bool) {
	if word == "’" {
		word = "'"
	}
	if len(word) == 1 && classes[word[0]] != letter {
		return 1<<63 | letterKey(word[0]), true // no word reaches that bit
	}
	if word == "" || len(word) > mostLetters {
		return 0, false
	}
	for i := range len(word) {
		if classes[word[i]] != letter {
			return 0, false
		}
		key = key.with(word[i])
	}
	return key, true
}

// letterTable is an open-addressed hash table. Every word of every spec is looked up, and a Go
// map made that a third of the pass over the prose.
type letterTable struct {
	keys []letterKey // 0 is a free place; the length is a power of two
	ids  []uint16
	used int
}

func (t *letterTable) find(key letterKey) uint16 {
	if t.used == 0 {
		return 0
	}
	return t.ids[t.place(key)]
}

// place returns where a key is, or the free place where it would go.
func (t *letterTable) place(key letterKey) int {
	const golden = 0x9e3779b97f4a7c15 // multiplying by it spreads similar keys
	mask := len(t.keys) - 1
	i := int(key*golden>>40) & mask
	for t.keys[i] != key && t.keys[i] != 0 {
		i = (i + 1) & mask
	}
	return i
}

func (t *letterTable) add(key letterKey, id uint16) {
	if t.used*2 >= len(t.keys) {
		old, size := *t, max(4096, 2*len(t.keys))
		*t = letterTable{keys: make([]letterKey, size), ids: make([]uint16, size)}
		for i, key := range old.keys {
			if key != 0 {
				t.add(key, old.ids[i])
			}
		}
	}
	i := t.place(key)
	t.keys[i], t.ids[i] = key, id
	t.used++
}
