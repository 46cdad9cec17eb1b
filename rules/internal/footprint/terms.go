package footprint

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/spec"
)

// stem is the first letters of a word in lower case, one to a byte. Few enough that most of its forms share it.
type stem uint64

const stemLength = 5

// terms is the vocabulary of a feature.
type terms struct {
	inTasks map[stem]bool // optional ones aside
	spread  map[stem]int  // in how many requirements
}

// Unechoed returns the telling words of a requirement's text that no required task uses, and how many telling
// words it has. A word is telling unless many requirements share it, or it is one that any spec uses.
func (p *Plan) Unechoed(text string) (words []string, of int) {
	const mostSpread, mostWords = 3, 60
	t := p.terms()
	var seen []stem
	for s, word := range stems(text) {
		if t.spread[s] > mostSpread || commonStems()[s] || slices.Contains(seen, s) {
			continue
		}
		seen = append(seen, s)
		if !t.inTasks[s] {
			words = append(words, word)
		}
		if len(seen) == mostWords {
			break
		}
	}
	return words, len(seen)
}

func (p *Plan) readTerms(f *spec.Feature) *terms {
	t := &terms{inTasks: make(map[stem]bool, 512), spread: make(map[stem]int, 256)}
	note := func(text string) {
		for s := range stems(text) {
			t.inTasks[s] = true
		}
	}
	section := ""
	for _, step := range p.Steps {
		if step.Optional {
			continue
		}
		if step.Section != section {
			section = step.Section
			note(section)
		}
		note(step.Body.Visible())
	}
	last := map[stem]*spec.Requirement{}
	for _, req := range f.Requirements {
		for s := range stems(req.Whole.Visible()) {
			if last[s] != req {
				last[s] = req
				t.spread[s]++
			}
		}
	}
	return t
}

// stems yields the words of four letters or more. It parts camelCase, and drops the usual endings.
func stems(text string) iter.Seq2[stem, string] {
	return func(yield func(stem, string) bool) {
		for i := 0; i < len(text); {
			start := i
			for i < len(text) && text[i] >= 'A' && text[i] <= 'Z' {
				i++
			}
			for i < len(text) && text[i] >= 'a' && text[i] <= 'z' {
				i++
			}
			if i == start {
				i++
			} else if i-start >= 4 && !yield(stemOf(text[start:i]), text[start:i]) {
				return
			}
		}
	}
}

func stemOf(word string) stem {
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e", "y"} {
		if len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			word = word[:len(word)-len(ending)]
			break
		}
	}
	var s stem
	for i := range min(len(word), stemLength) {
		s = s<<8 | stem(word[i]|0x20)
	}
	return s
}

var commonStems = sync.OnceValue(func() map[stem]bool {
	common := map[stem]bool{}
	for s := range stems(`shall must should when then given that with from than into have will only each while where which system user they
		them their there been does also more this these those such other within without before after between through during about until
		every both same either whether being would could allow provide support ensure display show include able using used make made
		need require application feature least most first once over under upon what whose even still already always never maintain
		appropriate clear specific existing available following based current multiple single occur attempt present remain continue`) {
		common[s] = true
	}
	return common
})
