package lsp

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/spec"
)

// symbol is a requirement, a criterion, a constraint or a task.
type symbol struct {
	kind     symbolKind
	id, text string
	whole    spec.Place // with everything under it
	isRepeat bool       // an earlier one has its id
	parent   *symbol
	children []*symbol
}

// citation is an id in a task that names a symbol. A range of ids is several at one place.
type citation struct {
	at spec.Place
	by *symbol
	of *symbol
}

// index is the symbols of a feature, each before those under it, and their citations.
type index struct {
	symbols   []*symbol
	citations []citation
}

func indexOf(f *spec.Feature) index {
	var x index
	statements, tasks := map[*spec.Statement]*symbol{}, map[*spec.Task]*symbol{}
	addStatement := func(s *spec.Statement, kind symbolKind, title string, parent *symbol) {
		statements[s] = x.add(&symbol{
			kind: kind, id: s.ID, text: cmp.Or(title, s.Text), whole: s.Whole, isRepeat: !s.Repeats.IsZero(), parent: parent,
		})
	}
	for _, req := range f.Requirements {
		addStatement(&req.Statement, requirementSymbol, req.Title, nil)
		for _, c := range req.Criteria {
			addStatement(c, criterionSymbol, "", statements[&req.Statement])
		}
	}
	for _, c := range f.Constraints {
		addStatement(c, constraintSymbol, "", nil)
	}
	for _, t := range f.Tasks {
		tasks[t] = x.add(&symbol{
			kind: taskSymbol, id: t.ID, text: t.Title, whole: t.Whole, isRepeat: !t.Repeats.IsZero(), parent: tasks[t.Parent],
		})
	}
	for _, t := range f.Tasks {
		for _, ref := range t.Covers {
			s, _ := f.Statement(ref.ID)
			x.citations = append(x.citations, citation{ref.Place, tasks[t], statements[s]})
		}
		for _, ref := range t.Needs {
			x.citations = append(x.citations, citation{ref.Place, tasks[t], tasks[f.Task(ref.ID)]})
		}
	}
	x.citations = slices.DeleteFunc(x.citations, func(c citation) bool { return c.of == nil || c.at.IsZero() })
	return x
}

func (x *index) add(s *symbol) *symbol {
	x.symbols = append(x.symbols, s)
	if s.parent != nil {
		s.parent.children = append(s.parent.children, s)
	}
	return s
}

// citedAt returns the symbols that the id at the cursor names.
func (x index) citedAt(cursor spec.Place) []*symbol {
	var cited []*symbol
	for _, c := range x.citations {
		if touches(c.at, cursor) {
			cited = distinct.Append(cited, c.of)
		}
	}
	return cited
}

// holder returns the innermost symbol whose lines hold the cursor, or nil.
func (x index) holder(cursor spec.Place) (innermost *symbol) {
	for _, s := range x.symbols {
		if touches(s.whole.Lines(), cursor) {
			innermost = s
		}
	}
	return innermost
}

// name is where the symbol's id is written. If it has none in the file, that is its first line.
func (s *symbol) name() spec.Place {
	line := firstLine(s.whole)
	if i := strings.Index(line.Visible(), s.id); i >= 0 {
		return line.Slice(i, i+len(s.id))
	}
	return line
}
