// Package notes cuts a person's loose notes into pieces, and proposes where in a spec each belongs.
// The proposal comes from layout and labels, and is only a start for a person or an agent to correct.
// The pieces leave no line out.
package notes

import (
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// Notes is a file of notes.
type Notes struct {
	Doc *spec.Document
	// Title is the top or only heading, or a short first line that stands alone. It may be empty.
	Title  string
	Pieces []Piece
}

// Piece is a bullet, a sentence or a block that stays together.
type Piece struct {
	Row
	// Place is its source, with any list marker or label.
	Place spec.Place
	// IsLabel is set on a heading such as "Non-goals" that only says what kind the pieces under it are.
	IsLabel bool
}

// Read cuts notes into pieces.
func Read(name, text string) (*Notes, error) {
	doc, err := spec.Parse(name, []byte(text))
	if err != nil {
		return nil, err
	}
	n := &Notes{Doc: doc}
	fragments := split(doc)
	if len(fragments) > 0 && isTitle(fragments) {
		n.Title = strings.TrimSuffix(fragments[0].text, ":")
		n.Pieces = []Piece{{Row: Row{Title, n.Title}, Place: fragments[0].place}}
		fragments = fragments[1:]
	}
	n.Pieces = append(n.Pieces, sort(fragments)...)
	return n, nil
}

const longestTitle = 10 // words, where no # marks it

func isTitle(fragments []fragment) bool {
	first := fragments[0]
	if _, isLabel := kindOfLabel(first.text); isLabel {
		return false
	}
	if first.shape == heading {
		isOnlyHeading := !slices.ContainsFunc(fragments[1:], func(f fragment) bool { return f.shape == heading })
		return isOnlyHeading || !strings.HasPrefix(first.place.Source(), "##")
	}
	standsAlone := len(fragments) > 1 && fragments[1].place.Line() > first.place.Line()+1
	return first.shape == prose && standsAlone && len(strings.Fields(first.text)) <= longestTitle && !strings.ContainsAny(first.text[len(first.text)-1:], ".:?!)]")
}

// Rows is the proposed sorting.
func (n *Notes) Rows() []Row {
	var rows []Row
	for _, p := range n.Pieces {
		if !p.IsLabel {
			rows = append(rows, p.Row)
		}
	}
	return rows
}

// Has reports whether a text is one of the pieces.
func (n *Notes) Has(text string) bool {
	return slices.ContainsFunc(n.Pieces, func(p Piece) bool { return p.Text == text })
}

// Quote gives the pieces that are wanted, as they were written, in a block quote. A label comes along with the piece after it.
func (n *Notes) Quote(wanted func(Piece) bool) string {
	var runs []spec.Place
	last := -2
	for i, p := range n.Pieces {
		if !n.isQuoted(i, wanted) {
			continue
		}
		if last == i-1 {
			runs[len(runs)-1].End = p.Place.End
		} else {
			runs = append(runs, p.Place)
		}
		last = i
	}
	var lines []string
	for _, run := range runs {
		for line := range strings.SplitSeq(run.Source(), "\n") {
			lines = append(lines, strings.TrimRight("> "+line, " \t"))
		}
		lines = append(lines, ">")
	}
	return strings.Join(lines[:max(len(lines)-1, 0)], "\n")
}

func (n *Notes) isQuoted(i int, wanted func(Piece) bool) bool {
	if p := n.Pieces[i]; !p.IsLabel {
		return wanted(p)
	}
	return i+1 == len(n.Pieces) || n.isQuoted(i+1, wanted)
}
