package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/notes"
	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

const (
	scopeHeading = "Out of scope"
	openHeading  = "Open questions"
	notesHeading = "Notes"

	// mostRows bounds what is sorted. The rest of longer notes is kept as it is.
	mostRows = 300
)

// proposedRows is the agent's sorting of the notes if there is one, and else the one that their layout suggests.
func (m *material) proposedRows() []notes.Row {
	rows := m.notes.Rows()
	if len(m.advice().Draft) > 0 {
		rows = m.advice().Draft.rows(m.notes)
	}
	return rows[:min(len(rows), mostRows)]
}

func (d *draft) notesQuestion() question {
	q := Question{
		ID: notesID, Lens: otherLens, Optional: true, Lines: true, Text: "Where does each line of your notes belong?",
		Because: "a criterion or a check belongs to the requirement above it, and a note is kept as you wrote it",
	}
	var proposed []string
	for _, row := range d.proposedRows() {
		options := each.Of(notes.Kinds(), func(kind notes.Kind) string { return notes.Row{Kind: kind, Text: row.Text}.String() })
		q.Rows, proposed = append(q.Rows, Row{options, slices.Index(notes.Kinds(), row.Kind)}), append(proposed, row.String())
	}
	q.Choices = []string{strings.Join(proposed, "\n")}
	return question{Question: q, write: (*draft).writeNotes, takesNone: true, takesVague: true}
}

// writeNotes writes the sorted rows, and then whatever they leave out of the notes.
func (d *draft) writeNotes(text string) error {
	rows, err := parseRows(text)
	if err != nil {
		return err
	}
	if err := d.writeRows(rows); err != nil {
		return err
	}
	inSpec := sentence.Words(d.allText())
	quote := d.notes.Quote(func(p notes.Piece) bool {
		isDropped := slices.ContainsFunc(rows, func(row notes.Row) bool { return row.Kind == notes.Drop && sameWords(row.Text, p.Text) })
		return !isDropped && !strings.Contains(inSpec, sentence.Words(p.Text)) && !d.advice().Draft.carries(p, rows, d.allText())
	})
	for _, row := range rows {
		if row.Kind == notes.Note && !hasWords(quote, row.Text) && !strings.Contains(inSpec, sentence.Words(row.Text)) && !d.advice().Draft.has(row.Text) {
			quote = strings.TrimPrefix(quote+"\n>\n> "+row.Text, "\n>\n")
		}
	}
	if quote == "" {
		return nil
	}
	return d.apply(d.feature.Preamble().AddToSection(notesHeading, quote))
}

func parseRows(text string) ([]notes.Row, error) {
	if saysNone(text) {
		return nil, nil
	}
	var rows []notes.Row
	for _, line := range lines(text) {
		row, err := notes.ParseRow(line)
		switch {
		case err != nil:
			return nil, objection(err.Error())
		case strings.Contains(row.Text, "<!--") && row.Kind != notes.Note && row.Kind != notes.Drop:
			return nil, objection(fmt.Sprintf("%q holds a comment, so it can only be a note", line))
		}
		rows = append(rows, row)
	}
	if len(rows) > mostRows {
		return nil, objection(fmt.Sprintf("there are over %d rows; edit the spec itself for that much", mostRows))
	}
	return rows, nil
}

func (d *draft) allText() string {
	return strings.Join(each.Of(d.feature.Docs, func(doc *spec.Document) string { return doc.Text }), "\n")
}

// openQuestions asks what the spec lists as open, where the interview sorted it there.
func (d *draft) openQuestions() (questions []question) {
	for _, p := range d.feature.Preamble().Blocks {
		if !d.isAnswered(notesID) || p.Heading != openHeading || p.Form != spec.ItemForm || p.Parent >= 0 {
			continue
		}
		if asked := sentence.OneLine(p.Place.Visible()); !strings.Contains(asked, deferredOpening) {
			questions = append(questions, optional(Question{
				ID: openFamily + "." + slug(asked), Text: fmt.Sprintf("Your notes leave this open: %q What is decided?", asked),
				Because: "the answer becomes a constraint, after its question",
			}, func(d *draft, text string) error { return d.closeQuestion(p, text) }))
		}
	}
	return questions
}

const deferredOpening = "(Deferred: "

func deferredNote(text string) string { return deferredOpening + withFullStop(afterLabel(text)) + ")" }

// closeQuestion puts a decision in the place of an open question, and takes the heading away with the last of them.
func (d *draft) closeQuestion(p spec.Block, text string) error {
	asked, at, blocks := sentence.OneLine(p.Place.Visible()), p.Place.Lines(), p.Place.Doc.Blocks
	if outcome.Judge(text, "") == outcome.Deferred {
		at.Start = at.End
		return d.apply(spec.Edit{Place: at, Text: " " + deferredNote(text)})
	}
	i := p.Place.Block()
	if blocks[i-1].Form == spec.HeadingForm && (i+1 == len(blocks) || blocks[i+1].Form == spec.HeadingForm) {
		at.Start = blocks[i-1].Place.Lines().Start
	}
	if err := d.removeLines(at); err != nil {
		return err
	}
	return d.writeDecision(asked, text, true)
}
