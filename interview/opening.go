package interview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

// The ids of the questions that are about no lens.
const (
	intentID       = "intent"
	requirementsID = "requirements"
	tradeOffID     = "trade-off"
	protectID      = "protect"
	scopeID        = "out-of-scope"
	tasksID        = "tasks"
	exampleFamily  = "example"
	wordingFamily  = "wording"
	adviceFamily   = "agent"
	otherLens      = "other"
)

// openingQuestions asks for what any spec lacks, and for the rest only where the interview began the spec.
func (d *draft) openingQuestions() []question {
	var questions []question
	add := func(wanted bool, q Question, write func(*draft, string) error) {
		if q.Lens = otherLens; wanted {
			questions = append(questions, question{q, write})
		}
	}
	f, isNew := d.feature, d.progress.IsNew
	intents, requirements, excluded := d.fromNotes()
	add(f.Dialect == spec.Native && strings.TrimSpace(f.Intent.Visible()) == "", Question{
		ID: intentID, Text: fmt.Sprintf("What is %q for? Say who needs it, and why.", f.Title),
		Because: "the intent settles the choices that the requirements leave open", Choices: intents,
	}, (*draft).writeIntent)
	add(len(f.Tasks) == 0 && !slices.ContainsFunc(f.Requirements, func(r *spec.Requirement) bool { return r.Lens == "" }), Question{
		ID: requirementsID, Text: `What must it do? One requirement a line, such as "When a link has expired, the server shall answer 410".`,
		Because: "each becomes a task", Choices: requirements, Lines: true,
	}, (*draft).writeRequirements)
	for _, req := range f.Requirements {
		id := exampleFamily + "." + req.ID
		add(isNew && req.Lens == "" && len(req.Criteria)+len(req.Checks) == 0 && !d.isAnswered(id), Question{
			ID: id, Text: "What would prove " + req.ID + "? Give an example, a line \"Check: COMMAND\", or both.",
			Because: req.ID + ": " + req.Text, Choices: append(d.notedExamples(req), d.exampleChoices()...), Optional: true, Lines: true,
		}, func(d *draft, text string) error { return d.writeExamples(req.ID, text) })
	}
	add(isNew && !d.isAnswered(tradeOffID), Question{
		ID: tradeOffID, Text: "How long will this live, and what may be skipped because of that?",
		Because: `"keep it simple" settles nothing, but a consequence does`, Optional: true,
		Choices: append(d.notedTradeOff(),
			"This is an experiment that we may delete within a month, so add no migration and no config",
			"This is a tool for our own team, so skip translations and support only Linux and macOS",
			"This will live for years, so every public name gets a doc comment and a test",
		),
	}, func(d *draft, text string) error { return d.writeConstraint(text, nil) })
	add(isNew && !d.isAnswered(protectID), Question{
		ID: protectID, Text: "Which files must no task touch? Give paths or globs, such as api/** or go.mod.",
		Because: "a change to one of them fails its task", Optional: true, Choices: d.protectChoices(),
	}, (*draft).writeProtection)
	add(isNew && !d.isAnswered(scopeID), Question{
		ID: scopeID, Text: "What might an eager agent add that you do not want? One thing a line.",
		Because: "every brief lists what is out of scope", Optional: true, Lines: true, Choices: excluded,
	}, (*draft).writeScope)
	return questions
}

func (d *draft) exampleChoices() []string {
	if len(d.config.Keep) == 0 {
		return nil
	}
	return []string{"Check: " + d.config.Keep[0]}
}

func (d *draft) protectChoices() []string {
	var found []string
	for _, name := range []string{".github", "migrations", "api", "go.mod", "package.json", "pyproject.toml", "Cargo.toml"} {
		if exists(d.config.Resolve(name)) {
			found = append(found, name)
		}
	}
	return found[:min(len(found), mostChoices)]
}

func (d *draft) writeIntent(text string) error {
	if err := cmp.Or(substantial(text), d.apply(d.feature.Spec.AddIntent(asSentence(strings.TrimLeft(text, "#>-*+`~ "))))); err != nil {
		return err
	}
	if d.feature.Intent.IsZero() {
		return objection("it would not be read as the intent; start with a word")
	}
	return nil
}

// lines splits an answer into items, without their bullets.
func lines(text string) []string {
	var items []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if marker, rest, _ := strings.Cut(line, " "); marker != "" && strings.Trim(marker, "-*+") == "" || strings.HasSuffix(marker, ".") && strings.Trim(marker, "0123456789.") == "" {
			line = rest
		}
		if line != "" {
			items = append(items, line)
		}
	}
	return items
}

func (d *draft) writeRequirements(text string) error {
	items := lines(text)
	if len(items) == 0 {
		return objection("the answer is empty")
	}
	for _, item := range items {
		if err := substantial(item); err != nil {
			return err
		}
		item = asSentence(obliging(item))
		title := sentence.Shorten(sentence.Imperative(item), 60)
		if err := d.addRequirement(spec.Draft{Title: title, Text: item, When: "the feature is used", Then: sentence.LowerFirst(item)}); err != nil {
			return err
		}
	}
	return nil
}

// writeExamples adds criteria under a requirement. A check belongs to the example above it, or else to the requirement.
func (d *draft) writeExamples(id, text string) error {
	items := lines(text)
	for len(items) > 0 {
		example := ""
		if _, isCheck := asCheck(items[0]); !isCheck {
			if err := substantial(items[0]); err != nil {
				return err
			}
			example, items = asSentence(items[0]), items[1:]
		}
		check := ""
		if len(items) > 0 {
			if command, isCheck := asCheck(items[0]); isCheck {
				check, items = command, items[1:]
			}
		}
		_, req := d.feature.Statement(id)
		if err := d.apply(req.AddCriterion(example, check)); err != nil {
			return err
		}
	}
	return nil
}

func asCheck(line string) (command string, ok bool) {
	if label, rest, _ := strings.Cut(line, ":"); strings.EqualFold(label, "check") {
		line, ok = strings.TrimSpace(rest), true
	}
	if strings.HasPrefix(line, "`") && strings.HasSuffix(line, "`") && strings.Count(line, "`") == 2 {
		return strings.Trim(line, "`"), true
	}
	return line, ok
}

func (d *draft) writeConstraint(text string, protect []string) error {
	if err := substantial(text); err != nil {
		return err
	}
	text = asSentence(text)
	if slices.ContainsFunc(d.feature.Constraints, func(c *spec.Statement) bool { return c.Text == text }) {
		return nil
	}
	return d.apply(d.feature.Spec.AddConstraint(text, protect))
}

// writeProtection takes a list of paths, or a sentence whose paths are in backticks or have a slash.
func (d *draft) writeProtection(text string) error {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;\n\t", r) })
	var globs, quoted []string
	for _, word := range words {
		glob := strings.Trim(strings.TrimRight(word, "."), "`")
		if strings.ContainsAny(glob, "/*.") || strings.HasPrefix(word, "`") || len(words) == 1 || len(words) < 5 && exists(d.config.Resolve(glob)) {
			globs, quoted = append(globs, glob), append(quoted, spec.Backtick(glob))
		}
	}
	if len(globs) == len(words) {
		text = "No task changes " + strings.Join(quoted, " or ")
	}
	return d.writeConstraint(text, globs)
}

func (d *draft) writeScope(text string) error {
	for _, item := range lines(text) {
		if sentence.IsEvasive(item) {
			return substantial(item)
		}
		if item = asSentence(item); !strings.Contains(d.feature.Spec.Text, "- "+item) {
			if err := d.apply(d.feature.Spec.AddOutOfScope(item)); err != nil {
				return err
			}
		}
	}
	return nil
}
