package outcome

import (
	"slices"
	"strings"
)

func (c clause) namesOutcome() bool {
	return c.namesMeans() || c.namesAction() || c.isPlainStatement() || c.isTerseState()
}

// namesMeans looks for a status, a measure, an identifier or a mechanism that is put to use, and not just spoken of.
func (c clause) namesMeans() bool {
	for i, t := range c.run {
		if !t.is(literal|mechanism) || t.is(mechanism) && c.given[t.base] {
			continue
		}
		before, after := c.run[:i], c.run[i+1:]
		isDenied := before.hasOneOf("no", "not", "never", "without") && !before.has(effect) && t.is(mechanism)
		isPraised := c.at(i-1).is(praise) && !t.is(literal) || c.at(i+1).is(auxiliary|light) && c.count(after) == 0 && !after.has(effect|complete|mechanism)
		isTopic := c.at(i+1).is(general) && len(after) == 1 && t.is(mechanism) && !after.has(effect)
		if !isDenied && !isPraised && !isTopic {
			return true
		}
	}
	return false
}

// namesAction looks for a known verb with something to act on.
func (c clause) namesAction() bool {
	for i, t := range c.run {
		if !t.is(complete|effect) || !isVerbAt(c.run, i) || c.at(i-1).is(praise) {
			continue
		}
		subject, object := c.run[:i], c.run[i+1:]
		switch {
		case subject.has(builder) && subject.hasOneOf("not", "never", "nobody") && !object.has(thing):
		case c.at(i+1).is(auxiliary) && !c.at(i+1).is(light), subject.has(light) && c.count(object) == 0 && !c.at(i-1).is(auxiliary|function):
			// A noun after all: "retries are handled", "add logging".
		case t.is(complete):
			if !object.has(praise) || c.count(object) > 0 {
				return true
			}
		case t.is(light) || t.is(general) && t.base != "rollback" && t.base != "undo":
			if c.count(object) > 0 && c.count(c.run) > 1 && c.has(thing) && !c.has(praise|builder) {
				return true
			}
		case c.count(object) > 0, object.hasOneOf("nothing", "once"), subject.hasOneOf("nothing") && len(object) == 0:
			return true
		case c.afterAction && len(subject) == 0 && !object.has(praise):
			return true
		case !object.has(general|praise|builder) && c.count(withoutActors(subject)) > 0:
			return true // "last write wins", "the row is skipped"
		}
	}
	return false
}

// isPlainStatement takes a verb that it does not know on the strength of the sentence around it.
func (c clause) isPlainStatement() bool {
	if c.has(builder | mashed) {
		return false
	}
	for i, t := range c.run {
		if t.is(light|deliberate) && !t.is(auxiliary|thing) && isVerbAt(c.run, i) {
			return false
		}
		if !isUnknown(t) || !c.looksLikeVerb(i) {
			continue
		}
		around := slices.Concat(withoutActors(c.run[:i]), c.run[i+1:])
		if n := c.count(around); n >= 3 || n == 2 && (i > 0 || around.has(thing)) || n == 1 && around.has(thing) && !around.has(general|praise) {
			return true
		}
	}
	return false
}

func (c clause) looksLikeVerb(i int) bool {
	word, before, after := c.run[i].text, c.at(i-1), c.at(i+1)
	switch {
	case before.is(determiner | preposition):
		return false
	case i == 0:
		return after.is(determiner|thing|preposition) || after.isOneOf("it", "them")
	case before.isOneOf("shall", "must", "will", "should", "not", "never"):
		return true
	case before.is(auxiliary):
		return strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "en")
	}
	return strings.HasSuffix(word, "s") && !after.is(auxiliary) || strings.HasSuffix(before.text, "s") && after.is(determiner|preposition)
}

// isTerseState takes a result that is given with no verb: "previous image tag", "red banner on the form".
func (c clause) isTerseState() bool {
	return !c.has(builder|mashed|praise|reference|deliberate|auxiliary) && !c.run[0].is(light|preposition) && !c.hasOneOf("same") &&
		c.count(c.run) >= 2 && slices.ContainsFunc(c.run, func(t token) bool { return t.is(thing) && c.isParticular(t) && !t.is(actor|audience) })
}

// statesFact looks for what the feature is, does or lacks.
func (c clause) statesFact() bool {
	if c.has(property) || c.has(mechanism) && !c.has(builder) && c.namesMeans() {
		return true
	}
	hasThing := slices.ContainsFunc(c.run, func(t token) bool { return t.is(thing) && !t.is(general) || t.base == "input" })
	isBounded := c.hasOneOf("no", "not", "never", "nothing", "only", "just", "one", "single", "without", "own", "none", "neither")
	for i, t := range c.run {
		if t.is(effect|complete) && !t.is(general|deliberate|light) && isVerbAt(c.run, i) && (isBounded && !c.has(builder) || c.hasOneOf("nothing")) {
			return true
		}
	}
	if c.has(praise) {
		return false
	}
	return hasThing && isBounded || c.namesAction() || c.isPlainStatement() || c.has(literal) && c.count(c.run) > 1
}

// isParticular reports whether a word says something that the situation did not, and that would not fit any feature.
func (c clause) isParticular(t token) bool {
	const empty = grammar | builder | deliberate | praise | general | mashed | doubt | delay | foreign
	if t.is(literal | mechanism) {
		return true
	}
	return !t.is(empty) && (t.is(thing) || !t.is(light|reference|actor)) && !c.given[t.base] && (len(t.text) > 1 || t.is(number))
}

// count is the number of particular words.
func (c clause) count(words run) int {
	n := 0
	for _, t := range words {
		if c.isParticular(t) {
			n++
		}
	}
	return n
}

func withoutActors(subject run) run {
	return slices.DeleteFunc(slices.Clone(subject), func(t token) bool { return t.is(actor) })
}
