package rules

import (
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// How many tokens after a phrase something may stand and still be about it.
const (
	nearby        = 4
	inClause      = 8
	longestClause = 40
)

// hold is how firmly its surroundings qualify a phrase. A pack lists the qualifiers under pinned_by.
type hold uint8

const (
	free  hold = iota
	loose      // there is a number or a block of detail, but it is about something else
	qualified
)

func (r *reading) holdBy(qualifier string, m phrase.Match, group *wordGroup, from, to int) hold {
	switch qualifier {
	case "number":
		return max(r.numberHold(m, from, to), r.holdFromBelow(m, group, digits, from, to))
	case "figure":
		return max(r.figureHold(m, from, to), r.holdFromBelow(m, group, digits, from, to))
	case "detail":
		return max(qualifiedIf(r.hasDetail(m, to)), r.holdFromBelow(m, group, values, from, to), r.listHold(m, group, from, to))
	case "means":
		return qualifiedIf(r.means.Has(&r.Text, m.To, min(to, m.To+nearby)) || r.hasParticiple(m, to))
	case "reference":
		return qualifiedIf(r.reference.Has(&r.Text, m.From, min(to, m.To+nearby)) || r.Word(m.To) == "from" || r.Word(m.To) == "in" && r.isDocument(m.To+1))
	case "consequence":
		return max(qualifiedIf(r.hasConsequence(m, to)), r.listHold(m, group, from, to))
	}
	return free
}

func qualifiedIf(is bool) hold {
	if is {
		return qualified
	}
	return free
}

// numberHold does not take a number in the condition for the measure of the result.
func (r *reading) numberHold(m phrase.Match, from, to int) hold {
	from = max(from, m.From-nearby-1)
	if !r.hasNumber(from, to) {
		return free
	}
	for i := from; i < m.From; i++ {
		if r.isResult(i) {
			from = i
		}
	}
	return max(loose, qualifiedIf(r.hasNumber(from, to)))
}

// isResult reports whether a token is the "then" that parts a condition from its result.
func (r *reading) isResult(i int) bool { return strings.EqualFold(r.Word(i), "then") }

// figureHold asks for a time, a rate, a size or a share: "1,000 rows" does not say how quickly.
func (r *reading) figureHold(m phrase.Match, from, to int) hold {
	if r.hasFigure(&r.Text, from, to) {
		return qualified
	}
	return min(loose, qualifiedIf(r.hasNumber(max(from, m.From-nearby-1), to)))
}

func (c *cues) hasFigure(t *phrase.Text, from, to int) bool {
	for i := from; i < to; i++ {
		word := t.Word(i)
		isNumber := t.Tokens[i].Kind == phrase.Number
		if isNumber && unicode.IsLetter(rune(word[len(word)-1])) || (isNumber || c.amount.Starts(t.Tokens[i])) && c.unit.Has(t, i+1, min(to, i+nearby)) {
			return true
		}
	}
	return false
}

func (r *reading) hasNumber(from, to int) bool {
	return from < to && slices.ContainsFunc(r.Tokens[from:to], func(t phrase.Token) bool { return t.Kind == phrase.Number }) || r.amount.Has(&r.Text, from, to)
}

func (r *reading) isDocument(i int) bool {
	return strings.HasSuffix(strings.Trim(r.Word(i), "`"), ".md") && r.block.Role != spec.TaskRole
}

// hasDetail looks for the list, example or literal that says what the phrase means.
func (r *reading) hasDetail(m phrase.Match, to int) bool {
	for i := m.To; i < min(to, m.To+inClause); i++ {
		switch token, word := r.Tokens[i], r.Word(i); {
		case word == ":", word == "—", word == "-", word == "→", token.Quoted && i <= m.To+nearby:
			return true
		case word == "and" && (i > m.To+1 || m.To-m.From > 1) && r.Word(i+2) != "(":
			return false // what follows is about something else
		case word == "(" && !r.isReferenceOnly(i+1), i < m.To+nearby && (token.Kind == phrase.Number || token.Kind == phrase.Code && r.isLiteral(i)):
			return true
		}
	}
	return r.example.Has(&r.Text, m.To, min(to, m.To+inClause))
}

// isLiteral tells a value in backticks from the file or class that the work is in.
func (r *reading) isLiteral(i int) bool {
	word := r.Word(i)
	return word[0] == '`' && !strings.Contains(word, "/") && !slices.Contains([]string{"in", "for", "to"}, r.Word(i-1))
}

// isReferenceOnly reports whether a bracket opens with an id such as FR-003, which explains nothing.
func (r *reading) isReferenceOnly(i int) bool {
	return i < len(r.Tokens) && r.Tokens[i].Capital && strings.ContainsAny(r.Word(i), "0123456789")
}

// hasParticiple is for "gracefully, returning an empty list", where a participle says how.
func (r *reading) hasParticiple(m phrase.Match, to int) bool {
	return m.To+1 < to && r.Word(m.To) == "," && strings.HasSuffix(r.Word(m.To+1), "ing")
}

// hasConsequence accepts a mood that goes on to say what follows from it.
func (r *reading) hasConsequence(m phrase.Match, to int) bool {
	if r.consequence.Has(&r.Text, m.To, to) || r.example.Has(&r.Text, m.To, to) {
		return true
	}
	if slices.ContainsFunc(r.Tokens[m.To:max(m.To, min(to, m.To+nearby))], func(t phrase.Token) bool { return t.Kind == phrase.Code }) {
		return true // "in `docs/STYLE.md`"
	}
	for i := m.To; i <= min(to, m.To+nearby) && i+2 < len(r.Tokens); i++ {
		switch r.Word(i) {
		case ":", "—", "–", "-", "(", ";", ",", ".":
			another := r.listedAt(i+1) != nil || r.Word(i+1) == "and"
			spelledOut := r.Word(i) != "," && r.Word(i) != "." || strings.EqualFold(r.Word(i+1), "no") || r.amount.Has(&r.Text, i+1, i+2)
			return spelledOut && !another && !r.hasMood(i+1, i+4)
		}
	}
	return r.hasNumber(m.To, min(to, m.To+nearby))
}

func (r *reading) hasMood(from, to int) bool {
	for i := from; i < min(to, len(r.Tokens)); i++ {
		if group := r.listedAt(i); group != nil && group.Rule == moodRule {
			return true
		}
	}
	return false
}

// listedAt returns the group of the longest listed phrase at token i, or nil if a term of art is longer.
func (r *reading) listedAt(i int) (group *wordGroup) {
	longest := 0
	r.wording.EachAt(&r.Text, i, func(m phrase.Match) {
		if meaning := &r.meanings[m.Tag]; m.To >= longest && meaning.origin != inferred {
			group, longest = meaning.vague, m.To
		}
	})
	return group
}
