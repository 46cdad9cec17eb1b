package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/plan/work"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// These edits are harmless to repeat, as happens after a crash between saving the spec and saving the progress.

func (d *draft) apply(edits ...spec.Edit) error {
	doc := edits[0].Place.Doc
	content, err := doc.Apply(edits...)
	if err == nil {
		d.feature, err = d.feature.With(doc.Path, content)
	}
	return err
}

// holds reports whether the feature has these words already.
func (d *draft) holds(text string) bool {
	return slices.ContainsFunc(d.feature.Docs, func(doc *spec.Document) bool { return hasWords(doc.Text, text) })
}

// addRequirement appends a requirement, makes sure that it reads back as one, and returns its id.
func (d *draft) addRequirement(r spec.Draft) (string, error) {
	find := func() *spec.Requirement {
		for _, req := range slices.Backward(d.feature.Requirements) {
			isHeading := req.Title != "" // and so has its sentence below it
			isSame := sameWords(req.Text, r.Text) || isHeading && hasWords(req.Whole.Source(), r.Text)
			if isSame && (req.Lens == r.Lens || r.IsExample) && (r.Detail == "" || hasWords(req.Whole.Source(), r.Detail)) {
				return req
			}
		}
		return nil
	}
	req := find()
	if req == nil {
		before := len(d.feature.Requirements)
		if err := d.apply(d.feature.Spec.AddRequirement(r)); err != nil {
			return "", err
		}
		req = find()
		if req == nil && len(d.feature.Requirements) == before+1 { // the reader took a label or a tag off it
			req = d.lastRequirement(r.Lens)
		}
	}
	if req == nil {
		return "", objection(fmt.Sprintf("it would not be read as a requirement; `specvise lint %s` may say why", suggest.ShellWord(d.feature.Path)))
	}
	d.added = append(d.added, req.ID)
	return req.ID, nil
}

func (d *draft) lastRequirement(lens spec.Lens) *spec.Requirement {
	for _, req := range slices.Backward(d.feature.Spec.Requirements) {
		if req.Lens == lens {
			return req
		}
	}
	return nil
}

// plainRequirement is a sentence with no situation of its own.
func plainRequirement(lens spec.Lens, text string) spec.Draft {
	text = asSentence(text)
	return spec.Draft{Lens: lens, Title: sentence.Title(text, 60), Text: text, When: "the feature is used", Then: lowerCommon(text)}
}

func (d *draft) addChecks(id string, commands ...string) error {
	for _, command := range commands {
		_, req := d.feature.Statement(id)
		if command == "" || slices.Contains(work.CommandTexts(req.Checks), command) {
			continue
		}
		if err := d.apply(req.AddCriterion("", command)); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) addConstraint(text string, protect []string) error {
	text = asSentence(text)
	if slices.ContainsFunc(d.feature.Constraints, func(c *spec.Statement) bool { return sameWords(c.Text, text) }) {
		return nil
	}
	return d.apply(d.feature.Preamble().AddConstraint(text, protect))
}

// addBullet adds to a list that is only text.
func (d *draft) addBullet(heading, text string) error {
	doc, bullet := d.feature.Preamble(), "- "+asSentence(text)
	if strings.Contains(doc.Text, bullet) {
		return nil
	}
	return d.apply(doc.AddToSection(heading, bullet))
}

// removeLines also takes the blank line before them, unless the list that they were in goes on.
func (d *draft) removeLines(at spec.Place) error {
	text := at.Doc.Text
	at.Start--
	if strings.HasSuffix(text[:at.Start], "\n") && (strings.HasPrefix(text[at.End:], "\n\n") || strings.TrimSpace(text[at.End:]) == "") {
		at.Start--
	}
	return d.apply(spec.Edit{Place: at})
}

func isInDeferral(at spec.Place) bool {
	return !at.IsZero() && strings.HasPrefix(at.Lines().Source(), outcome.DeferLabel)
}

// substantial refuses a few words that say nothing without their question. Lint judges the rest.
func substantial(text string) error {
	const fewWords = 3
	if n := len(strings.Fields(text)); n < 2 && len(text) < 16 || n <= fewWords && outcome.Judge(text, "") == outcome.Missing {
		return objection(fmt.Sprintf("%q says too little to make sense without its question", text))
	}
	return nil
}
