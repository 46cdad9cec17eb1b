package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// section remembers where a topic's heading is, so that edits can add to it.
type section struct {
	topic         topic
	words         string
	level         int
	whole         Place
	isRequirement bool
}

// readSections reads the intent, the constraints, the lenses and what is out of scope.
func (r *reader) readSections() {
	for i, b := range r.blocks {
		n := &r.notes[i]
		switch {
		case n.task != nil:
		case r.is(i, markdown.Heading):
			r.readSectionHeading(i)
		case n.owner != nil || b.Parent != markdown.None || b.Quoted:
		case n.topic == outOfScopeTopic && (b.Kind == markdown.Item || b.Kind == markdown.Paragraph):
			r.doc.OutOfScope = append(r.doc.OutOfScope, r.whole(i).trimmed())
		case n.topic.lens() != "" && b.Kind != markdown.Code && strings.Contains(r.text(i), UnchangedLabel):
			r.addConstraint(i, r.statement(i, ""))
		case n.topic == constraintsTopic && r.doc.Part == SpecPart && r.text(i) != "" &&
			(b.Kind == markdown.Item || b.Kind == markdown.Paragraph && !strings.HasSuffix(r.text(i), ":")):
			r.addConstraint(i, r.statement(i, ""))
		}
	}
	for _, lens := range r.doc.Lenses {
		for _, c := range r.doc.Constraints {
			if lens.Body.Contains(c.Place) && strings.Contains(c.Text, UnchangedLabel) {
				lens.Unchanged = append(lens.Unchanged, c)
			}
		}
	}
	r.readIntent()
}

// UnchangedLabel opens an answer to a lens that says what the code does already. It binds like a constraint, and makes no task.
const UnchangedLabel = "Unchanged: "

func (r *reader) addConstraint(i int, s Statement) {
	r.doc.Constraints = append(r.doc.Constraints, &s)
	r.claim(i, ConstraintRole, &s.Bullets, nil)
}

func (r *reader) readSectionHeading(i int) {
	n, t := &r.notes[i], r.ownTopic(i)
	r.doc.sections = append(r.doc.sections, section{t, n.words, r.blocks[i].Level, r.whole(i), n.owner != nil})
	if t.lens() == "" || n.topic != t || r.topicOfSection(i) == t || n.owner != nil && (!n.defines || n.role != RequirementRole) {
		return
	}
	lens := &LensSection{Lens: t.lens(), Place: r.own(i), Body: r.body(i), Requirements: r.doc.requirementsIn(r.whole(i))}
	for j := i + 1; j < r.blocks[i].Next && lens.NotApplicable.IsZero(); j = r.blocks[j].Next {
		if reason, ok := notApplicable(r.text(j)); ok && r.blocks[j].Kind != markdown.Code {
			lens.NotApplicable, lens.Reason = r.own(j), reason
		}
	}
	r.doc.Lenses = append(r.doc.Lenses, lens)
}

func (d *Document) requirementsIn(section Place) []*Requirement {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(d.Requirements, offset, func(req *Requirement, offset int) int { return req.Place.Start - offset })
		return i
	}
	return slices.Clone(d.Requirements[from(section.Start):from(section.End)])
}

// notApplicable reads "Not applicable: REASON".
func notApplicable(text string) (reason string, ok bool) {
	text = strings.TrimLeft(text, "*_")
	if !startsWithWord(text, "not", "n/a", "does") {
		return "", false
	}
	rest, ok := cutWord(scan.Line(text), "not applicable", "n/a", "does not apply")
	return strings.TrimSpace(strings.TrimLeft(rest, "*_:.,;-–— ")), ok
}

// readIntent takes the first section or label that states one. Other tools' files often just
// open with a paragraph.
func (r *reader) readIntent() {
	opening := Place{}
	for i, b := range r.blocks {
		n := &r.notes[i]
		if n.task != nil || n.owner != nil && b.Kind != markdown.Paragraph {
			continue
		}
		if r.is(i, markdown.Heading) && (r.ownTopic(i) == intentTopic || n.words == "motivation") && b.Next > i+1 && n.words != "input" {
			r.doc.Intent = r.leadOf(i)
			return
		}
		if !r.is(i, markdown.Paragraph) || b.Section != r.title {
			continue
		}
		for _, f := range n.fields {
			if f.Value < f.End && topicOf(scan.Words(f.Label)) == intentTopic && !strings.HasPrefix(r.value(f).Visible(), "Feature specification") {
				r.doc.Intent = r.value(f)
				return
			}
		}
		if opening.IsZero() && len(n.fields) == 0 && len(r.text(i)) > 40 && r.doc.Dialect != Native {
			opening = r.own(i)
		}
	}
	r.doc.Intent = opening
}

// leadOf is a section's text up to its first subheading, or all of it if it starts with one.
func (r *reader) leadOf(heading int) Place {
	lead := r.body(heading)
	for i := heading + 2; i < r.blocks[heading].Next && !r.is(heading+1, markdown.Heading); i++ {
		if r.is(i, markdown.Heading) {
			lead.End = r.blocks[i].Whole.Start
			break
		}
	}
	return lead.trimmed()
}
