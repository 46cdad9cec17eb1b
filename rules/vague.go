package rules

import (
	"cmp"
	"strings"
)

var vagueRules = []Rule{
	wording(Rule{
		ID:       "vague/no-decision",
		Summary:  "A mood that settles no choice",
		Why:      "The agent cannot tell which of two designs it rules out, so it guesses.",
		Hint:     `state the consequence: "an experiment we may delete in a month, so add no migration"`,
		Severity: Error,
		Bad:      "## Constraints\n- **C1** Keep it simple.\n",
		Good:     "## Constraints\n- **C1** We may delete this in a month, so add no migration.\n",
	}, "decides nothing"),
	wording(Rule{
		ID:       "vague/unmeasured",
		Summary:  "A quality or amount with no measure",
		Why:      "Any result can be called fast enough or large enough.",
		Hint:     "give the number",
		Severity: Warning,
		Bad:      "## Requirements\n- **R1** The export shall finish quickly.\n",
		Good:     "## Requirements\n- **R1** The export shall finish within 2 s for 10,000 rows.\n",
	}, "has no measure"),
	wording(Rule{
		ID:       "vague/judgement",
		Summary:  "A judgement that is left to the builder",
		Why:      "The author had something in mind, and the agent will pick something else.",
		Hint:     "say what you have in mind",
		Severity: Warning,
		Bad:      "## Requirements\n- **R1** The server shall answer with an appropriate status.\n",
		Good:     "## Requirements\n- **R1** The server shall answer 404 for an unknown link.\n",
	}, "leaves the judgement to the builder"),
	wording(Rule{
		ID:       "vague/loophole",
		Summary:  "An escape from the requirement",
		Why:      "Doing nothing satisfies it.",
		Hint:     "state the condition under which it applies, or drop the escape",
		Severity: Warning,
		Bad:      "## Requirements\n- **R1** The server shall cache pages where possible.\n",
		Good:     "## Requirements\n- **R1** The server shall cache pages that set no cookie.\n",
	}, "lets the builder skip it"),
	wording(Rule{
		ID:       "vague/open-list",
		Summary:  "A list that does not end",
		Why:      "Nobody can say when all of it is built.",
		Hint:     "finish the list, or give the rule for what belongs in it",
		Severity: Warning,
		Bad:      "## Requirements\n- **R1** The import shall accept CSV, JSON, etc.\n",
		Good:     "## Requirements\n- **R1** The import shall accept CSV and JSON.\n",
	}, "leaves the list open"),
	wording(Rule{
		ID:       "vague/untestable",
		Summary:  "A criterion that cannot fail",
		Why:      "No observation contradicts it, so no check or reviewer can.",
		Hint:     "name what can be observed when it works",
		Severity: Warning,
		Bad:      "## Requirements\n- **R1** Search shall work well.\n",
		Good:     "## Requirements\n- **R1** A search for a title shall list that page first.\n",
	}, "cannot be shown false"),
	{
		ID:       "vague/not-english",
		Summary:  "Wording was not checked",
		Why:      "The word lists are English, and silence would look like a pass.",
		Hint:     "the structural rules still apply; switch this rule off if you know",
		Severity: Info,
		Bad:      "## Requirements\n- **R1** リンクの有効期限が切れている場合、サーバーは適切なエラーを返すこと。\n",
		Good:     exampleRequirement,
		run: func(p *pass) {
			for _, doc := range p.prose.notEnglish {
				p.reportf(top(doc), "this file is not in English, so its wording was not checked")
			}
		},
	},
}

// wording makes a rule report the phrases that the packs list under its name.
func wording(r Rule, complaint string) Rule {
	name := strings.TrimPrefix(r.ID, "vague/")
	r.run = func(p *pass) {
		for _, hit := range p.prose.vague {
			if hit.group.Rule == name {
				f := p.reportf(hit.place, `"%s" %s`, hit.quote, complaint)
				if f.Hint = cmp.Or(hit.group.Hint, r.Hint); name == moodRule && hit.group.origin != team {
					f.Hint = cmp.Or(topicHint(hit.quote), f.Hint)
				}
				if p.reported <= mostFindings { // the next one stands for all the rest, however grave
					f.Severity, f.Minor = hit.severity, hit.certain && hit.severity == Info
				}
			}
		}
	}
	return r
}
