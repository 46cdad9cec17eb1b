package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/spec"
)

// checkDeferred reports a lens that a Defer: keeps open. That is an error only where the lens would have one without it.
func (p *pass) checkDeferred(lens spec.Lens, isUnanswered bool) (isDeferred bool) {
	for _, s := range p.sectionsOf(lens) {
		at, ok := outcome.Labelled(s.Body, outcome.Deferred)
		if !ok {
			continue
		}
		f := p.reportf(at, "%s has a question that is deferred", lens.Heading())
		f.Hint = "replace this line with the answer; `specvise interview` asks again"
		if !isUnanswered || p.Dialect != spec.Native {
			f.Severity = Warning
		}
		return true
	}
	return false
}

// checkAnswers warns of a lens whose sections are in good form, but name no outcome.
func (p *pass) checkAnswers(lens spec.Lens) {
	sections := p.sectionsOf(lens)
	at := slices.IndexFunc(sections, func(s *spec.LensSection) bool {
		return s.Place.Doc.Part == spec.SpecPart || s.Place.Doc == p.Preamble()
	})
	isAnswer := func(req *spec.Requirement) bool { return req.Lens == lens && outcome.IsAnswered(req.Whole, lens) }
	if at < 0 || slices.ContainsFunc(sections, p.namesOutcome) || p.Dialect != spec.Native && slices.ContainsFunc(p.Requirements, isAnswer) {
		return
	}
	var f *Finding
	if s := sections[at]; len(s.Requirements) == 0 && !s.NotApplicable.IsZero() {
		f = p.reportf(s.NotApplicable, `"Not applicable" needs a fact about the feature that shows why %s cannot matter here`, strings.ToLower(lens.Heading()))
		f.Hint = `say what the feature does not do, such as "it stores nothing". To insist, write "Not applicable: Decided: REASON"`
	} else {
		f = p.reportf(s.Place, "%s names no outcome", lens.Heading())
		f.Hint = `say what happens: a status, a number with its unit, a mechanism or an action. To insist on your wording, put "Decided:" before it`
	}
	f.Severity = Warning
}

// sectionsOf lists the sections that can answer a lens. In our dialect those are the spec's own.
func (p *pass) sectionsOf(lens spec.Lens) []*spec.LensSection {
	return slices.DeleteFunc(slices.Clone(p.Lenses), func(s *spec.LensSection) bool {
		return s.Lens != lens || p.Dialect == spec.Native && s.Place.Doc != p.Spec
	})
}

// namesOutcome looks only at a section's requirements and constraints in our dialect, where the prose around them binds no task.
func (p *pass) namesOutcome(s *spec.LensSection) bool {
	if p.Dialect != spec.Native {
		return outcome.IsSectionAnswered(s)
	}
	if slices.ContainsFunc(s.Unchanged, func(c *spec.Statement) bool { return outcome.IsAnswered(c.Whole, s.Lens) }) {
		return true
	}
	if len(s.Requirements) == 0 {
		return outcome.JudgeReason(s.Reason) != outcome.Missing
	}
	return slices.ContainsFunc(s.Requirements, func(req *spec.Requirement) bool { return outcome.IsAnswered(req.Whole, s.Lens) })
}

func isDecided(at spec.Place) bool {
	_, ok := outcome.Labelled(at, outcome.Decided)
	return ok
}
