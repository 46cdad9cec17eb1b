package rules

import (
	"cmp"
	"path/filepath"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// severityOf makes a hit a warning where the builder has to guess something that the result is
// judged by: a bound, an outcome, or whether to build it at all. The rest of a statement's are notes.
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
	case r.block.Role == spec.TaskRole, !r.isStatement() && r.block.Role != spec.LensRole: // the work is judged by the requirements, not by how a step is put
		return Off
	case r.doc.Dialect == spec.Native && hit.certain: // a run has to prove each of its statements
		return Warning
	case group.Severity == Info && !r.isAllThatIsAsked(hit, from, to), !r.isDemand(hit.match, from), r.hasOtherTest(hit, from, to), isForeign && describesWhatExists(r.doc):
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
	isCondition := !r.modal.Has(&r.Text, from, m.To) && r.modal.Has(&r.Text, m.To, to) && r.isOneOf(from, "when", "if")
	switch hit.group.Rule {
	case "unmeasured":
		adorns := strings.HasSuffix(hit.quote, "ly") && r.isNoun(m.To) && !r.is(r.modal, m.From-1)
		isPurpose := r.Word(m.From-1) == "to" && !r.modal.Has(&r.Text, m.From-2, m.From-1)
		return adorns || isPurpose || r.is(r.instrument, m.To) || r.doc.Dialect != spec.Native && r.hasFigure(&r.Text, from, to)
	case "judgement", "untestable":
		return isCondition || len(r.elaboration().scenarios)+len(r.elaboration().list) > 0 || r.asksMore(from, to)
	}
	return isCondition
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

// isAllThatIsAsked reports whether little but a listed phrase follows the "must" of a sentence.
func (r *reading) isAllThatIsAsked(hit vagueHit, from, to int) bool {
	const mostOthers = 3 // words
	m := hit.match
	return hit.certain && to-m.To <= mostOthers && r.modal.Has(&r.Text, max(from, m.From-1-mostOthers+to-m.To), m.From)
}
