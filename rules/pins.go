package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// How many tokens after a phrase something may stand and still be about it.
const (
	nearby   = 4
	inClause = 8
)

func (r *reading) isPinned(pin string, m phrase.Match, from, to int) bool {
	switch pin {
	case "number":
		return r.hasNumber(max(from, m.From-nearby-1), to) || r.isSpelledOutBelow("0123456789")
	case "detail":
		return r.hasDetail(m, to) || r.hasListBelow() || r.isSpelledOutBelow("`\"“0123456789")
	case "means":
		return r.means.Has(&r.Text, m.To, min(to, m.To+nearby)) || r.hasParticiple(m, to)
	case "reference":
		return r.reference.Has(&r.Text, m.From, min(to, m.To+nearby)) || r.Word(m.To) == "from" || r.Word(m.To) == "in" && r.isDocument(m.To+1)
	case "consequence":
		return r.hasConsequence(m, to)
	}
	return false
}

func (r *reading) hasNumber(from, to int) bool {
	for i := from; i < to; i++ {
		if r.Tokens[i].Kind == phrase.Number {
			return true
		}
	}
	return r.amount.Has(&r.Text, from, to)
}

func (r *reading) isDocument(i int) bool {
	return strings.HasSuffix(strings.Trim(r.Word(i), "`"), ".md") && r.passage.Role != spec.TaskRole
}

// hasDetail looks for the list, example or literal that says what the phrase means.
func (r *reading) hasDetail(m phrase.Match, to int) bool {
	for i := m.To; i < min(to, m.To+inClause); i++ {
		switch token, word := r.Tokens[i], r.Word(i); {
		case word == ":", word == "—", word == "-", word == "→", token.Quoted && i <= m.To+nearby:
			return true
		case word == "and" && (i > m.To+1 || m.To-m.From > 1) && r.Word(i+2) != "(":
			return false // what follows is about something else
		case word == "(":
			if !r.isReferenceOnly(i + 1) {
				return true
			}
		case token.Kind == phrase.Number && i < m.To+nearby:
			return true
		case token.Kind == phrase.Code && i < m.To+nearby && r.isLiteral(i):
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

// hasListBelow reports whether the passage introduces bullets or code that spell it out.
func (r *reading) hasListBelow() bool {
	if strings.HasSuffix(strings.TrimRight(r.Source, "* "), ":") {
		return true
	}
	if next := r.index + 1; next < len(r.doc.Passages) && r.doc.Passages[next].Form == spec.CodeForm {
		return true
	}
	const enough = 6
	for _, below := range r.doc.Passages[r.index+1 : min(r.passage.Next, r.index+enough)] {
		if below.Role != spec.BulletRole || strings.Contains(strings.ToLower(opening(below, len("**Check"))), "check") {
			return true
		}
	}
	// A parent task's subtasks need not be indented.
	i, isTask := slices.BinarySearchFunc(r.doc.Tasks, r.passage.Place.Start, func(t *spec.Task, start int) int { return t.Place.Start - start })
	return isTask && len(r.doc.Tasks[i].Children) > 0
}

// isSpelledOutBelow looks for one of the signs of a concrete value in the scenarios under a
// requirement's opening sentence, or in the step after a scenario's step.
func (r *reading) isSpelledOutBelow(signs string) bool {
	const reach, longStep = 12, 1000
	below := r.doc.Passages[r.index+1 : min(len(r.doc.Passages), r.index+1+reach)]
	switch {
	case r.passage.Role == spec.RequirementRole && r.passage.Form == spec.ParagraphForm && !r.passage.Defines:
	case r.passage.Role == spec.CriterionRole && !r.passage.Defines && len(below) > 0 && below[0].Form != spec.HeadingForm:
		below = below[:1]
	default:
		return false
	}
	for _, p := range below {
		if p.Role != spec.CriterionRole && (p.Defines || p.Role != spec.RequirementRole) {
			break
		}
		if p.Form != spec.HeadingForm && strings.ContainsAny(opening(p, longStep), signs) {
			return true
		}
	}
	return false
}

// opening bounds a look at a passage, which is repeated for every vague phrase above it.
func opening(p spec.Passage, size int) string {
	text := p.Place.Visible()
	return text[:min(len(text), size)]
}

// hasConsequence accepts a mood that goes on to say what follows from it.
func (r *reading) hasConsequence(m phrase.Match, to int) bool {
	if r.consequence.Has(&r.Text, m.To, to) || r.example.Has(&r.Text, m.To, to) || r.hasListBelow() {
		return true
	}
	for i := m.To; i <= min(to, m.To+nearby) && i+2 < len(r.Tokens); i++ {
		switch r.Word(i) {
		case ":", "—", "–", "-", "(", ";", ",", ".":
			next, found := r.phrases.At(&r.Text, i+1)
			another := found && r.meanings[next.Tag].vague != nil || r.Word(i+1) == "and"
			spelledOut := r.Word(i) != "," && r.Word(i) != "." || strings.EqualFold(r.Word(i+1), "no") || r.amount.Has(&r.Text, i+1, i+2)
			return spelledOut && !another && !r.hasMood(i+1, i+4)
		}
	}
	return r.hasNumber(m.To, min(to, m.To+nearby))
}

func (r *reading) hasMood(from, to int) bool {
	for i := from; i < min(to, len(r.Tokens)); i++ {
		if m, ok := r.phrases.At(&r.Text, i); ok && r.meanings[m.Tag].vague != nil && r.meanings[m.Tag].vague.Rule == moodRule {
			return true
		}
	}
	return false
}
