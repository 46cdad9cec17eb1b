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
	} else if !r.bindsAt(m.From) || r.isHarmless(m, group, from, to) {
		return false
	}
	return !slices.ContainsFunc(group.PinnedBy, func(pin string) bool { return r.isPinned(pin, m, from, to) })
}

// isHarmless reports whether a phrase in binding text is used in a way that asks for nothing.
func (r *reading) isHarmless(m phrase.Match, group *PackGroup, from, to int) bool {
	switch {
	case r.isName(m, from), r.isMotivation(m, from), r.isQuestion(to), r.isAside(m.From, group), r.isAim():
		return true
	case group.AtStart:
		return !r.opensClause(m.From, from) || r.passage.Form == spec.ParagraphForm && !r.passage.Defines
	case group.Rule == "open-list":
		return r.isExamples(m, from)
	case group.Rule == "loophole":
		return r.isCondition(m, from) || r.isOptional(from, to)
	}
	return group.Rule == "judgement" && strings.EqualFold(r.Word(m.From-1), "no")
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

// isExamples reports whether a list only illustrates a class that the sentence names: "keys (F1, Esc, Tab, etc.)".
func (r *reading) isExamples(m phrase.Match, from int) bool {
	if r.Word(m.From-1) == "/" || strings.Contains(r.Source[r.Tokens[from].Start:r.Tokens[m.From].Start], "he rest of") {
		return true
	}
	items := 0
	for i := m.From - 1; i > from && r.Word(i) != ")"; i-- {
		if r.Word(i) == "," {
			items++
		} else if r.Word(i) == "(" && items > 3 {
			return true
		}
	}
	return r.example.Has(&r.Text, from, m.From)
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

// isAside reports whether a token is in brackets, which gloss a rule and do not state it. An
// "etc." in brackets still changes the rule, and so does an escape that is all that they hold.
func (r *reading) isAside(i int, group *PackGroup) bool {
	const longest = 40
	for open := i - 1; open >= max(i-longest, 0) && r.Word(open) != ")"; open-- {
		if r.Word(open) == "(" {
			return group.Rule != "open-list" && (group.Rule != "loophole" || open < i-1)
		}
	}
	return false
}

func (r *reading) isQuestion(to int) bool { return r.Word(to) == "?" }

// isOptional reports whether the sentence is advice already, so that an escape takes nothing away.
func (r *reading) isOptional(from, to int) bool {
	for i := from; i < to; i++ {
		if word := r.Word(i); word == "SHOULD" || word == "MAY" || word == "should" && strings.Contains(r.doc.Text[:min(len(r.doc.Text), 4000)], "2119") || slices.Contains([]string{"optional", "optionally", "recommended", "can", "later", "future"}, strings.ToLower(word)) {
			return true
		}
	}
	heading := strings.ToLower(r.passage.Heading)
	return strings.Contains(heading, "recommend") || strings.Contains(heading, "optional")
}
