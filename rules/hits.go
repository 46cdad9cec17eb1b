package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// vagueHit is a phrase that is vague where it stands.
type vagueHit struct {
	group    *wordGroup
	match    phrase.Match
	place    spec.Place
	quote    string
	severity Severity
	// certain is set for a listed phrase with nothing around it that might qualify it. No other leads to an error.
	certain bool
}

// vagueHits finds and judges the block's candidates. The classes of words get what the listed phrases leave.
func (r *reading) vagueHits() []vagueHit {
	r.candidates, r.below = r.candidates[:0], nil
	r.wording.Each(&r.Text, func(m phrase.Match) { r.candidates = append(r.candidates, m) })
	hits := r.pick(false, nil)
	hits = append(hits, r.pick(true, hits)...)
	slices.SortStableFunc(hits, func(a, b vagueHit) int { return a.match.From - b.match.From })
	return hits
}

// pick judges the longest candidate at each token, from the classes or from the other packs.
// It passes over those within a term of art or next to an earlier hit.
func (r *reading) pick(classes bool, earlier []vagueHit) (hits []vagueHit) {
	quietUntil, saidUntil := 0, 0
	for rest := r.candidates; len(rest) > 0; {
		var best phrase.Match
		for start := rest[0].From; len(rest) > 0 && rest[0].From == start; rest = rest[1:] {
			switch m, meaning := rest[0], &r.meanings[rest[0].Tag]; {
			case meaning.allowed && (classes || meaning.origin != inferred):
				quietUntil = max(quietUntil, m.To)
			case meaning.vague != nil && classes == (meaning.origin == inferred) && r.outranks(m, best):
				best = m
			}
		}
		if best.To == 0 || best.From < quietUntil {
			continue
		}
		// "clear, helpful messages" is one complaint, but a second mood is a second decision to make.
		group, gap := r.meanings[best.Tag].vague, 2
		if group.Rule == moodRule {
			gap = 0
		}
		if gap > 0 && best.From < saidUntil || isSaid(best, group, earlier, gap) {
			continue
		}
		hit, isVague := r.judge(best, group)
		if !isVague {
			continue
		}
		saidUntil = best.To + 2
		if hit.certain || classes { // a doubtful hit must not hide an error within it
			quietUntil = best.To
		}
		if !isRepeat(hit, hits) {
			hits = append(hits, hit)
		}
	}
	return hits
}

// outranks prefers the longer match. Of equal ones a mood is the graver reading, and else the later group wins.
func (r *reading) outranks(m, best phrase.Match) bool {
	return m.To > best.To || m.To == best.To && r.meanings[best.Tag].vague.Rule != moodRule
}

// isSaid reports whether one of the hits, which are in order, is fewer than gap tokens from a match.
// A note does not stand in for what may be a warning.
func isSaid(m phrase.Match, group *wordGroup, hits []vagueHit, gap int) bool {
	i, _ := slices.BinarySearchFunc(hits, m.From-gap+1, func(hit vagueHit, token int) int { return hit.match.To - token })
	return i < len(hits) && hits[i].match.From < m.To+gap && (hits[i].severity != Info || group.Severity == Info)
}

func isRepeat(hit vagueHit, earlier []vagueHit) bool {
	const recent = 20 // bounds the search in a very long paragraph
	return slices.ContainsFunc(earlier[max(0, len(earlier)-recent):], func(other vagueHit) bool {
		return strings.EqualFold(other.quote, hit.quote) && (other.certain || !hit.certain)
	})
}

// trimmed drops the punctuation that a pattern ends on.
func (r *reading) trimmed(m phrase.Match) phrase.Match {
	if r.Tokens[m.To-1].Kind >= phrase.Mark && m.To-1 > m.From {
		m.To--
	}
	return m
}
