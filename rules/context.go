package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

const moodRule = "no-decision"

// judge weighs a listed phrase where it stands. When unsure, it says no.
func (r *reading) judge(m phrase.Match, group *wordGroup) (hit vagueHit, isVague bool) {
	if r.Tokens[m.From].Quoted || r.block.Quoted || group.Rule != moodRule && r.binding == informs {
		return hit, false
	}
	from, to := r.Sentence(m.From)
	to = max(to, m.To)
	if !r.asksForSomething(m, group, from, to) {
		return hit, false
	}
	held := free
	for _, qualifier := range group.PinnedBy {
		held = max(held, r.holdBy(qualifier, m, group, from, to))
	}
	// A team's words keep the qualifiers that they were written for, and a faint word with a faint qualifier is no finding.
	if held == qualified || held == loose && (group.origin == team || group.origin == inferred && group.Severity == Info) {
		return hit, false
	}
	hit = vagueHit{group: group, match: m, place: r.place(r.trimmed(m)), quote: r.Quote(r.trimmed(m))}
	hit.certain = held == free && group.origin != inferred
	hit.severity = r.severityOf(hit, from, to)
	return hit, hit.severity != Off
}

func (r *reading) asksForSomething(m phrase.Match, group *wordGroup, from, to int) bool {
	switch {
	case group.Rule == moodRule:
		return r.isInstruction(m, from) && (group.origin != inferred || r.standsAsMood(m, from, to))
	case !r.bindsAt(m.From), r.isHarmless(m, group, from, to), group.Adjective && !r.describes(m, from, to):
		return false
	}
	return group.origin != inferred || !r.isSetting(m.From, from)
}

// standsAsMood asks more of the moods that are not fixed phrases: "KISS" is in capitals and is no
// name, and nobody is instructed by a question, a table or the background.
func (r *reading) standsAsMood(m phrase.Match, from, to int) bool {
	if word := r.Word(m.From); m.To == m.From+1 && (word != strings.ToUpper(word) || r.isNoun(m.To) || !r.opensClause(m.From, from)) {
		return false
	}
	if r.doc.Part == spec.CompanionPart || r.block.Role == spec.Background || r.block.Form == spec.RowForm {
		return false
	}
	return !r.isQuestion(to) && !r.isMotivation(m, from)
}

// isHarmless reports whether a phrase in binding text is used in a way that asks for nothing.
func (r *reading) isHarmless(m phrase.Match, group *wordGroup, from, to int) bool {
	switch {
	case r.isName(m, from) && (group.origin != inferred || !r.isCompound(m.From)), r.isMotivation(m, from), r.isQuestion(to), r.isAside(m, group), r.isAim():
		return true
	case group.AtStart:
		return !r.opensClause(m.From, from) || r.block.Form == spec.ParagraphForm && !r.block.Defines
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
	if r.doc.Part == spec.CompanionPart && r.block.Role == spec.Background {
		return false
	}
	wanted := r.modal.Has(&r.Text, max(from, m.From-3), m.From) || r.isOneOf(m.From-2, "want", "try", "is", "aim")
	first := strings.ToLower(r.Word(m.From))
	switch {
	case r.isOneOf(m.From-1, "to") && !wanted:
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
		r.isOneOf(i-1, "shall", "must", "should", "and", "but", "please", "just", "always", "also", "let's", "we", "then")
}

// isName takes capitals within a sentence for a name or a title, such as Quick Start.
func (r *reading) isName(m phrase.Match, from int) bool {
	if m.From == from || r.Tokens[m.From-1].Kind == phrase.Mark {
		return r.isTitled(m.From) && r.isTitled(m.From+1) && (m.From+2 == len(r.Tokens) || r.Tokens[m.From+2].Kind != phrase.Word || r.isTitled(m.From+2))
	}
	return r.isTitled(m.From)
}

func (r *reading) isTitled(i int) bool {
	return i < len(r.Tokens) && r.Tokens[i].Capital && r.Word(i) != strings.ToUpper(r.Word(i))
}

// isCompound reports whether a word, like "SEO-friendly", owes its capital to its first part alone.
func (r *reading) isCompound(i int) bool {
	_, last, found := strings.Cut(r.Word(i), "-")
	return found && last == strings.ToLower(last)
}

// isSetting reports whether a token is in the Given or When of a scenario, which picks an example and asks for nothing.
func (r *reading) isSetting(i, from int) bool {
	if r.block.Role != spec.CriterionRole || r.modal.Has(&r.Text, from, i+longestClause) {
		return false
	}
	for at := i; at >= from && !r.isResult(at); at-- {
		if r.Tokens[at].Capital && r.isOneOf(at, "given", "when") {
			return true
		}
	}
	return false
}

// isMotivation reports whether the phrase only says why something is wanted.
func (r *reading) isMotivation(m phrase.Match, from int) bool {
	for i := m.From; i >= from && r.Word(i) != "," && !r.modal.Has(&r.Text, i, i+1); i-- {
		if r.motivation.Has(&r.Text, i, i+1) && (i > from || strings.EqualFold(r.Word(i), "so")) {
			return true
		}
		if r.Word(i-1) == "," && r.is(r.benefit, i) && i < m.From {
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

// isAim reports whether the block is a goal. Goals say where the requirements are heading, and may be broad.
func (r *reading) isAim() bool {
	heading := strings.ToLower(r.block.Heading)
	return r.block.Role != spec.TaskRole && (strings.HasSuffix(heading, "goals") || strings.HasSuffix(heading, "objectives"))
}

// isAside reports whether a phrase is in brackets, which gloss a rule and do not state it. An
// "etc." in brackets still changes the rule, and so does an escape that is all that they hold.
func (r *reading) isAside(m phrase.Match, group *wordGroup) bool {
	open := r.bracketBefore(m.From)
	return open >= 0 && group.Rule != "open-list" && (group.Rule != "loophole" || open < m.From-1)
}

// bracketBefore returns the token that opens the bracket which holds token i, or -1.
func (r *reading) bracketBefore(i int) int {
	const longest = 40
	for open := i - 1; open >= max(i-longest, 0) && r.Word(open) != ")"; open-- {
		if r.Word(open) == "(" {
			return open
		}
	}
	return -1
}

func (r *reading) isQuestion(to int) bool { return r.Word(to) == "?" }

// isOptional reports whether the sentence is advice already, so that an escape takes nothing away.
func (r *reading) isOptional(from, to int) bool {
	for i := from; i < to; i++ {
		if word := r.Word(i); word == "SHOULD" || word == "MAY" || word == "should" && strings.Contains(r.doc.Text[:min(len(r.doc.Text), 4000)], "2119") || slices.Contains([]string{"optional", "optionally", "recommended", "can", "later", "future"}, strings.ToLower(word)) {
			return true
		}
	}
	heading := strings.ToLower(r.block.Heading)
	return strings.Contains(heading, "recommend") || strings.Contains(heading, "optional")
}

// isNoun reports whether token i is a word that could name a thing.
func (r *reading) isNoun(i int) bool {
	return i >= 0 && i < len(r.Tokens) && r.Tokens[i].Kind == phrase.Word && !r.grammar.Starts(r.Tokens[i])
}

func (r *reading) is(set *phrase.Set, i int) bool { return r.Word(i) != "" && set.Starts(r.Tokens[i]) }

// isOneOf reports whether token i is one of the words, in any case.
func (r *reading) isOneOf(i int, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(r.Word(i), word) })
}

func (r *reading) isJoint(i int) bool { return r.Word(i) == "," || r.Word(i) == "and" }

// describes reports whether a word stands as an adjective: "a tidy layout", "stays tidy", "is dark and tidy".
func (r *reading) describes(m phrase.Match, from, to int) bool {
	if r.Word(m.To) == "than" || r.Word(m.To) == "/" || r.Word(m.From-1) == "/" {
		return false // a comparison names its standard, and a slash parts the values of a setting
	}
	if strings.EqualFold(r.Word(m.From-1), "the") || r.Word(m.From-1) == "existing" {
		return false // "the simplified format" is one that the reader knows
	}
	if r.isNoun(m.To) || r.isJoint(m.To) && m.To+2 < to && r.isNoun(m.To+1) && r.isNoun(m.To+2) {
		return true
	}
	for i := m.From - 1; i >= max(from, m.From-nearby); i-- {
		if r.is(r.linking, i) {
			return true
		}
		if !r.isJoint(i) && !r.isJoint(i+1) && !strings.HasSuffix(r.Word(i), "ly") {
			break
		}
	}
	return false
}
