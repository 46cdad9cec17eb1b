package rules

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

var riskRules = []Rule{
	lensRule(spec.Concurrency, "what happens when two things act at once",
		"If two requests renew one link, then the server shall keep the later expiry."),
	lensRule(spec.Failure, "what happens when something it depends on is down, slow or dies midway",
		"If the store is unreachable for 2 s, then the server shall answer 503."),
	lensRule(spec.Errors, "which input is refused and what the caller gets",
		"If the lifetime is not a positive number, then the server shall answer 400."),
	lensRule(spec.Rollback, "how the change is undone",
		"When the release is reverted, the old version shall still read every link."),
}

func lensRule(lens spec.Lens, question, answer string) Rule {
	heading := "## " + lens.Heading() + "\n"
	return Rule{
		ID:      "risk/" + string(lens),
		Summary: "The spec does not say " + question,
		Why: "Left alone, a spec covers the happy path and the agent decides the rest. In our dialect the section is required. " +
			"In other tools' files it is reported only where the text shows the risk. That is a note, unless a section for it decides nothing, " +
			"or SQL drops a table or a column.",
		Hint:     "decide " + question + "; `specvise interview` asks, and writes the answer down",
		Severity: Error,
		Bad:      exampleRequirement + heading,
		Good:     exampleRequirement + heading + "- **R2** " + answer + "\n",
		run:      func(p *pass) { p.checkLens(lens) },
	}
}

func (p *pass) checkLens(lens spec.Lens) {
	if p.Spec == nil {
		return
	}
	at, problem := p.lensProblem(lens)
	if p.checkDeferred(lens, problem != "") {
		return
	}
	if problem == "" {
		p.checkAnswers(lens)
		return
	}
	f := p.reportf(at, "%s", problem)
	if p.Dialect != spec.Native {
		f.Severity = Warning
		// Words only suggest a risk. SQL that drops data shows one.
		if e := p.prose.evidence[lens]; at == e.place && !e.isSQL() || describesWhatExists(at.Doc) {
			f.Severity = Info
		}
	} else if !strings.Contains(problem, "Not applicable") {
		f.Hint += `. If it does not apply, write "Not applicable: REASON"`
	}
}

func (p *pass) lensProblem(lens spec.Lens) (at spec.Place, problem string) {
	native := p.Dialect == spec.Native
	for _, section := range p.sectionsOf(lens) {
		if at, problem = p.sectionProblem(section); problem == "" {
			return at, ""
		}
	}
	if slices.ContainsFunc(p.Requirements, func(req *spec.Requirement) bool { return req.Lens == lens && !native && p.isConcrete(req) }) {
		return at, ""
	}
	e, shown := p.prose.evidence[lens]
	switch {
	case problem != "" && (native || at.Doc.Part == spec.SpecPart || at.Doc == p.Preamble()):
		return at, problem
	case native && shown:
		return e.place, fmt.Sprintf(`%s, and the spec has no "%s" section`, e.sentence(e.place), lens.Heading())
	case native:
		return top(p.Spec), fmt.Sprintf(`the spec has no "%s" section`, lens.Heading())
	case shown && len(p.prose.notEnglish) == 0 && !p.prose.words.isAnswered(p.Feature, lens): // an answer in another language would be missed
		return e.place, fmt.Sprintf("%s, but nothing in this feature says %s", e.sentence(e.place), p.prose.words.missing[lens])
	}
	return at, ""
}

// sectionProblem finds what is wrong with a section's form. What its answers say is for checkAnswers.
func (p *pass) sectionProblem(s *spec.LensSection) (at spec.Place, problem string) {
	name := s.Lens.Heading()
	e, shown := p.prose.evidence[s.Lens]
	switch body := strings.TrimSpace(s.Body.Visible()); {
	case slices.ContainsFunc(s.Requirements, p.isConcrete), len(s.Unchanged) > 0:
	case len(s.Requirements) > 0:
		return s.Place, name + " is answered only in words that decide nothing"
	case !s.NotApplicable.IsZero() && s.Reason == "":
		return s.NotApplicable, `"Not applicable" needs a reason why ` + strings.ToLower(name) + " cannot matter here"
	case !s.NotApplicable.IsZero() && shown:
		return s.NotApplicable, `"Not applicable" is contradicted: ` + e.sentence(s.Place)
	case !s.NotApplicable.IsZero():
	case body == "":
		return s.Place, name + " is empty"
	case p.Dialect == spec.Native:
		return s.Place, name + " has no requirement, so no task has to cover it"
	case len(body) < 80 && p.isVagueWithin(s.Body) && !isDecided(s.Body):
		return s.Place, name + " is answered only in words that decide nothing"
	}
	return s.Place, ""
}

// isConcrete reports whether a requirement has a criterion with no vague word and no open question, or one that is insisted on.
func (p *pass) isConcrete(req *spec.Requirement) bool {
	return slices.ContainsFunc(req.Provable(), func(c *spec.Statement) bool { return !p.isVagueWithin(c.Whole) || isDecided(c.Place) })
}

// isVagueWithin counts only the hits that are certain, since a lens with no concrete answer is an error.
func (p *pass) isVagueWithin(at spec.Place) bool {
	return p.prose.certain.within(at) || p.prose.open.within(at)
}
