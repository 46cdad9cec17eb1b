package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// readPassages gives a criterion to all the text that no requirement, constraint or task holds, and that is not known
// to be context. In prose that is a section at a time. Beside marked requirements, an edge case or a block that says
// "must" stands alone, and the rest of a section goes together.
func (r *reader) readPassages() {
	isProse := r.doc.Dialect != Native && len(r.doc.Tasks) == 0 && !slices.ContainsFunc(r.doc.Requirements, isMarked)
	for from := 0; from < len(r.blocks); {
		heading, to := markdown.None, from
		if r.is(from, markdown.Heading) {
			heading, to = from, from+1
		}
		var loose []int
		for ; to < len(r.blocks) && !r.is(to, markdown.Heading); to = r.blocks[to].Next {
			switch {
			case !r.isLoose(to, isProse):
			case !isProse && r.standsAlone(to):
				r.addPassage(to, r.blocks[to].Next, r.text(to))
			case isProse || r.maySpecify(to):
				loose = append(loose, to)
			}
		}
		switch {
		case len(loose) == 0:
		case isProse:
			r.addPassage(from, to, r.nameOf(heading))
		default:
			r.addPassage(loose[0], r.blocks[loose[len(loose)-1]].Next, r.nameOf(heading))
		}
		from = to
	}
	// The opening is all that the author wrote, so it says more than why.
	isOwn := func(req *Requirement) bool { return !req.IsAnswer() }
	if intent := r.doc.Intent; isProse && len(r.doc.Passages) == 0 && !slices.ContainsFunc(r.doc.Requirements, isOwn) && !intent.IsZero() {
		to := len(r.blocks)
		for r.own(to-1).Start >= intent.End {
			to--
		}
		r.addPassage(0, to, r.doc.Title)
	}
	if isProse {
		r.markSentences()
	}
}

// markSentences finds the requirements that are only sentences of a document which is mostly passages. One wide heading, such
// as "Deliverables", makes a requirement of every line below it, and each would count as a piece of work.
func (r *reader) markSentences() {
	var sentences []*Requirement
	for i, b := range r.blocks {
		req := r.requirements[r.notes[i].owner]
		if req != nil && !req.InPassage && !req.IsAnswer() && b.Parent == markdown.None && b.Section != markdown.None && r.ownTopic(b.Section) == noTopic {
			sentences = append(sentences, req)
		}
	}
	length := func(of []*Requirement) (bytes int) {
		for _, req := range of {
			bytes += req.Whole.End - req.Whole.Start
		}
		return bytes
	}
	if length(r.doc.Passages) > length(sentences) {
		for _, req := range sentences {
			req.IsSentence = true
		}
	}
}

// isMarked reports whether the author gave a requirement an id or a heading. What the interview added says nothing of that.
func isMarked(req *Requirement) bool {
	return !req.IsAnswer() && (req.Title != "" || req.ID != scan.Slug(req.Text))
}

// isLoose reports whether nothing holds a block, and it is not context.
func (r *reader) isLoose(i int, isProse bool) bool {
	n, text := &r.notes[i], r.text(i)
	if n.owner != nil || n.recap || r.isStray(i) || n.topic == backgroundTopic || n.topic == outOfScopeTopic || strings.TrimSpace(text) == "" {
		return false
	}
	if _, isWaved := notApplicable(text); isWaved || i < r.title && r.title < 3 { // the second is a note above the title
		return false
	}
	// In prose, the lists, tables and examples of an overview are often the only place that says those things.
	if r.doc.Intent.Contains(r.own(i)) {
		return isProse && r.blocks[i].Kind != markdown.Paragraph
	}
	leadsIn := strings.HasSuffix(strings.TrimRight(text, "*"), ":") || r.blocks[i].Header
	return !leadsIn || i+1 == len(r.blocks) || r.notes[i+1].owner == nil
}

// isStray reports whether a block is a Check: or the like, with no passage before it in its section to belong to.
func (r *reader) isStray(i int) bool {
	return r.isBullet(i) && (i == 0 || r.notes[i-1].owner != nil || r.is(i-1, markdown.Heading) || r.doc.Dialect == Native)
}

// standsAlone reports whether a block is an edge case, or says "must".
func (r *reader) standsAlone(i int) bool {
	b := r.blocks[i]
	if b.Kind == markdown.Code || b.Kind == markdown.Row || b.Quoted || strings.HasSuffix(r.text(i), ":") && b.Next == i+1 {
		return false
	}
	isEdgeCase := b.Kind == markdown.Item && b.Section != markdown.None && strings.Contains(r.notes[b.Section].words, "edge case")
	return isEdgeCase || r.notes[i].box == nil && r.saysMust(i)
}

// maySpecify is false of what frames a spec that has marked requirements, such as the lines under its title, and of the text
// around a plan's tasks, which says how and not what.
func (r *reader) maySpecify(i int) bool {
	section := r.blocks[i].Section
	if section == markdown.None || section == r.title || r.notes[i].topic == intentTopic || r.notes[i].topic == dependenciesTopic {
		return false
	}
	return len(r.doc.Tasks) == 0 || !r.plan && !r.seen.taskHeading && !r.blocks[section].Tag && !r.isTaskList(r.notes[i].topic)
}

func (r *reader) nameOf(heading int) string {
	if heading == markdown.None {
		return "opening"
	}
	return r.notes[heading].heading
}

// addPassage makes one of the blocks from one index up to another. Its id comes from a name.
func (r *reader) addPassage(from, to int, name string) {
	if !r.readsAnew() {
		return
	}
	whole := r.whole(from)
	p := &Requirement{Kind: Passage, Section: r.heading(from), Statement: Statement{ID: "passage/" + scan.Slug(name), Place: r.own(from)}}
	text := r.own(from)
	if r.is(from, markdown.Heading) {
		p.Title, p.Section, whole.End = name, name, text.End
		text.Start = r.blocks[min(from+1, to-1)].Text.Start
	}
	for i := from; i < to; i++ {
		n := &r.notes[i]
		if n.passage == nil {
			n.passage = p
		}
		if req := r.requirements[n.owner]; req != nil {
			req.InPassage = true
		}
		if !r.is(i, markdown.Heading) {
			whole.End = max(whole.End, r.blocks[i].Whole.End)
		}
	}
	p.Whole = whole.trimmed()
	text.End = max(text.Start, p.Whole.End)
	p.Text = scan.Line(text.Visible())
	r.doc.Passages = append(r.doc.Passages, p)
}
