package rules

import (
	"cmp"
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// severityOf makes a hit a warning where the builder has to guess something that the result is
// judged by: a bound, an outcome, or whether to build it at all. The rest are notes.
func (r *reading) severityOf(hit vagueHit, from, to int) Severity {
	group := hit.group
	switch {
	case group.Rule == moodRule && hit.certain:
		return cmp.Or(group.Severity, Error)
	case group.Rule == moodRule, group.origin == team:
		return cmp.Or(group.Severity, Warning)
	case r.passage.Role == spec.TaskRole: // the work is judged by the requirements, not by how a step is put
		return Info
	case r.doc.Dialect == spec.Native && hit.certain: // a run has to prove each of its statements
		return Warning
	case group.Severity == Info, !r.isDemand(hit.match, from), r.hasOtherTest(hit, from, to):
		return Info
	}
	return Warning
}

// isDemand reports whether a phrase is in what a statement asks for, not in a remark or in a scenario's setting.
func (r *reading) isDemand(m phrase.Match, from int) bool {
	if r.bracketBefore(m.From) >= 0 || r.isSetting(m.From, from) {
		return false
	}
	switch r.passage.Role {
	case spec.RequirementRole, spec.CriterionRole, spec.ConstraintRole:
		return true
	}
	return r.modal.Has(&r.Text, from, m.From+longestClause)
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
