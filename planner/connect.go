package planner

import (
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/spec"
)

// connect gives each task the earlier tasks that it needs. It only ever looks back, so there can be no cycle.
func connect(f *spec.Feature, tasks []*task) {
	c := newConnector(f)
	for _, t := range tasks {
		c.link(t)
		c.remember(t)
	}
}

type connector struct {
	feature *spec.Feature
	last    map[*spec.Requirement]*task
	byFile  map[string]*task
	byWord  map[string][]*task // behaviour tasks, by the words of their requirements
	built   []*task            // behaviour tasks
	loose   []*task            // tasks that no confirming task has waited for yet
}

func newConnector(f *spec.Feature) *connector {
	return &connector{feature: f, last: map[*spec.Requirement]*task{}, byFile: map[string]*task{}, byWord: map[string][]*task{}}
}

// mostNamed is how many tasks one task may be made to name for want of a better guess.
const mostNamed = 8

func (c *connector) link(t *task) {
	for _, p := range t.parts {
		t.need(c.last[p.req])
		for word := range strings.FieldsFuncSeq(p.criterion.Text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()*", r) }) {
			if word[0] >= 'A' && word[0] <= 'Z' && strings.ContainsAny(word, "0123456789") {
				_, cited := c.feature.Statement(strings.TrimRight(word, ".:"))
				t.need(c.last[cited])
			}
		}
	}
	for _, file := range t.files {
		t.need(c.byFile[file])
	}
	switch stageOf(t.parts[0].req) {
	case hardening:
		if hardened := c.mostAlike(t); hardened != nil {
			t.need(hardened)
		} else if len(c.built) <= mostNamed {
			t.need(c.built...)
		} else {
			t.need(c.built[len(c.built)-1])
		}
	case journeys, outcomes:
		// These confirm what the others built, so they come after all of it.
		t.need(c.loose...)
	}
	slices.SortFunc(t.needs, func(a, b *task) int { return compareIDs(a.id, b.id) })
}

func compareIDs(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

func (t *task) need(others ...*task) {
	seen := make(map[*task]bool, len(t.needs)+len(others))
	for _, needed := range t.needs {
		seen[needed] = true
	}
	for _, other := range others {
		if other != nil && other != t && !seen[other] {
			seen[other], t.needs = true, append(t.needs, other)
		}
	}
}

func (c *connector) remember(t *task) {
	for _, file := range t.files {
		c.byFile[file] = t
	}
	for _, p := range t.parts {
		c.last[p.req] = t
	}
	if c.loose = append(c.loose, t); len(t.parts) > 0 && stageOf(t.parts[0].req) >= journeys {
		c.loose = []*task{t}
	}
	if len(t.parts) > 0 && stageOf(t.parts[0].req) == behaviour {
		c.built = append(c.built, t)
		for _, word := range keywords(t) {
			c.byWord[word] = append(c.byWord[word], t)
		}
	}
}

// mostAlike finds the behaviour whose wording a lens task shares. Rare words count for more.
func (c *connector) mostAlike(t *task) *task {
	scores := map[*task]int{}
	var best *task
	for _, word := range keywords(t) {
		users := c.byWord[word]
		if len(users) > mostNamed || len(users) == len(c.built) && len(users) > 1 {
			continue
		}
		for _, user := range users {
			if scores[user] += 1000 / len(users); best == nil || scores[user] > scores[best] {
				best = user
			}
		}
	}
	return best
}

// keywords are the stems of the longer words of a task's criteria, each once.
func keywords(t *task) []string {
	var words []string
	for _, p := range t.parts {
		words = append(words, stems(p.req.Title+" "+p.criterion.Text)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func stems(text string) []string {
	const stem = 5
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word = strings.TrimSuffix(word, "s"); len(word) >= 4 && !strings.Contains(commonWords, " "+word+" ") {
			words = append(words, word[:min(len(word), stem)])
		}
	}
	return words
}

const commonWords = " shall must should when then given that with from than into have will only each while where which system user they them their there been does also more "
