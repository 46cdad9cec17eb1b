package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/notes"
	"example.com/specvise/spec"
)

// openingQuestions asks for what any spec needs.
func (d *draft) openingQuestions() []question {
	var questions []question
	f := d.feature
	if f.Dialect == spec.Native && strings.TrimSpace(f.Intent.Visible()) == "" {
		questions = append(questions, question{write: (*draft).writeIntent, Question: Question{
			ID: intentID, Lens: otherLens, Text: fmt.Sprintf("What is %q for? Say who needs it, and why.", f.Title),
			Because: "the intent settles the choices that the requirements leave open", Choices: d.noted(notes.Intent, " "),
		}})
	}
	if !d.saysWhatToBuild() {
		questions = append(questions, question{write: (*draft).writeRequirements, Question: Question{
			ID: requirementsID, Lens: otherLens, Text: `What must it do? One requirement a line, such as "When a link has expired, the server shall answer 410".`,
			Because: "the plan is made from these", Choices: d.noted(notes.Requirement, "\n"), Lines: true,
		}})
	}
	return questions
}

// saysWhatToBuild reports whether the feature has requirements or tasks, or is prose.
func (d *draft) saysWhatToBuild() bool {
	f := d.feature
	return f.Dialect != spec.Native && len(f.Passages) > 0 || len(f.Tasks) > 0 || slices.ContainsFunc(f.Requirements, func(r *spec.Requirement) bool { return !r.IsAnswer() })
}

// noted offers the notes of one kind, unless the person has sorted them already.
func (d *draft) noted(kind notes.Kind, separator string) []string {
	var texts []string
	for _, row := range d.proposedRows() {
		if row.Kind == kind {
			texts = append(texts, row.Text)
		}
	}
	if len(texts) == 0 || d.isAnswered(notesID) {
		return nil
	}
	return []string{strings.Join(texts, separator)}
}

// detailQuestions asks for what notes would have held, in a spec that the interview began without any.
func (d *draft) detailQuestions() (questions []question) {
	add := func(q Question, write func(*draft, string) error) { questions = append(questions, optional(q, write)) }
	for _, req := range d.feature.Requirements {
		if req.IsAnswer() || req.Title != "" || len(req.Criteria)+len(req.Checks) > 0 {
			continue
		}
		add(Question{
			ID: exampleFamily + "." + req.ID, Text: "What would prove " + req.ID + `? Give an example, a line "Check: COMMAND", or both.`,
			Because: req.ID + ": " + req.Text, Lines: true,
		}, func(d *draft, text string) error { return d.writeExamples(req.ID, text) })
	}
	add(Question{
		ID: tradeOffID, Text: "How long will this live, and what may be skipped because of that?",
		Because: `"keep it simple" settles nothing, but a consequence does`,
		Choices: append(d.noted(notes.Constraint, " "),
			"This is an experiment that we may delete within a month, so add no migration and no config",
			"This is a tool for our own team, so skip translations and support only Linux and macOS",
			"This will live for years, so every public name gets a doc comment and a test",
		),
	}, func(d *draft, text string) error { return d.writeConstraint(text, nil) })
	add(Question{
		ID: protectID, Text: "Which files must no task touch? Give paths or globs, such as api/** or go.mod.",
		Because: "a change to one of them fails its task", Choices: d.protectChoices(),
	}, (*draft).writeProtection)
	add(Question{
		ID: scopeID, Text: "What might an eager agent add that you do not want? One thing a line.",
		Because: "every brief lists what is out of scope", Lines: true, Choices: d.noted(notes.OutOfScope, "\n"),
	}, (*draft).writeScope)
	return questions
}

func (d *draft) protectChoices() []string {
	found := d.noted(notes.Protect, " ")
	for _, name := range []string{".github", "migrations", "api", "go.mod", "package.json", "pyproject.toml", "Cargo.toml"} {
		if exists(d.config.Resolve(name)) {
			found = append(found, name)
		}
	}
	return found[:min(len(found), mostChoices)]
}
