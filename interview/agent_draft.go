package interview

import (
	"errors"
	"slices"
	"strings"

	"example.com/specvise/internal/text/notes"
	"example.com/specvise/internal/text/sentence"
)

// draftedRow is a row as an agent sends it, with the numbers of the pieces of the notes that it was made from.
type draftedRow struct {
	notes.Row
	From []int `json:"from"`
}

// agentDraft is an agent's sorting and rewording of the notes.
type agentDraft []sourcedRow

type sourcedRow struct {
	notes.Row
	Sources []string `json:"sources,omitempty"`
}

// draftFrom leaves out a heading that would let the agent answer a lens, unless the notes have it.
func draftFrom(drafted []draftedRow, n *notes.Notes) agentDraft {
	var draft agentDraft
	pieces := n.Rows()
	for _, r := range drafted {
		row := sourcedRow{Row: notes.Row{Kind: r.Kind, Text: sentence.Inert(r.Text)}}
		for _, number := range r.From {
			if number >= 1 && number <= len(pieces) {
				row.Sources = append(row.Sources, pieces[number-1].Text)
			}
		}
		if lens, _ := lensOfHeading(row.Text); row.Kind == notes.Heading && lens != "" && !hasWords(n.Doc.Text, row.Text) {
			continue
		}
		if row.Text != "" || row.Kind == notes.Drop {
			draft = append(draft, row)
		}
	}
	return draft
}

// rows lists what the agent wrote, and then, in the person's words, each piece that this does not carry.
func (a agentDraft) rows(n *notes.Notes) []notes.Row {
	var rows []notes.Row
	var all strings.Builder
	for _, row := range a {
		if row.Kind != notes.Note && row.Kind != notes.Drop {
			rows = append(rows, row.Row)
			all.WriteString(row.Text + "\n")
		}
	}
	for _, p := range n.Pieces {
		if p.Kind == notes.Title && !slices.ContainsFunc(rows, func(row notes.Row) bool { return row.Kind == notes.Title }) {
			rows = slices.Insert(rows, 0, p.Row)
			continue
		}
		if p.IsLabel || hasWords(all.String(), p.Text) || a.carries(p, rows, all.String()) {
			continue
		}
		kind := notes.Note
		isChatter := slices.ContainsFunc(a, func(row sourcedRow) bool { return row.Kind == notes.Drop && slices.Contains(row.Sources, p.Text) })
		if isChatter && hasFacts(all.String(), p.Text) {
			kind = notes.Drop
		}
		rows = append(rows, notes.Row{Kind: kind, Text: p.Text})
	}
	return rows
}

// carries reports whether the person kept a row that the agent made from a piece, and the written
// text has each of the piece's numbers, paths and identifiers. A piece goes too with a row that they dropped.
func (a agentDraft) carries(p notes.Piece, kept []notes.Row, written string) bool {
	for _, row := range a {
		if row.Kind == notes.Note || row.Kind == notes.Drop || !slices.Contains(row.Sources, p.Text) {
			continue
		}
		i := slices.IndexFunc(kept, func(k notes.Row) bool { return k.Text == row.Text })
		if i >= 0 && (kept[i].Kind == notes.Drop && len(row.Sources) == 1 || kept[i].Kind != notes.Note && kept[i].Kind != notes.Drop && hasFacts(written, p.Text)) {
			return true
		}
	}
	return false
}

// hasFacts reports whether a text has each number, path and identifier of a piece.
func hasFacts(text, piece string) bool {
	return !slices.ContainsFunc(notes.Facts(piece), func(fact string) bool { return !strings.Contains(text, fact) })
}

func (a agentDraft) has(text string) bool {
	return slices.ContainsFunc(a, func(row sourcedRow) bool { return row.Text == text })
}

// takeDraft writes an agent's draft of the notes without a screen of its own: the person sees the whole spec before it is saved.
// If the draft cannot be written as it is, the notes stay a question.
func (s *Session) takeDraft() error {
	d := s.draft
	if len(d.advice().Draft) == 0 || len(d.open) == 0 || d.open[0].ID != notesID {
		return nil
	}
	err := s.Answer(notesID, d.open[0].Choices[0])
	if _, isRefused := errors.AsType[*Refusal](err); isRefused {
		return nil
	}
	return err
}

func (s *Session) isDraft(a answer) bool {
	return a.ID == notesID && len(s.advice().Draft) > 0
}

// Dropped returns the lines of the notes that the unsaved answers leave out of the spec.
func (s *Session) Dropped() []string {
	rows, _ := parseRows(s.progress.earlier(notesID)) // it was taken, so it parses
	var dropped []string
	for _, row := range rows {
		if row.Kind == notes.Drop {
			dropped = append(dropped, row.Text)
		}
	}
	return dropped
}
