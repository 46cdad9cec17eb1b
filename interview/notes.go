package interview

import (
	"slices"
	"strings"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

func plainLine(p spec.Place) string {
	return sentence.Plain(strings.Join(strings.Fields(p.Visible()), " "))
}

// fromNotes picks suggestions out of the user's notes or PRD.
func (d *draft) fromNotes() (intents, requirements, excluded []string) {
	var stated, listed, unwanted []string
	intent := plainLine(d.notes.Intent)
	for _, req := range d.notes.Requirements {
		stated = append(stated, sentence.Plain(req.Text))
	}
	for _, p := range d.notes.Passages {
		switch text := plainLine(p.Place); {
		case p.Form == spec.ParagraphForm && intent == "" && !strings.HasSuffix(text, ":"):
			intent = text
		case p.Form != spec.ItemForm || p.Parent >= 0:
		case p.Role == spec.OutOfScopeRole:
			unwanted = append(unwanted, text)
		case p.Role == spec.Prose || p.Role == spec.RequirementRole || p.Role == spec.IntentRole:
			listed = append(listed, text)
		}
	}
	if len(listed) > len(stated) {
		stated = listed
	}
	offer := func(text string) []string {
		return slices.DeleteFunc([]string{text}, func(s string) bool { return s == "" })
	}
	return offer(intent), offer(strings.Join(stated, "\n")), offer(strings.Join(unwanted, "\n"))
}

// notedExamples offers the bullets that the notes have under a requirement that was taken from them.
func (d *draft) notedExamples(req *spec.Requirement) []string {
	for i, p := range d.notes.Passages {
		if p.Form != spec.ItemForm || p.Next <= i+1 || asSentence(obliging(plainLine(p.Place))) != req.Text {
			continue
		}
		var under []string
		for _, example := range d.notes.Passages[i+1 : p.Next] {
			under = append(under, strings.Join(strings.Fields(example.Place.Visible()), " "))
		}
		return []string{strings.Join(under, "\n")}
	}
	return nil
}

// notedTradeOff offers what the notes list as constraints.
func (d *draft) notedTradeOff() []string {
	var said []string
	for _, c := range d.notes.Constraints {
		said = append(said, asSentence(sentence.Plain(c.Text)))
	}
	if len(said) == 0 {
		return nil
	}
	return []string{strings.Join(said, " ")}
}
