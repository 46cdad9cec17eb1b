package planner

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/spec"
)

// hardened finds, for each lens answer, the requirements that must be built before it can be.
// An answer whose words single out none has no entry.
func hardened(f *spec.Feature, order buildOrder) map[*spec.Requirement][]*spec.Requirement {
	index := indexOf(slices.DeleteFunc(slices.Clone(order.requirements), func(req *spec.Requirement) bool { return order.stage[req] != behaviour }))
	var migrations []*spec.Requirement
	found := map[*spec.Requirement][]*spec.Requirement{}
	for _, req := range order.requirements {
		switch order.stage[req] {
		case schema:
			migrations = append(migrations, req)
		case hardening:
			cited := citedBy(f, req)
			situation, _, isTerse := strings.Cut(req.Text, ": ")
			switch {
			case len(cited) > 0:
				found[req] = cited
			case len(migrations) > 0 && aboutSchema().MatchString(situation):
				found[req] = append(index.mostAlike(stems(situation)), migrations...)
			case len(migrations) > 0 && req.Lens == spec.Rollback && aboutSchema().MatchString(req.Text):
				found[req] = migrations
			case isTerse && req.Lens != spec.Rollback && req.Title == "":
				// The outcome names a mechanism, such as a lock, which says nothing of where it goes.
				found[req] = append(index.mostAlike(stems(situation)), order.uses[req]...)
			default:
				found[req] = append(index.mostAlike(keywords(req)), order.uses[req]...)
			}
		}
	}
	return found
}

var aboutSchema = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(migrat|schema\b|drop (the )?(\S+ )?(table|column))`)
})

// citedBy lists the other requirements that one names by id.
func citedBy(f *spec.Feature, req *spec.Requirement) []*spec.Requirement {
	var cited []*spec.Requirement
	for _, c := range req.Provable() {
		cited = append(cited, citedIn(f, c.Text)...)
	}
	return slices.DeleteFunc(cited, func(other *spec.Requirement) bool { return other == req })
}

func citedIn(f *spec.Feature, text string) []*spec.Requirement {
	var cited []*spec.Requirement
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()*", r) }) {
		if word[0] < 'A' || word[0] > 'Z' || !strings.ContainsAny(word, "0123456789") {
			continue
		}
		if _, req := f.Statement(strings.TrimRight(word, ".:")); req != nil {
			cited = append(cited, req)
		}
	}
	return cited
}

// wordIndex finds requirements by their wording.
type wordIndex struct {
	users map[string][]*spec.Requirement
	size  int
}

// indexOf leaves lens answers out.
func indexOf(reqs []*spec.Requirement) *wordIndex {
	w := &wordIndex{users: map[string][]*spec.Requirement{}}
	for _, req := range reqs {
		if req.Lens != "" {
			continue
		}
		w.size++
		for _, word := range keywords(req) {
			w.users[word] = append(w.users[word], req)
		}
	}
	return w
}

// mostTied is how many requirements may be equally alike before the words say nothing.
const mostTied = 2

// mostAlike returns the requirements that share most of some words. Rare words count for more, and
// together they must count for as much as a word that no other requirement has.
func (w *wordIndex) mostAlike(words []string) []*spec.Requirement {
	const mostUsers, ownWord = 8, 840 // which any number of users up to that divides
	scores := map[*spec.Requirement]int{}
	for _, word := range distinct.Append(nil, words...) {
		users := w.users[word]
		if len(users) > mostUsers || len(users) == w.size && w.size > 1 {
			continue
		}
		for _, user := range users {
			scores[user] += ownWord / len(users)
		}
	}
	top := 0
	for _, score := range scores {
		top = max(top, score)
	}
	// A long text shares a word with something by chance.
	const wordsPerMatch = 8
	least := ownWord * max(len(words)/wordsPerMatch, 1)
	var best []*spec.Requirement
	for user, score := range scores {
		if top-score < ownWord && score >= least {
			best = append(best, user)
		}
	}
	if len(best) > mostTied {
		return nil
	}
	slices.SortFunc(best, func(a, b *spec.Requirement) int { return strings.Compare(a.ID, b.ID) })
	return best
}

// keywords are the stems of the longer words of a requirement and its criteria, each once.
func keywords(req *spec.Requirement) []string {
	words := stems(req.Title + " " + req.Text)
	for _, c := range req.Criteria {
		words = append(words, stems(c.Text)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func stems(text string) []string {
	const stem = 5
	var words []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		word = strings.TrimSuffix(word, "s")
		if len(word) >= 4 && !strings.Contains(commonWords, " "+word+" ") {
			words = append(words, word[:min(len(word), stem)])
		}
	}
	return words
}

// commonWords are those of any requirement, and those in which the lenses are asked about any feature.
const commonWords = " shall must should when then given that with from than into have will only each while where which system user they them their there been does also more" +
	" after before other same once time first last caller change record fail failed error input request release undone stop halfway decided "
