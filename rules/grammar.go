package rules

import (
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// isNoun reports whether token i is a word that could name a thing.
func (r *reading) isNoun(i int) bool {
	return i >= 0 && i < len(r.Tokens) && r.Tokens[i].Kind == phrase.Word && !r.grammar.Starts(r.Tokens[i])
}

func (r *reading) is(set *phrase.Set, i int) bool { return r.Word(i) != "" && set.Starts(r.Tokens[i]) }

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

// isLiteralSense reports whether a phrase's word is here a verb, a label or a term of art.
func (r *reading) isLiteralSense(m phrase.Match, group *wordGroup, from, to int) bool {
	for i := m.From; i < m.To; i++ {
		if r.is(r.alsoVerb, i) && r.isVerb(i, from, to) || i > m.From && r.isTitled(i) && r.isTitled(i+1) {
			return true
		}
	}
	if r.Word(m.From) == "ETC" && r.Word(m.From-1) != "," {
		return true // an acronym
	}
	if r.is(r.resizing, m.From) {
		hasObject := r.isNoun(m.To) || r.is(r.determiner, m.To)
		return !hasObject || r.window.Has(&r.Text, max(from, m.From-nearby), min(to, m.To+nearby))
	}
	return group.Adjective && r.is(r.control, m.To)
}

// isVerb tells "Clear the errors" and "reset the form and clear errors" from "show clear errors".
func (r *reading) isVerb(i, from, to int) bool {
	before := strings.ToLower(r.Word(i - 1))
	switch {
	case r.is(r.verbObject, i+1):
		return !r.is(r.linking, i-1)
	case r.is(r.modal, i-1), before == "to", before == "can", before == "will":
		return true
	case before == "then":
		return !r.modal.Has(&r.Text, i, to) // else it opens the subject
	case r.isJoint(i + 1), !r.isNoun(i + 1):
		return false
	case r.isJoint(i - 1):
		return !r.giving.Has(&r.Text, max(from, i-inClause), i) && !r.linking.Has(&r.Text, max(from, i-nearby), i) && r.isAction(i, to)
	case i == from || r.Tokens[i].Capital || r.Tokens[i-1].Kind == phrase.Mark && before != "(":
		return r.isAction(i, to)
	}
	return (strings.HasSuffix(before, "ly") || before == "also" || before == "not") && r.is(r.modal, i-2)
}

// isAction decides for a word that opens a clause. An action comes with its occasion, as in "Clear
// errors on submit", or is an order. "Clear errors for each field" asks for errors that are clear.
func (r *reading) isAction(i, to int) bool {
	if r.occasion.Has(&r.Text, i+2, min(to, i+inClause)) {
		return true
	}
	isOrder := r.block.Role == spec.TaskRole || r.modal.Has(&r.Text, i-inClause, i)
	return isOrder && r.Word(i+2) != "for" && r.Word(i+3) != "for"
}
