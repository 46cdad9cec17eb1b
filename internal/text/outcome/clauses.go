package outcome

import (
	"slices"
	"strings"
)

// longestClause bounds the work on text that has no punctuation. The rest of such a clause is not read.
const longestClause = 80

// A clause is something that an answer asserts.
type clause struct {
	run
	given       map[string]bool // the base forms of the situation's words
	afterAction bool            // the clause before it was a bare action, as in "skip and log"
}

// asserts reports whether a clause in which an answer commits to something is proof.
func asserts(answer, situation run, proves func(clause) bool) bool {
	given := map[string]bool{}
	for _, t := range situation {
		given[t.base] = true
	}
	for _, sentence := range answer.split(stop) {
		afterAction := false
		for _, words := range asserted(sentence, given) {
			if proves(clause{words, given, afterAction}) {
				return true
			}
			afterAction = words[0].is(effect) && !words[0].is(light|general|deliberate) && len(words) <= 2
		}
	}
	return false
}

// asserted cuts a sentence into clauses, and adds the words of its conditions to those given.
func asserted(sentence run, given map[string]bool) []run {
	if sentence.has(doubt) {
		return nil
	}
	var clauses []run
	for _, part := range sentence.split(pause) {
		if putsOff(part) {
			if len(part) <= 2 { // "later: add a lock"
				return clauses
			}
			continue
		}
		for _, words := range part.split(joiner) {
			if words[0].is(builder) && words.at(1).text == "want" && words.hasOneOf("to") {
				words = words[2:] // a wish for the feature is an order
			}
			main, cond := cutCondition(words[:min(len(words), longestClause)])
			for _, t := range cond {
				given[t.base] = true
			}
			if isDeliberation(main) {
				return clauses // the rest is what is deliberated
			}
			isPromise := len(cond) > 0 && main.has(builder) && main.hasOneOf("add", "implement", "build") // "we will add a lock if it hurts"
			if len(main) > 0 && !isPromise && !isTentative(main) && !isOpinion(main) {
				clauses = append(clauses, main)
			}
		}
	}
	return clauses
}

// cutCondition parts "retry if it is down", or "if it is down the job shall retry", into what is asserted and what is supposed.
func cutCondition(words run) (main, cond run) {
	at := words.index(condition)
	if at < 0 || words[at].text == "once" && (at == len(words)-1 || words.at(at+1).is(preposition)) {
		return words, nil
	}
	if at > 0 {
		return words[:at], words[at:]
	}
	// With no comma, the main clause is found by its last modal or its last subject.
	for i := len(words) - 1; i > 2; i-- {
		startsClause := words[i].is(determiner) && !words[i-1].is(preposition|verb) && words[i:].has(effect|complete)
		if words[i].isOneOf("shall", "must", "will", "should", "we", "it") && i < len(words)-1 || startsClause || words[i].is(complete) {
			return words[i:], words[:i]
		}
	}
	return nil, words
}

// putsOff tells "add a lock later" from "retry later" and "the later one wins", where the time is the program's.
func putsOff(part run) bool {
	for i, t := range part {
		switch before := part.at(i - 1); {
		case !t.is(delay):
		case t.isOneOf("later", "future", "v2") && part.at(i+1).is(thing|effect) && !part.at(i+1).isOneOf("release", "version", "task"):
		case t.text == "later" && (before.is(unit) || before.text == "the" || before.text == "again"):
		case t.text == "later" && !part.has(builder|light) && part.has(complete|effect):
		default:
			return true
		}
	}
	return false
}

// isDeliberation reports whether a clause is about what its authors think, or sends the reader elsewhere.
func isDeliberation(words run) bool {
	for i, t := range words {
		switch {
		case t.is(effect|complete) && !t.is(deliberate|light) && isVerbAt(words, i):
			return t.base == "leave" && words[i:].has(builder) // "leave it to ops"
		case t.is(reference) && (i == 0 && !t.is(thing) && !strings.HasSuffix(t.text, "ed") || words.at(i-1).isOneOf("per", "in", "as")):
			return !words[:i].has(mechanism | literal)
		case !t.is(deliberate) || !isVerbAt(words, i):
		case t.base == "ask" && words[i:min(i+4, len(words))].has(audience), t.base == "ask" && words.at(i+1).isOneOf("them", "for", "again", "to"):
			return false
		default:
			subject := words[:i]
			return subject.has(builder) || !subject.has(audience|thing|literal) && !slices.ContainsFunc(subject, isUnknown) || !t.is(effect) && subject.has(mechanism)
		}
	}
	return false
}

// isTentative reports whether a clause offers a possibility: "we could lock it", "either a lock or a queue".
func isTentative(words run) bool {
	for i, t := range words {
		switch {
		case t.is(effect|complete) && !t.is(light) && isVerbAt(words, i):
			return false
		case t.isOneOf("could", "might", "either") && words.at(i+1).text != "not":
			return true
		case t.isOneOf("may", "would") && words[:i].has(builder):
			return true
		case t.isOneOf("should", "can") && words[:i].has(builder):
			return !words.at(i + 1).is(effect | complete)
		case t.text == "can" && words.at(i+1).text == "be" && len(words)-i <= 4: // "it can be rolled back"
			return true
		case t.isOneOf("someone", "somebody") && i == 0, t.text == "whoever" && words.at(i+1).is(light):
			return true
		}
	}
	return false
}

// isOpinion reports whether a clause rates something, recalls the past, or says no more than that it is seen to:
// "traffic is too low", "we have never needed it", "requests are handled the same way".
func isOpinion(words run) bool {
	at := slices.IndexFunc(words, func(t token) bool { return t.isOneOf("is", "are", "be", "has", "have") })
	if at < 0 || words[:at].hasOneOf("that", "which") {
		return false
	}
	rest := words[at+1:]
	if words[at].isOneOf("has", "have") {
		return rest.at(0).isOneOf("never", "always", "been")
	}
	if slices.ContainsFunc(words[:at], func(t token) bool { return t.isOneOf("plan", "strategy", "procedure") }) && words.at(at-1).text == "will" {
		return true
	}
	head := slices.IndexFunc(rest, func(t token) bool { return !t.is(function|determiner) && t.text != "far" && !isAdverb(t) })
	if head < 0 || rest.has(literal|mechanism) {
		return false
	}
	if t := rest[head]; t.base == "handle" || t.text == "dealt" {
		return !rest[head+1:].has(effect | complete)
	}
	return rest[head].is(praise|general) && !rest[head].is(effect|complete) && !rest[head].isOneOf("error", "invalid", "conflict", "failed", "required")
}

func isAdverb(t token) bool { return strings.HasSuffix(t.text, "ly") && !t.is(verb|property) }

// isVerbAt tells "log the row" from "the log", "for logs" and "the old log".
func isVerbAt(words run, i int) bool {
	before := words.at(i - 1)
	if before.is(determiner) {
		return !words.at(i-2).is(preposition) && before.isOneOf("this", "that", "which", "both", "each", "all", "neither")
	}
	return !before.is(preposition) || before.isOneOf("to", "by")
}

func isUnknown(t token) bool { return t.class&^unit == 0 && len(t.text) > 1 }
