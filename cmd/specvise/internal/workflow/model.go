package workflow

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/plan/work"
	"example.com/specvise/spec"
)

// Model is what the show command reports. schemas/show.json describes it.
type Model struct {
	Dialect      spec.Dialect  `json:"dialect"`
	Title        string        `json:"title"`
	Files        []string      `json:"files"`
	Intent       string        `json:"intent"`
	Requirements []Requirement `json:"requirements"`
	Stories      []Requirement `json:"stories"`
	Outcomes     []Requirement `json:"outcomes"`
	Passages     []Requirement `json:"passages"`
	Constraints  []Statement   `json:"constraints"`
	Lenses       []Lens        `json:"lenses"`
	OutOfScope   []string      `json:"out_of_scope"`
	Tasks        []Task        `json:"tasks"`
	Unread       []Unread      `json:"unread"`
}

// Position is where something is written.
type Position struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Bullets are the files and commands listed under a statement or a task.
type Bullets struct {
	Files   []string `json:"files"`
	Checks  []string `json:"checks"`
	Keeps   []string `json:"keeps,omitempty"`
	Protect []string `json:"protect,omitempty"`
	Unlock  []string `json:"unlock,omitempty"`
}

// Statement is a criterion or a constraint.
type Statement struct {
	ID string `json:"id"`
	Position
	Text string `json:"text"`
	Bullets
}

// Requirement is a requirement, a story or an outcome, with its criteria.
type Requirement struct {
	Statement
	Title    string      `json:"title,omitempty"`
	Lens     spec.Lens   `json:"lens,omitempty"`
	Change   string      `json:"change,omitempty"`
	Criteria []Statement `json:"criteria"`
}

// Lens is the section that answers a lens.
type Lens struct {
	Lens spec.Lens `json:"lens"`
	Position
	NotApplicable string `json:"not_applicable,omitempty"`
}

// Task is one task. After lists all that it waits for, and Needs only those that it names.
type Task struct {
	ID string `json:"id"`
	Position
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
	Bullets
}

// Unread looked like structure, but was not read as such.
type Unread struct {
	Position
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// NewModel describes the one file that path names, or else the whole feature.
func NewModel(f *spec.Feature, path string) *Model {
	m := &Model{
		Dialect: f.Dialect, Title: f.Title, Intent: f.Intent.Source(), Requirements: []Requirement{}, Stories: []Requirement{},
		Outcomes: []Requirement{}, Passages: []Requirement{}, Constraints: []Statement{}, Lenses: []Lens{}, OutOfScope: []string{}, Tasks: []Task{}, Unread: []Unread{},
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
			firstLine, _, _ := strings.Cut(u.Place.Source(), "\n")
			m.Unread = append(m.Unread, Unread{at(u.Place), firstLine, u.Reason})
		}
	}
	return m
}

func (m *Model) addSpec(doc *spec.Document) {
	m.Files = append(m.Files, doc.Path)
	lists := map[spec.RequirementKind]*[]Requirement{spec.Required: &m.Requirements, spec.Story: &m.Stories, spec.Outcome: &m.Outcomes, spec.Passage: &m.Passages}
	for _, req := range slices.Concat(doc.Requirements, doc.Passages) {
		r := Requirement{newStatement(&req.Statement), req.Title, req.Lens, req.Change, each.Of(req.Criteria, newStatement)}
		*lists[req.Kind] = append(*lists[req.Kind], r)
	}
	m.Constraints = append(m.Constraints, each.Of(doc.Constraints, newStatement)...)
	for _, l := range doc.Lenses {
		m.Lenses = append(m.Lenses, Lens{l.Lens, at(l.Place), l.Reason})
	}
	for _, p := range doc.OutOfScope {
		m.OutOfScope = append(m.OutOfScope, strings.TrimLeft(p.Source(), "-*+ "))
	}
}

func at(p spec.Place) Position { return Position{p.Doc.Path, p.Line()} }

func newStatement(s *spec.Statement) Statement {
	return Statement{s.ID, at(s.Whole), s.Text, newBullets(s.Bullets)}
}

func newBullets(b spec.Bullets) Bullets {
	return Bullets{append([]string{}, b.Files...), work.CommandTexts(b.Checks), work.CommandTexts(b.Keeps), b.Protect, b.Unlock}
}

func newTask(t *spec.Task, graph *spec.Graph) Task {
	out := Task{
		ID: t.ID, Position: at(t.Whole), Title: t.Title, Done: t.Done, Kind: t.Kind, Optional: t.Optional, Dropped: t.Dropped,
		Parallel: t.Parallel, Covers: work.RefIDs(t.Covers), Needs: work.RefIDs(t.Needs), Bullets: newBullets(t.Bullets), After: work.TaskIDs(graph.Needs(t)),
	}
	if t.CoversAll {
		out.Covers = append(out.Covers, "all")
	}
	if t.Parent != nil {
		out.Parent = t.Parent.ID
	}
	return out
}
