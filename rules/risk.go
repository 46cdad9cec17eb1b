package rules

import "example.com/specvise/spec"

var riskRules = []Rule{riskRule(spec.Concurrency), riskRule(spec.Failure), riskRule(spec.Errors), riskRule(spec.Rollback)}

func riskRule(lens spec.Lens) Rule {
	heading := "## " + lens.Heading() + "\n"
	return Rule{
		ID:       "risk/" + string(lens),
		Summary:  "The " + lens.Heading() + " lens is unanswered",
		Why:      "Left alone, a spec covers the happy path, and the agent decides the rest.",
		Hint:     `add a requirement under "## ` + lens.Heading() + `", or "Not applicable: REASON"`,
		Severity: Error,
		Bad:      exampleRequirement + heading,
		Good:     exampleRequirement + heading + "Not applicable: the command only reads one file.\n",
		run: func(p *pass) {
			if p.Dialect != spec.Native || p.Spec == nil {
				return
			}
			at := p.Spec.All().Slice(0, 0)
			for _, section := range p.Lenses {
				if section.Lens == lens {
					if at = section.Place; len(section.Requirements) > 0 || section.Reason != "" {
						return
					}
				}
			}
			p.reportf(at, "%s has no requirement and no reason why it does not apply", lens.Heading())
		},
	}
}
