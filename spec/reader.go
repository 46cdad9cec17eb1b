package spec

import (
	"path/filepath"
	"strings"
	"sync"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// reader holds what is known about each block while one document is read.
type reader struct {
	setting
	doc    *Document
	page   *markdown.Page
	blocks []markdown.Block
	notes  []note
	title  int // the block that is the document's title, or markdown.None
	seen   signs

	name, folder string // in lower case, and absolute with slashes
	plan         bool   // the document sets out work, and is no spec

	defined      map[string]bool           // the keys of the ids that statements have
	requirements map[*Bullets]*Requirement // by the owner that their blocks have
}

// note is what has been learnt about one block.
type note struct {
	words   string
	heading string
	start   int // of its text, after any box or id
	box     *scan.Box
	status  *taskStatus // in its box
	fields  []scan.Field
	owner   *Bullets // where a Check: in it belongs
	task    *Task
	passage *Requirement
	role    Role
	topic   topic // of the nearest heading or label that has one
	named   topic // by a heading itself
	recap   bool  // it repeats a statement or task that stands elsewhere
	defines bool  // it opens a statement or a task
}

func newReader(doc *Document, page *markdown.Page, in setting) *reader {
	r := &reader{setting: in, doc: doc, page: page, blocks: page.Blocks, notes: newNotes(len(page.Blocks)), title: markdown.None}
	r.name, r.folder = strings.ToLower(filepath.Base(doc.Path)), filepath.ToSlash(filepath.Dir(absolute(doc.Path)))
	r.alone = in.alone && doc.Dialect != Native
	r.requirements = map[*Bullets]*Requirement{}
	for _, c := range page.Comments {
		doc.Comments = append(doc.Comments, r.place(c))
	}
	for i := range r.blocks {
		b, n := &r.blocks[i], &r.notes[i]
		n.start = b.Text.Start
		if b.Kind == markdown.Code {
			continue
		}
		if b.Kind == markdown.Item && !b.Quoted && b.Text.Start >= page.FrontMatter.End {
			if box, ok := scan.BoxAt(r.text(i)); ok {
				n.status = boxStatus(r.own(i).Slice(box.Start, box.Start+len(box.Mark)))
				n.box, n.start = new(box), n.start+box.Rest
				doc.statuses = append(doc.statuses, n.status)
			}
		}
		n.start = withoutAnchor(r.own(i)).Start
		if b.Kind == markdown.Heading {
			const longest = 500 // every id and block under a heading repeats it
			title := scan.Title(r.text(i))
			n.heading = strings.ToValidUTF8(title[:min(len(title), longest)], "")
			n.words = scan.Words(n.heading)
			n.named = r.headingTopic(r.text(i), n.words)
			if b.Level == 1 && r.title == markdown.None {
				r.title, doc.Title = i, n.heading
			}
		} else if b.Kind != markdown.Row {
			n.fields = scan.Fields(doc.view[:b.Text.End], n.start)
		}
	}
	r.assignTopics()
	r.plan = doc.Part == SpecPart && r.isPlan()
	return r
}

// spareNotes hands the notes of one document on to the next. They are the most that a reader allocates.
var spareNotes sync.Pool

func newNotes(n int) []note {
	if spare, ok := spareNotes.Get().(*[]note); ok && cap(*spare) >= n {
		return (*spare)[:n]
	}
	return make([]note, n)
}

// close ends the use of the reader.
func (r *reader) close() {
	clear(r.notes)
	spareNotes.Put(new(r.notes))
}

func (r *reader) place(span markdown.Range) Place { return Place{r.doc, span.Start, span.End} }

// own is a block's own words.
func (r *reader) own(i int) Place { return Place{r.doc, r.notes[i].start, r.blocks[i].Text.End} }

func (r *reader) text(i int) string { return r.doc.view[r.notes[i].start:r.blocks[i].Text.End] }

// narrow makes a part of a block its own words.
func (r *reader) narrow(i int, to Place) {
	n := &r.notes[i]
	n.start, r.blocks[i].Text.End = to.Start, to.End
	for f := range n.fields {
		n.fields[f].Value, n.fields[f].End = min(n.fields[f].Value, to.End), min(n.fields[f].End, to.End)
	}
}

func (r *reader) whole(i int) Place { return r.place(r.blocks[i].Whole) }

// body is everything under a heading.
func (r *reader) body(i int) Place {
	b := r.blocks[i]
	if b.Next == i+1 {
		return Place{}
	}
	if b.Tag {
		return Place{r.doc, r.blocks[i+1].Text.Start, r.blocks[b.Next-1].Text.End}
	}
	return Place{r.doc, r.blocks[i+1].Whole.Start, b.Whole.End}
}

func (r *reader) value(f scan.Field) Place { return Place{r.doc, f.Value, f.End} }

func (r *reader) isTicked(i int) bool { return r.notes[i].status != nil && r.notes[i].status.ticked }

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

// isWithin reports whether a block stands under a heading that is wanted, the title aside.
func (r *reader) isWithin(i int, wanted func(heading int) bool) bool {
	s := r.blocks[i].Section
	return s != markdown.None && s != r.title && (wanted(s) || r.isWithin(s, wanted))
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
	s := Statement{ID: id, Place: r.own(i), Whole: r.whole(i), Text: scan.Title(r.text(i)), Done: r.isTicked(i)}
	if id == "" {
		s.ID = scan.Slug(s.Text)
	}
	return s
}

// readsAnew is asked where this release reads more than the first two did, and reports whether it is to.
func (r *reader) readsAnew() bool {
	r.doc.isReadAnew = !r.isFirstReading
	return r.doc.isReadAnew
}

func (r *reader) unread(kind UnreadKind, at Place, reason string, loss Loss) {
	r.doc.Unread = append(r.doc.Unread, Unread{kind, at, reason, loss})
}
