package interview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/specvise/internal/text/notes"
	"example.com/specvise/spec"
)

// rowWriter writes sorted notes into a draft.
type rowWriter struct {
	draft *draft
	lens  spec.Lens // of the heading above
	above string    // the id of the last requirement
	// loose are the checks that stand under no requirement.
	loose []string
}

func (d *draft) writeRows(rows []notes.Row) error {
	w := rowWriter{draft: d}
	var intent []string
	if slices.ContainsFunc(rows, func(row notes.Row) bool { return row.Text == d.notes.Title && row.Kind != notes.Title }) {
		if err := d.retitle(titleOfFolder(d.feature.Layout)); err != nil {
			return err
		}
	}
	for i, row := range rows {
		if row.Kind == notes.Intent && !d.holds(row.Text) {
			intent = append(intent, asSentence(row.Text))
		}
		if err := w.write(rows, i); err != nil {
			return err
		}
	}
	if len(intent) > 0 {
		if err := d.addIntent(strings.Join(intent, " ")); err != nil {
			return err
		}
	}
	return w.writeLooseChecks()
}

func (w *rowWriter) write(rows []notes.Row, i int) (err error) {
	d, row := w.draft, rows[i]
	switch row.Kind {
	case notes.Heading:
		return w.writeHeading(row.Text, rows[i+1:])
	case notes.Requirement:
		if code, isCode := d.listing(row.Text); isCode {
			return w.writeListing(code)
		}
		return w.writeRequirement(row.Text)
	case notes.Criterion:
		return w.writeCriterion(row.Text)
	case notes.Check:
		return w.writeChecks(row.Text, w.above == "" || d.provesAll(rows, i))
	case notes.Title:
		return d.retitle(row.Text)
	case notes.Constraint:
		return d.addConstraint(row.Text, nil)
	case notes.Protect:
		paths := notes.Paths(row.Text)
		if len(paths) == 0 {
			paths = d.globsIn(row.Text)
		}
		if len(paths) == 0 {
			return objection(fmt.Sprintf("%q names no path to protect; make it a constraint, or add the path", row.Text))
		}
		return d.addConstraint(row.Text, paths)
	case notes.OutOfScope:
		return d.addBullet(scopeHeading, row.Text)
	case notes.Open:
		return d.addBullet(openHeading, row.Text)
	case notes.Intent, notes.Note, notes.Drop:
	}
	return nil
}

func (w *rowWriter) writeRequirement(text string) (err error) {
	d := w.draft
	w.above, err = d.addRequirement(plainRequirement(w.lens, text))
	if w.lens != "" && d.lensProblem(w.lens) == "" {
		core := d.bank.core(w.lens).ID
		d.settled, d.fromNotes = append(d.settled, core), append(slices.Clone(d.fromNotes), core)
	}
	return err
}

func (w *rowWriter) writeChecks(text string, isLoose bool) error {
	commands := notes.Commands(text)
	if len(commands) == 0 {
		return objection(fmt.Sprintf("%q is not a command; leave only the command, or put it in backticks, or give the line another kind", text))
	}
	if isLoose {
		w.loose = append(w.loose, commands...)
		return nil
	}
	return w.draft.addChecks(w.above, commands...)
}

// listing finds the block of code or the table that a row stands for.
func (d *draft) listing(text string) (string, bool) {
	for _, p := range d.notes.Pieces {
		source := p.Place.Source()
		isBlock := strings.HasPrefix(source, "```") && strings.HasSuffix(source, "\n```") || strings.HasPrefix(source, "|") && strings.HasSuffix(source, "|")
		if p.Text == text && isBlock {
			return source, true
		}
	}
	return "", false
}

// writeListing keeps code as it is, under a requirement that points at it.
func (w *rowWriter) writeListing(code string) error {
	d := w.draft
	if d.holds(code) {
		return nil
	}
	lead := "Provide what this code declares"
	if strings.HasPrefix(code, "|") {
		lead, code = "Keep to this table", "\n"+code
	}
	if err := w.writeRequirement(lead); err != nil {
		return err
	}
	_, req := d.feature.Statement(w.above)
	end := req.Whole
	end.Start = end.End
	return d.apply(spec.Edit{Place: end, Text: "\n  " + strings.ReplaceAll(code, "\n", "\n  ")})
}

// retitle changes the heading of a spec that has not been saved yet.
func (d *draft) retitle(title string) error {
	doc := d.feature.Spec
	if exists(doc.Path) || len(doc.Blocks) == 0 || doc.Blocks[0].Form != spec.HeadingForm {
		return nil
	}
	return d.apply(spec.Edit{Place: doc.Blocks[0].Place.Lines(), Text: "# " + title})
}

// writeCriterion writes a requirement where there is none above that is a list item.
func (w *rowWriter) writeCriterion(text string) error {
	d := w.draft
	_, req := d.feature.Statement(w.above)
	if req == nil || req.Title != "" {
		return w.writeRequirement(text)
	}
	if slices.ContainsFunc(req.Criteria, func(c *spec.Statement) bool { return sameWords(c.Text, text) }) {
		return nil
	}
	return d.apply(req.AddCriterion(asSentence(text), ""))
}

// writeHeading sends the requirements that follow to a lens, or groups them. A heading that would hide them stays a note.
func (w *rowWriter) writeHeading(text string, below []notes.Row) error {
	d := w.draft
	lens, isHarmless := lensOfHeading(text)
	w.lens, w.above = lens, ""
	next := slices.IndexFunc(below, func(row notes.Row) bool { return row.Kind == notes.Requirement || row.Kind == notes.Heading })
	if lens != "" || !isHarmless || next < 0 || below[next].Kind == notes.Heading || d.feature.Spec.Dialect != spec.Native || d.holds(below[next].Text) {
		return nil
	}
	return d.apply(d.feature.Spec.AddToSection("Requirements", "### "+strings.TrimSuffix(asSentence(text), ".")))
}

// lensOfHeading asks the reader what it makes of a requirement under a heading.
func lensOfHeading(text string) (lens spec.Lens, isHarmless bool) {
	doc, err := spec.Parse("spec.md", []byte("---\nspecvise: 1\n---\n# A\n## Requirements\n### "+text+"\n- **R1** It works.\n"))
	if err != nil || len(doc.Requirements) != 1 || doc.Requirements[0].ID != "R1" || len(doc.Constraints)+len(doc.Tasks)+len(doc.OutOfScope) > 0 {
		return "", false
	}
	return doc.Requirements[0].Lens, doc.Intent.IsZero()
}

// provesAll reports whether a check is for the whole feature: it stands apart, or is the only one and was not indented.
func (d *draft) provesAll(rows []notes.Row, i int) bool {
	if !slices.Contains([]notes.Kind{notes.Requirement, notes.Criterion, notes.Check}, rows[i-1].Kind) {
		return true
	}
	isFlush := slices.ContainsFunc(d.notes.Pieces, func(p notes.Piece) bool {
		return p.Row == rows[i] && !strings.HasPrefix(p.Place.Source(), " ") && !strings.HasPrefix(p.Place.Source(), "\t")
	})
	isLast := !slices.ContainsFunc(rows[i:], func(row notes.Row) bool { return row.Kind == notes.Requirement })
	isFirst := !slices.ContainsFunc(rows[:i], func(row notes.Row) bool { return row.Kind == notes.Check })
	return isFlush && isLast && isFirst
}

// writeLooseChecks gives them to the last requirement, by which time all the rest is built.
func (w *rowWriter) writeLooseChecks() error {
	for _, req := range slices.Backward(w.draft.feature.Spec.Requirements) {
		if !req.IsAnswer() {
			return w.draft.addChecks(req.ID, w.loose...)
		}
	}
	return nil
}
