package render

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/spec"
)

// Model is what the show command reports. schemas/show.json describes it.
type Model struct {
	Dialect      spec.Dialect  `json:"dialect"`
	Title        string        `json:"title"`
	Files        []string      `json:"files"`
	Intent       string        `json:"intent"`
	Requirements []requirement `json:"requirements"`
	Stories      []requirement `json:"stories"`
	Outcomes     []requirement `json:"outcomes"`
	Constraints  []statement   `json:"constraints"`
	Lenses       []lens        `json:"lenses"`
	OutOfScope   []string      `json:"out_of_scope"`
	Tasks        []task        `json:"tasks"`
	Unread       []unread      `json:"unread"`
}

type position struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

type bullets struct {
	Files   []string `json:"files"`
	Checks  []string `json:"checks"`
	Keeps   []string `json:"keeps,omitempty"`
	Protect []string `json:"protect,omitempty"`
	Unlock  []string `json:"unlock,omitempty"`
}

type statement struct {
	ID string `json:"id"`
	position
	Text string `json:"text"`
	bullets
}

type requirement struct {
	statement
	Title    string      `json:"title,omitempty"`
	Lens     spec.Lens   `json:"lens,omitempty"`
	Change   string      `json:"change,omitempty"`
	Criteria []statement `json:"criteria"`
}

type lens struct {
	Lens spec.Lens `json:"lens"`
	position
	NotApplicable string `json:"not_applicable,omitempty"`
}

type task struct {
	ID string `json:"id"`
	position
	Title    string        `json:"title"`
	Done     bool          `json:"done"`
	Kind     spec.TaskKind `json:"kind"`
	Parent   string        `json:"parent,omitempty"`
	Optional bool          `json:"optional,omitempty"`
	Dropped  bool          `json:"dropped,omitempty"`
	Parallel bool          `json:"parallel,omitempty"`
	Covers   []string      `json:"covers"`
	Needs    []string      `json:"needs"`
	After    []string      `json:"after"`
	bullets
}

type unread struct {
	position
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// NewModel describes the one file that path names, or else the whole feature.
func NewModel(f *spec.Feature, path string) *Model {
	m := &Model{
		Dialect: f.Dialect, Title: f.Title, Intent: f.Intent.Source(), Requirements: []requirement{}, Stories: []requirement{},
		Outcomes: []requirement{}, Constraints: []statement{}, Lenses: []lens{}, OutOfScope: []string{}, Tasks: []task{}, Unread: []unread{},
	}
	docs := f.Docs
	if i := slices.IndexFunc(docs, func(d *spec.Document) bool { return d.Path == filepath.Clean(path) }); i >= 0 {
		docs = docs[i : i+1]
		m.Dialect, m.Title, m.Intent = docs[0].Dialect, docs[0].Title, docs[0].Intent.Source()
	}
	graph := f.Graph()
	for _, doc := range docs {
		m.addSpec(doc)
		for _, t := range doc.Tasks {
			if doc == f.TaskList || len(docs) == 1 {
				m.Tasks = append(m.Tasks, newTask(t, graph))
			}
		}
		for _, u := range doc.Unread {
			m.Unread = append(m.Unread, unread{at(u.Place), firstLine(u.Place.Source()), u.Reason})
		}
	}
	return m
}

func (m *Model) addSpec(doc *spec.Document) {
	m.Files = append(m.Files, doc.Path)
	lists := map[spec.RequirementKind]*[]requirement{spec.Required: &m.Requirements, spec.Story: &m.Stories, spec.Outcome: &m.Outcomes}
	for _, req := range doc.Requirements {
		r := requirement{newStatement(&req.Statement), req.Title, req.Lens, req.Change, []statement{}}
		for _, c := range req.Criteria {
			r.Criteria = append(r.Criteria, newStatement(c))
		}
		*lists[req.Kind] = append(*lists[req.Kind], r)
	}
	for _, c := range doc.Constraints {
		m.Constraints = append(m.Constraints, newStatement(c))
	}
	for _, l := range doc.Lenses {
		m.Lenses = append(m.Lenses, lens{l.Lens, at(l.Place), l.Reason})
	}
	for _, p := range doc.OutOfScope {
		m.OutOfScope = append(m.OutOfScope, strings.TrimLeft(p.Source(), "-*+ "))
	}
}

func at(p spec.Place) position { return position{p.Doc.Path, p.Line()} }

func newStatement(s *spec.Statement) statement {
	return statement{s.ID, at(s.Whole), s.Text, newBullets(s.Bullets)}
}

func newBullets(b spec.Bullets) bullets {
	text := func(c spec.Command) string { return c.Text }
	return bullets{orEmpty(b.Files), each(b.Checks, text), each(b.Keeps, text), b.Protect, b.Unlock}
}

func newTask(t *spec.Task, graph *spec.Graph) task {
	id := func(r spec.Ref) string { return r.ID }
	out := task{
		ID: t.ID, position: at(t.Whole), Title: t.Title, Done: t.Done, Kind: t.Kind, Optional: t.Optional, Dropped: t.Dropped,
		Parallel: t.Parallel, Covers: each(t.Covers, id), Needs: each(t.Needs, id), bullets: newBullets(t.Bullets),
		After: each(graph.Needs(t), func(n *spec.Task) string { return n.ID }),
	}
	if t.CoversAll {
		out.Covers = append(out.Covers, "all")
	}
	if t.Parent != nil {
		out.Parent = t.Parent.ID
	}
	return out
}

func each[T any](list []T, text func(T) string) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = text(item)
	}
	return texts
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
