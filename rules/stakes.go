package rules

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// severityOf makes a hit a warning where the builder has to guess something that the result is
// judged by: a bound, an outcome, or whether to build it at all. The rest are notes.
func (r *reading) severityOf(hit vagueHit, from, to int) Severity {
	group := hit.group
	isForeign := r.doc.Dialect != spec.Native && group.origin != team
	switch {
	case isForeign && group.Rule == moodRule && (describesWhatExists(r.doc) || !r.isOrder(hit, from) || r.isSpelledOutNext(to)):
		return Info
	case group.Rule == moodRule && hit.certain:
		return cmp.Or(group.Severity, Error)
	case group.Rule == moodRule, group.origin == team:
		return cmp.Or(group.Severity, Warning)
	case r.block.Role == spec.TaskRole: // the work is judged by the requirements, not by how a step is put
		return Info
	case r.doc.Dialect == spec.Native && hit.certain: // a run has to prove each of its statements
		return Warning
	case group.Severity == Info, !r.isDemand(hit.match, from), r.hasOtherTest(hit, from, to):
		return Info
	case isForeign && (describesWhatExists(r.doc) || !r.decidesAll(hit, from, to)):
		return Info
	}
	return Warning
}

// describesWhatExists knows OpenSpec's main specs. Nothing is built from them: a change has its own.
func describesWhatExists(doc *spec.Document) bool {
	return doc.Dialect == spec.OpenSpec && strings.Contains("/"+filepath.ToSlash(doc.Path), "/openspec/specs/")
}

func (r *reading) isStatement() bool {
	role := r.block.Role
	return role == spec.RequirementRole || role == spec.CriterionRole || role == spec.ConstraintRole
}

// isOrder tells a mood that the builder is given from one that labels a list, names a rule, or praises what was built.
func (r *reading) isOrder(hit vagueHit, from int) bool {
	m := hit.match
	isLabel := r.block.Form == spec.HeadingForm && (m.From > from || r.Word(m.To) != "")
	isTitle := m.From > from && r.isTitled(m.From) && r.isTitled(m.To-1) && m.To-m.From > 1
	isRemark := r.bracketBefore(m.From) >= 0 || r.block.Form == spec.RowForm && !r.isStatement()
	isCheckedOff := r.Word(m.To) == "✓" || r.Word(m.To) == "✅"
	if isLabel || isTitle || isRemark || isCheckedOff {
		return false
	}
	describes := strings.HasSuffix(r.Word(m.From), "s") // "follows best practices"
	return r.isStatement() || hit.certain && !describes
}

// isSpelledOutNext reports whether the next sentence rules something out, which is what a mood lacks.
func (r *reading) isSpelledOutNext(to int) bool {
	const opening = 2 // "Do not"
	if to+opening >= len(r.Tokens) {
		return false
	}
	_, end := r.Sentence(to + 1)
	return r.negation.Has(&r.Text, to+1, min(end, to+1+opening)) && !r.hasMood(to+1, end)
}

// decidesAll reports whether a statement stands or falls with the phrase. Where it only qualifies
// one part, or the setting, authors leave it as it is.
func (r *reading) decidesAll(hit vagueHit, from, to int) bool {
	m := hit.match
	isObliged := r.modal.Has(&r.Text, from, m.To)
	isCondition := !isObliged && r.modal.Has(&r.Text, m.To, to) && (strings.EqualFold(r.Word(from), "when") || strings.EqualFold(r.Word(from), "if"))
	if !r.isStatement() || isCondition {
		return false
	}
	switch hit.group.Rule {
	case "loophole":
		return isObliged && !r.asksMore(from, to) && !r.hasAlternative(from, m.From)
	case "open-list":
		last := m.From - 1
		if r.Word(last) == "," {
			last--
		}
		return isObliged && r.isNoun(last) && !r.Tokens[last].Quoted // after values, the rest follow their pattern
	case "unmeasured":
		if opensCondition(r.Word(m.From)) || r.hasFigure(&r.Text, from, to) {
			return false
		}
		endsSentence := m.To >= to || r.Word(m.To) == "."
		return endsSentence || isObliged && r.followsVerb(m.From)
	}
	return isObliged && !r.isPurpose(from, m.From)
}

// opensCondition knows how "on standard hardware" and its like begin.
func opensCondition(word string) bool {
	return slices.Contains([]string{"on", "under", "over", "with", "using", "at"}, strings.ToLower(word))
}

// followsVerb reports whether a token is close enough to "must" to be the verb's object or manner.
func (r *reading) followsVerb(i int) bool {
	const reach = 4
	return r.modal.Has(&r.Text, max(i-reach, 0), i)
}

// isPurpose reports whether a token is in a clause such as "to handle it", after the means were given.
func (r *reading) isPurpose(from, at int) bool {
	for i := at - 1; i > from && !r.is(r.modal, i); i-- {
		if r.Word(i-1) == "to" && r.is(r.coping, i) {
			return !r.followsVerb(i) // "must be able to handle"
		}
	}
	return false
}

// hasAlternative reports whether what a sentence asks for names another way, or its means, before a token.
func (r *reading) hasAlternative(from, at int) bool {
	for i := at - 1; i >= from && !r.is(r.modal, i); i-- {
		if word := r.Word(i); word == "or" || word == "over" || r.is(r.instrument, i) {
			return true
		}
	}
	return false
}

// isDemand reports whether a phrase is in what a statement asks for, not in a remark or in a scenario's setting.
func (r *reading) isDemand(m phrase.Match, from int) bool {
	if r.bracketBefore(m.From) >= 0 || r.isSetting(m.From, from) {
		return false
	}
	return r.isStatement() || r.modal.Has(&r.Text, from, m.From+longestClause)
}

// hasOtherTest reports whether there is something else to judge the result by: the means that a
// bound is to be met by, the action that "quickly" only adorns, or what else is asked after "gracefully".
func (r *reading) hasOtherTest(hit vagueHit, from, to int) bool {
	m := hit.match
	switch hit.group.Rule {
	case "unmeasured":
		adorns := strings.HasSuffix(hit.quote, "ly") && r.isNoun(m.To) && !r.is(r.modal, m.From-1)
		isPurpose := r.Word(m.From-1) == "to" && !r.modal.Has(&r.Text, m.From-2, m.From-1)
		return adorns || isPurpose || r.is(r.instrument, m.To)
	case "judgement":
		isSpelledOut := len(r.elaboration().scenarios) > 0 || len(r.elaboration().list) > 0
		return isSpelledOut || !r.coping.Has(&r.Text, from, to) || r.asksMore(from, to)
	}
	return false
}

// asksMore reports whether the result that a sentence asks for has several parts.
func (r *reading) asksMore(from, to int) bool {
	for i := to - 1; i >= from && !r.isResult(i) && !r.is(r.modal, i); i-- {
		if word := r.Word(i); r.isJoint(i) || word == "without" || r.Tokens[i].Kind == phrase.Code {
			return true
		}
	}
	return r.Word(to) == ";"
}
