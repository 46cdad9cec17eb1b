package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

const moodRule = "no-decision"

// isVague judges a listed phrase where it stands. When unsure, it says no.
func (r *reading) isVague(m phrase.Match, group *PackGroup) bool {
	if r.Tokens[m.From].Quoted || r.passage.Quoted {
		return false
	}
	from, to := r.Sentence(m.From)
	to = max(to, m.To)
	if group.Rule == moodRule {
		if !r.isInstruction(m, from) {
			return false
		}
	} else if !r.bindsAt(m.From) || r.isName(m, from) || r.isMotivation(m, from) || r.isQuestion(to) || r.isAim() ||
		group.AtStart && !r.opensClause(m.From, from) || group.Rule == "open-list" && r.example.Has(&r.Text, from, m.From) ||
		group.Rule == "loophole" && (r.isCondition(m, from) || r.isOptional(from, to)) || group.Rule == "judgement" && strings.EqualFold(r.Word(m.From-1), "no") {
		return false
	}
	return !slices.ContainsFunc(group.PinnedBy, func(pin string) bool { return r.isPinned(pin, m, from, to) })
}

// isInstruction tells "Keep it simple" from "we did that to keep it simple". A mood is an
// instruction wherever it stands, since an agent reads the notes too.
func (r *reading) isInstruction(m phrase.Match, from int) bool {
	if r.doc.Part == spec.CompanionPart && r.passage.Role == spec.Background {
		return false
	}
	before := strings.ToLower(r.Word(m.From - 1))
	wanted := r.modal.Has(&r.Text, max(from, m.From-3), m.From) || slices.Contains([]string{"want", "try", "is", "aim"}, strings.ToLower(r.Word(m.From-2)))
	first := strings.ToLower(r.Word(m.From))
	switch {
	case before == "to" && !wanted:
		return false
	case strings.HasPrefix(first, "over"), strings.HasPrefix(first, "gold"):
		return r.isNegated(m.From) && !strings.EqualFold(r.Word(m.From-2), "to")
	case r.isNegated(m.From) && !r.opensClause(m.From, from):
		return false
	}
	return wanted || r.binding == binds || r.opensClause(m.From, from) && !strings.HasSuffix(first, "ing") && r.doc.Part != spec.CompanionPart ||
		m.From == from && first == "keep"
}

// opensClause reports whether a token stands where the verb of an instruction would.
func (r *reading) opensClause(i, from int) bool {
	return i == from || r.Tokens[i-1].Kind == phrase.Mark && r.Word(i-1) != "/" ||
		slices.Contains([]string{"shall", "must", "should", "and", "but", "please", "just", "always", "also", "let's", "we", "then"}, strings.ToLower(r.Word(i-1)))
}

// isName takes capitals within a sentence for a name or a title, such as Quick Start.
func (r *reading) isName(m phrase.Match, from int) bool {
	isTitled := func(i int) bool {
		return i < len(r.Tokens) && r.Tokens[i].Capital && r.Word(i) != strings.ToUpper(r.Word(i))
	}
	if m.From == from || r.Tokens[m.From-1].Kind == phrase.Mark {
		return isTitled(m.From) && isTitled(m.From+1) && (m.From+2 == len(r.Tokens) || r.Tokens[m.From+2].Kind != phrase.Word || isTitled(m.From+2))
	}
	return isTitled(m.From)
}

// isMotivation reports whether the phrase only says why something is wanted.
func (r *reading) isMotivation(m phrase.Match, from int) bool {
	for i := m.From; i >= from && r.Word(i) != "," && !r.modal.Has(&r.Text, i, i+1); i-- {
		if _, ok := r.motivation.At(&r.Text, i); ok && (i > from || strings.EqualFold(r.Word(i), "so")) {
			return true
		}
	}
	return false
}

// isCondition tells "When necessary fields are missing" from "when necessary".
func (r *reading) isCondition(m phrase.Match, from int) bool {
	return m.From == from && m.To-m.From == 2 && m.To < len(r.Tokens) && r.Tokens[m.To].Kind == phrase.Word && r.Word(m.To) != "the" && r.Word(m.To) != "THEN"
}

// isAim reports whether the passage is a goal. Goals say where the requirements are heading, and may be broad.
func (r *reading) isAim() bool {
	heading := strings.ToLower(r.passage.Heading)
	return r.passage.Role != spec.TaskRole && (strings.HasSuffix(heading, "goals") || strings.HasSuffix(heading, "objectives"))
}

func (r *reading) isQuestion(to int) bool { return r.Word(to) == "?" }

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
		case word == "and" && i > m.To+1 || word == "and" && m.To-m.From > 1:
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
	const enough = 6
	for _, below := range r.doc.Passages[r.index+1 : min(r.passage.Next, r.index+enough)] {
		if below.Role != spec.BulletRole || strings.Contains(below.Place.Visible(), "Check") {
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
	const reach = 12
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
		if p.Form != spec.HeadingForm && strings.ContainsAny(p.Place.Visible(), signs) {
			return true
		}
	}
	return false
}

// isOptional reports whether the sentence is advice already, so that an escape takes nothing away.
func (r *reading) isOptional(from, to int) bool {
	for i := from; i < to; i++ {
		if word := r.Word(i); word == "SHOULD" || word == "MAY" || slices.Contains([]string{"optional", "optionally", "recommended", "can", "later", "future"}, strings.ToLower(word)) {
			return true
		}
	}
	heading := strings.ToLower(r.passage.Heading)
	return strings.Contains(heading, "recommend") || strings.Contains(heading, "optional")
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
