package spec

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// kindOfID knows the prefixes that mean a requirement wherever they stand.
func kindOfID(id scan.ID) RequirementKind {
	switch id.Prefix {
	case "FR", "NFR", "R", "REQ", "TR", "BR", "SR", "RF", "RNF", "US":
		return labelled
	case "SC", "AC", "AT":
		return Outcome
	}
	return ""
}

func isConstraintID(id scan.ID) bool {
	return id.Prefix == "C" || id.Prefix == "CON" || id.Prefix == "CST"
}

// ranked promotes spec-kit's own prefixes, unless headings already define the requirements.
func (r *reader) ranked(id scan.ID, kind RequirementKind) RequirementKind {
	if (id.Prefix == "FR" || id.Prefix == "NFR") && !r.seen.namedRequirement && !r.seen.numberedRequirement {
		r.seen.functionalID = r.seen.functionalID || id.Prefix == "FR"
		if r.seen.functionalID {
			return Required
		}
	}
	return kind
}

// definition is a block, or a labelled part of a paragraph, that starts with an id.
type definition struct {
	block  int
	start  int // of the id, with its emphasis
	id     scan.ID
	text   Place
	part   bool
	marked bool // the id is set apart from the text
}

// readIdentifiedStatements reads bullets, paragraphs and table rows that start with an id.
func (r *reader) readIdentifiedStatements() {
	var found []definition
	for i := range r.blocks {
		found = append(found, r.definitionsIn(i)...)
	}
	// An id that is defined where requirements belong is only mentioned anywhere else.
	defined := map[string]bool{}
	r.defined = defined
	byKey := map[string]*Requirement{}
	for _, req := range r.doc.Requirements {
		defined[scan.Key(req.ID)], byKey[scan.Key(req.ID)] = true, req
	}
	for _, d := range found {
		if r.isHome(d.block) {
			defined[scan.Key(d.id.Text)] = true
		}
	}
	firsts := map[string]int{} // the block that defines each id
	for i := range r.blocks {
		if req := r.requirements[r.notes[i].owner]; req != nil && r.notes[i].defines {
			firsts[scan.Key(req.ID)] = i
		}
	}
	for _, d := range found {
		key := scan.Key(d.id.Text)
		first, repeats := firsts[key]
		switch {
		case repeats && r.isRecap(d.block, first):
			r.notes[d.block].recap = d.marked
		case repeats && !d.marked: // "AT-2 passes"
		case r.isHome(d.block) || !defined[key] && r.notes[d.block].topic != outOfScopeTopic:
			if !repeats {
				firsts[key] = d.block
			}
			defined[key] = true
			r.define(d, byKey)
		}
	}
}

// isRecap reports whether a block that repeats an id goes over it again, in a section of another kind.
func (r *reader) isRecap(i, first int) bool {
	return r.doc.Dialect != Native && (r.notes[i].topic != r.notes[first].topic || r.isReport(i) && !r.isReport(first))
}

// isHome reports whether a block stands where statements are defined.
func (r *reader) isHome(i int) bool {
	return r.blocks[i].Kind != markdown.Row && r.holdsStatements(i)
}

func (r *reader) holdsStatements(i int) bool {
	t := r.notes[i].topic
	if t == requirementsTopic || t == criteriaTopic || t == constraintsTopic || t == examplesTopic || t.lens() != "" {
		return true
	}
	// A group of requirements may be called anything, such as "Deliverables" or "History".
	return t != outOfScopeTopic && (t == goalsTopic || r.notes[i].box != nil) && r.isUnder(i, requirementsTopic)
}

// isOwnID knows an id with a prefix that the author made up, such as AUTH-2.
func isOwnID(id scan.ID) bool {
	return id.Prefix != "" && strings.Contains(id.Text, "-") && !isStandard(id.Prefix)
}

func (r *reader) definitionsIn(i int) []definition {
	b, n := r.blocks[i], &r.notes[i]
	if b.Quoted || b.Header || b.Kind == markdown.Code || b.Kind == markdown.Heading || n.defines || n.recap || n.task != nil {
		return nil
	}
	own := r.own(i)
	if b.Kind == markdown.Row {
		own.Start = own.End - len(strings.TrimLeft(own.Visible(), "| \t"))
		own = withoutAnchor(own)
	}
	var found []definition
	if d, ok := r.definitionAt(i, own); ok {
		found = append(found, d)
	}
	for _, start := range r.laterDefinitions(i) {
		if d, ok := r.definitionAt(i, Place{r.doc, start, own.End}); ok && d.marked {
			if last := len(found) - 1; last >= 0 {
				found[last].text.End, found[last].part = max(start-1, found[last].text.Start), true
			}
			d.part = true
			found = append(found, d)
		}
	}
	return found
}

// laterDefinitions lists where a paragraph may define more ids, as it does when no blank line parts
// them: at each label, and at each line that follows a full sentence.
func (r *reader) laterDefinitions(i int) []int {
	if r.blocks[i].Kind != markdown.Paragraph {
		return nil
	}
	own := r.own(i)
	var starts []int
	for _, f := range r.notes[i].fields {
		if f.Start > own.Start {
			starts = append(starts, f.Start)
		}
	}
	if r.isHome(i) {
		at, ended := own.Start, false
		for line := range strings.Lines(own.Visible()) {
			if ended {
				starts = append(starts, at)
			}
			trimmed := strings.TrimRight(line, " *\\\n")
			at, ended = at+len(line), trimmed != "" && strings.ContainsAny(trimmed[len(trimmed)-1:], ".:)`") || strings.HasSuffix(trimmed, "。")
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func (r *reader) definitionAt(i int, at Place) (definition, bool) {
	id, rest, marked, ok := scan.LeadingID(at.Visible())
	if !ok || id.Prefix == "" {
		return definition{}, false
	}
	kind, text := r.blocks[i].Kind, at.Slice(rest, at.End-at.Start)
	known := kindOfID(id) != "" || isConstraintID(id)
	switch {
	case !known && (!marked || !r.holdsStatements(i) || !isOwnID(id) && (kind != markdown.Row || len(id.Prefix) > 2)),
		!marked && (kind != markdown.Item || !r.isHome(i)),
		r.notes[i].topic == backgroundTopic && !r.holdsStatements(i) && id.Prefix != "FR" && id.Prefix != "NFR",
		strings.HasPrefix(text.Visible(), ","), strings.HasPrefix(text.Visible(), "→"):
		return definition{}, false
	}
	if kind == markdown.Row {
		_, cells, _ := strings.Cut(at.Visible(), "|")
		text = widestCell(at.Slice(at.End-at.Start-len(cells), at.End-at.Start))
	}
	return definition{block: i, start: at.Start, id: id, text: text, marked: marked}, true
}

// isStandard knows names that only look like ids, such as UTF-8.
func isStandard(prefix string) bool {
	return slices.Contains([]string{"UTF", "SHA", "RFC", "ISO", "AES", "HTTP", "TLS", "GPT", "WCAG", "CVE", "MD", "ES"}, prefix)
}

// widestCell picks the statement from the rest of a table row: the first cell that reads as a sentence.
func widestCell(row Place) Place {
	const sentence = 25
	best := row.Slice(0, 0)
	for _, cell := range cellsOf(row) {
		if cell.End-cell.Start > best.End-best.Start && best.End-best.Start < sentence {
			best = cell
		}
	}
	return best
}

func (r *reader) define(d definition, byKey map[string]*Requirement) {
	i := d.block
	s := Statement{ID: d.id.Text, Place: d.text, Whole: r.whole(i), Text: scan.Title(d.text.Visible()), Done: r.isTicked(i)}
	if d.part {
		s.Whole = Place{r.doc, d.start, d.text.End}
	} else if r.blocks[i].Kind != markdown.Row {
		r.notes[i].start = d.text.Start
	}
	if isConstraintID(d.id) || r.notes[i].topic == constraintsTopic && kindOfID(d.id) == "" {
		r.addConstraint(i, s)
		return
	}
	if owner := r.ownerOfCriterion(d, byKey); owner != nil {
		r.addCriterion(i, owner, s)
		return
	}
	req := r.addRequirement(i, s, r.ranked(d.id, cmp.Or(kindOfID(d.id), labelled)))
	byKey[scan.Key(req.ID)] = req
	for child := i + 1; child < r.blocks[i].Next; child = r.blocks[child].Next {
		if r.is(child, markdown.Item) && startsWithWord(r.text(child), "given") {
			r.addNumberedCriterion(child, req)
		}
	}
}

// ownerOfCriterion finds R1 for R1.2, or the requirement that an AC-3 is nested in.
func (r *reader) ownerOfCriterion(d definition, byKey map[string]*Requirement) *Requirement {
	if dot := strings.LastIndexByte(d.id.Text, '.'); dot > 0 {
		if req := byKey[scan.Key(d.id.Text[:dot])]; req != nil {
			return req
		}
	}
	if kindOfID(d.id) != Outcome && r.doc.Dialect != Native {
		return nil
	}
	return r.requirements[r.notes[d.block].owner]
}
