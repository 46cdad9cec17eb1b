package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/spec"
)

// topics are what a change does that raises follow-up questions.
type topics struct {
	mentions
	// names are confirmed by the person, or else proposed by the agent or the text.
	names       []string
	isConfirmed bool
}

func (d *draft) findTopics() topics {
	docs := slices.DeleteFunc(slices.Clone(d.feature.Docs), func(doc *spec.Document) bool { return doc.Part == spec.CompanionPart })
	if !d.isAnswered(notesID) {
		docs = append(docs, d.notes.Doc)
	}
	t := topics{mentions: d.bank.mentionsIn(docs)}
	switch {
	case d.confirmed != nil:
		t.names, t.isConfirmed = d.confirmed, true
	case d.advice().Topics != nil:
		t.names = d.advice().Topics
	default:
		for _, name := range d.bank.topicNames() {
			// Whoever migrates data stores it.
			if t.shows(name) || name == "database" && t.shows("migration") {
				t.names = append(t.names, name)
			}
		}
	}
	return t
}

func (t topics) because(name, says string) string {
	if at, ok := t.first[name]; ok {
		return cite(at)
	}
	return "the change " + says
}

func (d *draft) topicsQuestion() question {
	q := Question{
		ID: topicsID, Lens: otherLens, Optional: true, Text: "Which topics does the change have? The known ones are " + strings.Join(d.bank.topicNames(), ", ") + ".",
		Because: "each raises its own questions", Choices: []string{"none"},
	}
	if len(d.topics.names) > 0 {
		q.Choices = []string{strings.Join(d.topics.names, ", "), "none"}
	}
	for _, name := range d.bank.topicNames() {
		text, isProposed := name+": "+d.bank.says(name), slices.Contains(d.topics.names, name)
		if at, ok := d.topics.first[name]; ok && isProposed {
			text += fmt.Sprintf(" (%q)", strings.Trim(sentence.OneLine(at.Source()), "` "))
		}
		row := Row{Options: []string{"yes: " + text, "no: " + text}}
		if !isProposed {
			row.Picked = 1
		}
		q.Rows = append(q.Rows, row)
	}
	return question{Question: q, write: (*draft).writeTopics, takesNone: true}
}

// writeTopics takes a list of names, or the rows of the screen. An empty answer confirms nothing.
func (d *draft) writeTopics(text string) error {
	if text == "" {
		return nil
	}
	names := []string{}
	for _, line := range lines(strings.ToLower(text)) {
		if choice, rest, isRow := strings.Cut(line, ": "); isRow && choice == "no" || saysNone(line) {
			continue
		} else if isRow && choice == "yes" {
			line, _, _ = strings.Cut(rest, ":")
		}
		for name := range strings.SplitSeq(line, ",") {
			found, err := d.bank.topicsNamed(name)
			if err != nil {
				return err
			}
			names = append(names, found...)
		}
	}
	d.confirmed = names
	return nil
}

// topicsNamed takes one name, which a team may have given a space, or several with spaces between them.
func (b *bank) topicsNamed(text string) ([]string, error) {
	known := b.topicNames()
	find := func(name string) int {
		return slices.IndexFunc(known, func(topic string) bool { return strings.EqualFold(topic, strings.Trim(name, " .")) })
	}
	if i := find(text); i >= 0 {
		return known[i : i+1], nil
	}
	var names []string
	for word := range strings.FieldsSeq(text) {
		i := find(word)
		if i < 0 {
			return nil, objection(fmt.Sprintf("%q is no topic; %s", word, suggest.Choice(word, known)))
		}
		names = append(names, known[i])
	}
	return names, nil
}
