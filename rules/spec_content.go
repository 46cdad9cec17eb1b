package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/budget"
	"example.com/specvise/spec"
)

var specRules = []Rule{
	noIntent, noCriterion, unresolved, template, compound, contradiction, tooLarge,
	duplicateID, danglingID, unclosed, strayBullet, unread, badIgnore, unusedIgnore,
}

var noIntent = Rule{
	ID:       "spec/no-intent",
	Summary:  "The spec does not say what the feature is for",
	Why:      "Every brief opens with the intent. It is what settles the choices that the requirements leave open. In other tools' files this is a note.",
	Hint:     `add an "Intent" section: who needs this, and why`,
	Severity: Warning,
	Bad:      exampleRequirement,
	Good:     "## Intent\nA leaked link is not a leak for ever.\n" + exampleRequirement,
	run: func(p *pass) {
		// Elsewhere a story or a free-form file's prose may say it in a way that cannot be recognised.
		hasStory := slices.ContainsFunc(p.Requirements, func(r *spec.Requirement) bool { return r.Kind == spec.Story || strings.Contains(r.Text, "I want") })
		if p.Spec == nil || strings.TrimSpace(p.Intent.Visible()) != "" ||
			p.Dialect != spec.Native && (hasStory || p.OneFile || p.Dialect == spec.FreeForm || len(p.Requirements) == 0 || len(p.prose.notEnglish) > 0) {
			return
		}
		noteIfForeign(p.reportf(top(p.Spec), "the spec does not say what the feature is for"))
	},
}

var noCriterion = Rule{
	ID:       "spec/no-criterion",
	Summary:  "A requirement with nothing to judge it by",
	Why:      "A requirement that is only a name is met by whatever gets built.",
	Hint:     "add a scenario or criterion: given what, when what, then what?",
	Severity: Warning,
	Bad:      "## Requirements\n- **R1** Link expiry\n",
	Good:     exampleRequirement,
	folds:    true,
	run: func(p *pass) {
		if len(p.Docs) == 1 && len(p.Tasks) == 0 && !slices.ContainsFunc(p.Docs[0].Blocks, func(b spec.Block) bool { return b.Form != spec.HeadingForm }) {
			p.reportf(top(p.Docs[0]), "the spec says nothing yet").Hint = "write what is to be built, or run `specvise interview`"
		}
		for _, req := range p.Requirements {
			if len(req.Criteria)+len(req.Checks) > 0 || req.Change == "removed" || req.Kind == spec.Outcome {
				continue
			}
			// A full sentence is its own criterion, except in the dialects that ask for a list under a heading.
			body := req.Whole.Visible()
			isHeading := req.Title != "" || req.Place.Doc.Dialect == spec.Kiro && strings.HasPrefix(body, "#")
			if isHeading && !hasList(req.Whole) && !strings.Contains(strings.ToUpper(body), "THEN") && p.Dialect != spec.FreeForm ||
				p.Dialect == spec.Native && strings.Count(req.Text, " ") < 3 && len(req.Text) < 30 {
				f := p.reportf(req.Place, "%s has no criterion", req.ID)
				// A sentence that binds can be judged, though OpenSpec's own validator refuses it.
				lower := strings.ToLower(body)
				isBinding := strings.Contains(lower, "shall") || strings.Contains(lower, "must")
				if isBinding && p.Dialect != spec.OpenSpec || describesWhatExists(req.Place.Doc) {
					noteIfForeign(f)
				}
			}
		}
	},
}

func hasList(section spec.Place) bool {
	return slices.ContainsFunc(section.Blocks(), func(b spec.Block) bool { return b.Form != spec.HeadingForm && b.Form != spec.ParagraphForm })
}

var unresolved = Rule{
	ID:       "spec/unresolved",
	Summary:  "TBD or NEEDS CLARIFICATION",
	Why:      "If the author does not decide it, the agent will. Outside requirements and tasks this is a warning, and in other tools' files a note if it holds up no work.",
	Hint:     "decide it, or move it out of scope",
	Severity: Error,
	Bad:      "## Requirements\n- **R1** The server shall keep expired links for TBD days.\n",
	Good:     "## Requirements\n- **R1** The server shall keep expired links for 30 days.\n",
	folds:    true,
	run: func(p *pass) {
		for _, m := range p.prose.questions {
			switch f := p.reportf(m.place, "%s is still open", m.text); {
			case isTaskKeeping(p.Feature, m), !m.binds && m.place.Doc.Dialect != spec.Native && !holdsUpWork(p.Feature, m):
				f.Severity = Info
			case !m.binds:
				f.Severity = Warning
			}
		}
	},
}

// isTaskKeeping knows the words in another tool's task that are no decision to make: TODO, which is
// work to do, and an empty field such as "Assignee: TBD".
func isTaskKeeping(f *spec.Feature, m occurrence) bool {
	doc := m.place.Doc
	if doc.Dialect == spec.Native || doc.Blocks[m.place.Block()].Role != spec.TaskRole {
		return false
	}
	return m.text == "TODO" || !holdsUpWork(f, m)
}

// holdsUpWork tells an open decision from an empty field for a date or a purpose, and from a question
// that a companion file asked before the tasks were written.
func holdsUpWork(f *spec.Feature, m occurrence) bool {
	doc := m.place.Doc
	if doc.Part == spec.CompanionPart {
		return len(f.Tasks) == 0 && strings.HasPrefix(m.text, "NEEDS")
	}
	block := doc.Blocks[m.place.Block()]
	before := strings.TrimRight(doc.All().Slice(block.Place.Start, m.place.Start).Visible(), "*_ \n")
	isTopic := m.text == "FIXME" && !strings.HasPrefix(doc.Text[m.place.End:], ":") // a plan about such comments
	isStruckOut := strings.HasPrefix(block.Place.Visible(), "~~")
	if isTopic || isStruckOut || block.Form == spec.HeadingForm && m.text == "TBD" {
		return false
	}
	return strings.HasPrefix(m.text, "NEEDS") || block.Role != spec.IntentRole && block.Form != spec.RowForm && !strings.HasSuffix(before, ":")
}

var template = Rule{
	ID:       "spec/template",
	Summary:  "Text left over from a template or a tool",
	Why:      "The agent reads it as part of the spec, and it marks a section that nobody wrote. In other tools' files it is a note outside requirements and tasks.",
	Hint:     "fill it in, or delete it",
	Severity: Warning,
	Bad:      "## Requirements\n- **R1** The system shall [specific capability].\n",
	Good:     exampleRequirement,
	run: func(p *pass) {
		said := map[*spec.Document]bool{} // one is enough to send the author through the file
		for _, m := range p.prose.placeholders {
			if !said[m.place.Doc] {
				said[m.place.Doc] = true
				f := p.reportf(m.place, "%s is left over from a template or a tool", m.text)
				if !m.binds {
					noteIfForeign(f)
				}
			}
		}
	},
}

var compound = Rule{
	ID:       "spec/compound",
	Summary:  "Several requirements in one sentence",
	Why:      "They get one verdict between them, so one can go missing unnoticed. In other tools' files this is a note.",
	Hint:     "give each its own line",
	Severity: Warning,
	Bad:      "## Requirements\n- **R1** The server shall answer 410, shall log the link and shall email its owner.\n",
	Good:     exampleRequirement + "- **R2** The server shall log each expired link.\n",
	run: func(p *pass) {
		for _, m := range p.prose.obligations {
			// Two are usually the halves of one rule: "shall do this and shall not do that".
			if m.count > 2 {
				noteIfForeign(p.reportf(m.place, "one sentence states %d requirements", m.count))
			}
		}
	},
}

var contradiction = Rule{
	ID:       "spec/contradiction",
	Summary:  "The same thing is required and forbidden",
	Why:      "No change can pass review.",
	Hint:     "decide which holds, or state the condition that tells them apart",
	Severity: Error,
	Bad:      "## Requirements\n- **R1** The server shall log expired links.\n- **R2** The server must not log expired links.\n",
	Good:     "## Requirements\n- **R1** The server shall log expired links.\n- **R2** The server must not log tokens.\n",
	run: func(p *pass) {
		// Only a statement's own sentence counts: a scenario's steps depend on the WHEN above them.
		forbidden := map[string]spec.Place{}
		for _, m := range p.prose.obligations {
			if m.forbids && m.defines && m.count == 1 {
				forbidden[gist(m.place.Visible())] = m.place
			}
		}
		if len(forbidden) == 0 {
			return
		}
		for _, m := range p.prose.obligations {
			if at, ok := forbidden[gist(m.place.Visible())]; ok && m.defines && !m.forbids {
				p.reportf(at, "this forbids what line %d requires", m.place.Line())
			}
		}
	},
}

var tooLarge = Rule{
	ID:       "spec/too-large",
	Summary:  "A spec that does not fit the context budget",
	Why:      "Spec text is never cut from a brief, and quality falls well before a model's window is full.",
	Hint:     "split it into features that can be built one after another",
	Severity: Warning,
	Bad:      "## Requirements\n<!-- ... 500,000 more characters ... -->\n",
	Good:     exampleRequirement,
	run: func(p *pass) {
		tokens, size, limit := 0, 0, budget.Window(p.settings.Window).Budget()-budget.Overhead
		for _, doc := range p.Docs {
			size += len(doc.Text)
		}
		for _, doc := range p.Docs {
			if size > limit && doc.Part == spec.SpecPart && len(doc.Tasks) == 0 { // no text has more tokens than bytes
				tokens += budget.Tokens(doc.All().Quote())
			}
		}
		if tokens > limit && p.Spec != nil {
			p.reportf(top(p.Spec), "the spec is about %d tokens, and a brief has room for %d", tokens, max(limit, 0))
		}
	},
}
