package outcome

import (
	"slices"
	"strings"
)

func (c clause) namesOutcome() bool {
	return c.has(property) || c.namesMeans() || c.namesAction() || c.namesWhatFails() ||
		c.isPlainStatement() || c.isQualified() || c.isDetailed() || c.isTerseState()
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
		if t.is(complete|effect) && isVerbAt(c.run, i) && !c.isNounAt(i) && !c.isIdleAt(i) && c.actsAt(i) {
			return true
		}
	}
	return false
}

// isNounAt finds a verb that is a noun after all: "proper logs", "retries are handled", "add logging".
func (c clause) isNounAt(i int) bool {
	before, after := c.at(i-1), c.at(i+1)
	if before.is(praise) || after.is(auxiliary) && !after.is(light) {
		return true
	}
	isLastWord := c.count(c.run[i+1:]) == 0 && !after.isOneOf("it", "them")
	return c.run[:i].has(light) && isLastWord && !before.is(auxiliary|function)
}

// isIdleAt finds a verb that the words around it rob of its force.
func (c clause) isIdleAt(i int) bool {
	t, subject, object := c.run[i], c.run[:i], c.run[i+1:]
	switch {
	case subject.at(0).text == "may": // a wish
	case subject.at(0).is(builder) && subject.hasOneOf("not", "never", "nobody") && !object.has(thing): // "we never roll back"
	case subject.hasOneOf("team", "people", "someone", "everyone") && subject.hasOneOf("will"): // a promise of effort
	case t.is(deliberate) && !subject.has(audience) && !object.has(audience|thing): // "never seen it"
	case t.text == "left" && object.at(0).text == "to":
	case object.at(0).is(praise) && (t.base == "remain" || t.base == "stay"):
	case object.at(0).is(determiner) && object.at(1).is(praise) && c.count(object) < 2: // "return the right status"
	default:
		return false
	}
	return true
}

// actsAt reports whether a verb has the object or subject that it needs.
func (c clause) actsAt(i int) bool {
	t, subject, object := c.run[i], c.run[:i], c.run[i+1:]
	switch {
	case object.at(0).isOneOf("it", "them") && !t.is(idle|light|general) && !object.has(praise):
		return true // "queue them"
	case object.at(0).text == "all" && object.at(1).text == "of" && !t.is(light) && !object.has(praise):
		return true // "undo all of it"
	case t.is(complete):
		return !object.has(praise) && !c.given[t.base] || c.count(object) > 0
	case t.is(light) || t.is(general) && t.base != "rollback" && t.base != "undo":
		return c.count(object) > 0 && c.count(c.run) > 1 && c.has(thing) && !c.has(praise|builder)
	case c.count(object) > 0, object.hasOneOf("nothing", "none", "once"):
		return true
	case object.at(0).text == "as" && object.at(1).text == "before":
		return true
	case c.afterAction && len(subject) == 0:
		return !object.has(praise)
	case object.has(general | praise | builder):
		return false
	}
	return subject.hasOneOf("nothing", "neither") || c.count(withoutActors(subject)) > 0 // "last write wins", "the row is skipped"
}

// namesWhatFails takes "fail the build" and "the plan fails", but not "it fails".
func (c clause) namesWhatFails() bool {
	at := slices.IndexFunc(c.run, func(t token) bool { return t.base == "fail" })
	if at < 0 || c.has(praise|builder) || c.hasOneOf("not", "never", "nothing") {
		return false
	}
	return c.count(withoutActors(c.run)) > 0 && (at > 0 || c.at(at+1).is(determiner))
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
		isFirm := !around.has(general|praise) && (around.has(thing) || i == 0 && c.at(1).isOneOf("the", "with", "to"))
		if n := c.count(around); n >= 2 || n == 1 && isFirm {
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

// isQualified takes a verb that says little alone, when the rest says how: "try the next mirror", "ship the previous build".
func (c clause) isQualified() bool {
	at := c.index(light)
	if at < 0 || !isVerbAt(c.run, at) || c.run[1:].has(builder) || c.has(praise|mashed|deliberate) {
		return false
	}
	object := c.run[at+1:]
	switch {
	case c.at(at).isOneOf("do", "does"):
		return object.hasOneOf("nothing") && c.count(c.run[:at]) > 0
	case c.at(at).base == "add" && object.at(0).text == "no":
		return object.has(thing)
	case c.at(at).base == "let":
		return object.has(thing) && object.hasOneOf("through", "in")
	case object.has(general) || c.at(at).base == "handle":
		return false
	}
	// The subject counts too: "blank means no filter".
	return c.count(object) >= 2 && object.has(thing) || c.count(c.run[:at]) > 0 && c.count(c.run) >= 2 && !c.hasOneOf("should", "must")
}

// isDetailed takes a clause of any grammar that is full of particulars, of which one is part of a program.
func (c clause) isDetailed() bool {
	if c.has(builder|praise|mashed|general) || c.run[0].is(preposition) {
		return false
	}
	n := c.count(c.run)
	return n >= 3 && 3*n >= len(c.run) && slices.ContainsFunc(c.run, func(t token) bool { return t.is(thing|effect|number) && c.isParticular(t) })
}

// isTerseState takes a result that is given with no verb: "previous image tag", "red banner on the form".
func (c clause) isTerseState() bool {
	return !c.has(builder|mashed|praise|reference|deliberate|auxiliary) && !c.run[0].is(light|preposition) && !c.hasOneOf("same") &&
		c.count(c.run) >= 2 && slices.ContainsFunc(c.run, func(t token) bool {
		return t.is(thing) && c.isParticular(t) && !t.is(actor|audience) && t.text != "last"
	})
}

// statesFact looks for what the feature is, does or lacks.
func (c clause) statesFact() bool {
	if c.has(property) || c.has(mechanism) && !c.has(builder) && c.namesMeans() {
		return true
	}
	hasThing := slices.ContainsFunc(c.run, func(t token) bool { return t.is(thing) && !t.is(general) })
	isBounded := c.hasOneOf("no", "not", "never", "nothing", "only", "just", "one", "single", "without", "own", "none", "neither")
	for i, t := range c.run {
		if t.is(effect|complete) && !t.is(general|deliberate|light) && isVerbAt(c.run, i) && (isBounded && !c.has(builder) || c.hasOneOf("nothing")) {
			return true
		}
	}
	if c.has(praise) {
		return false
	}
	if len(c.run) == 2 && c.run[1].text == "only" {
		return true // "tests only"
	}
	isDescription := hasThing && !c.has(builder|deliberate|reference) && c.count(c.run) > 1
	return hasThing && isBounded && !c.hasOneOf("will") || isDescription || c.namesAction() || c.isPlainStatement() || c.has(literal) && c.count(c.run) > 1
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
func (c clause) count(words run) (n int) {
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
