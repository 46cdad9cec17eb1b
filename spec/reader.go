package spec

import (
	"strings"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
)

// reader holds what is known about each block while one document is read.
type reader struct {
	doc    *Document
	page   *markdown.Page
	blocks []markdown.Block
	notes  []note
	title  int // the block that is the document's title, or markdown.None
	seen   signs

	requirements map[*Bullets]*Requirement // by the owner that their blocks have
}

// note is what has been learnt about one block.
type note struct {
	topic   topic // of the nearest heading or label that has one
	named   topic // by a heading itself
	words   string
	heading string
	start   int // of its text, after any box or id
	box     *scan.Box
	fields  []scan.Field
	role    Role
	defines bool     // it opens a statement or a task
	owner   *Bullets // where a Check: in it belongs
	task    *Task
}

func newReader(doc *Document, page *markdown.Page) *reader {
	r := &reader{doc: doc, page: page, blocks: page.Blocks, notes: make([]note, len(page.Blocks)), title: markdown.None}
	r.requirements = map[*Bullets]*Requirement{}
	for _, c := range page.Comments {
		doc.Comments = append(doc.Comments, r.place(c))
	}
	for i, b := range r.blocks {
		n := &r.notes[i]
		n.start = b.Text.Start
		if b.Kind == markdown.Code {
			continue
		}
		if b.Kind == markdown.Item && !b.Quoted {
			if box, ok := scan.BoxAt(r.text(i)); ok {
				n.box, n.start = &box, n.start+box.Rest
				doc.boxes = append(doc.boxes, r.boxPlace(i))
			}
		}
		if b.Kind == markdown.Heading {
			n.heading = clipped(scan.Title(r.text(i)))
			n.words = scan.Words(n.heading)
			n.named = topicOf(n.words)
			if b.Level == 1 && r.title == markdown.None {
				r.title, doc.Title = i, n.heading
			}
		} else if b.Kind != markdown.Row {
			n.fields = scan.Fields(r.text(i))
			for f := range n.fields {
				n.fields[f].Start += n.start
				n.fields[f].Value += n.start
				n.fields[f].End += n.start
			}
		}
	}
	r.assignTopics()
	return r
}

// clipped bounds a heading, which every id and passage under it repeats.
func clipped(heading string) string {
	const longest = 500
	return strings.ToValidUTF8(heading[:min(len(heading), longest)], "")
}

func (r *reader) place(span markdown.Range) Place { return Place{r.doc, span.Start, span.End} }

// own is a block's own words.
func (r *reader) own(i int) Place { return Place{r.doc, r.notes[i].start, r.blocks[i].Text.End} }

func (r *reader) text(i int) string { return r.doc.view[r.notes[i].start:r.blocks[i].Text.End] }

func (r *reader) whole(i int) Place { return r.place(r.blocks[i].Whole) }

// body is everything under a heading.
func (r *reader) body(i int) Place {
	b := r.blocks[i]
	if b.Next == i+1 {
		return Place{}
	}
	return Place{r.doc, r.blocks[i+1].Whole.Start, b.Whole.End}
}

func (r *reader) value(f scan.Field) Place { return Place{r.doc, f.Value, f.End} }

func (r *reader) boxPlace(i int) Place {
	start := r.blocks[i].Text.Start + 1
	return Place{r.doc, start, start + len(r.notes[i].box.Mark)}
}

// heading is the title of the section that a block stands in.
func (r *reader) heading(i int) string {
	if s := r.blocks[i].Section; s != markdown.None {
		return r.notes[s].heading
	}
	return ""
}

func (r *reader) is(i int, kind markdown.Kind) bool {
	return r.blocks[i].Kind == kind && !r.blocks[i].Quoted
}

func (r *reader) isTopItem(i int) bool {
	return r.is(i, markdown.Item) && r.blocks[i].Parent == markdown.None
}

// claim gives a block and all that it holds to one owner. Inner owners are claimed later, and win.
func (r *reader) claim(i int, role Role, owner *Bullets, task *Task) {
	r.notes[i].defines = true
	for j := i; j < r.blocks[i].Next; j++ {
		n := &r.notes[j]
		n.role, n.owner, n.task = role, owner, task
	}
}

// statement reads block i as one statement. Without an id it is named after its first words.
func (r *reader) statement(i int, id string) Statement {
	s := Statement{ID: id, Place: r.own(i), Whole: r.whole(i), Text: scan.Title(r.text(i))}
	if id == "" {
		s.ID = scan.Slug(s.Text)
	}
	return s
}

func (r *reader) unread(kind UnreadKind, at Place, reason string) {
	r.doc.Unread = append(r.doc.Unread, Unread{kind, at, reason})
}
