package spec

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"example.com/specvise/spec/internal/scan"
)

// Feature is a spec, its task list and their companion files, read together.
type Feature struct {
	Layout
	Dialect Dialect
	Docs    []*Document
	// Spec is the main spec and TaskList the file with the tasks. Either may be nil, and they may be one file.
	Spec, TaskList *Document

	Title        string
	Intent       Place
	Requirements []*Requirement
	Constraints  []*Statement
	Lenses       []*LensSection // those of companion files too
	OutOfScope   []Place
	Tasks        []*Task

	sources    map[string][]byte
	statements map[string]*Statement
	owners     map[*Statement]*Requirement
	tasks      map[string]*Task
}

// Load reads the feature that a folder or any of its files belongs to.
func Load(path string) (*Feature, error) {
	var l Loader
	layout, err := l.Locate(path)
	if err != nil {
		return nil, err
	}
	f, err := l.Read(layout)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Read reads a feature's files. If some cannot be read, it returns the rest along with their errors, joined.
func (l *Loader) Read(layout Layout) (*Feature, error) {
	var failures []error
	sources := make(map[string][]byte, len(layout.Files))
	for _, path := range layout.Files {
		if data, err := l.read(path); err != nil {
			failures = append(failures, err)
		} else {
			sources[path] = data
		}
	}
	f, refused := assemble(layout, sources)
	return f, errors.Join(append(failures, refused...)...)
}

// With returns the feature as it would be with one file added or replaced. Nothing is saved.
func (f *Feature) With(path string, content []byte) (*Feature, error) {
	layout, sources := f.Layout, maps.Clone(f.sources)
	if sources == nil {
		sources = map[string][]byte{}
	}
	if sources[path] = content; !slices.Contains(layout.Files, path) {
		layout.Files = append(slices.Clone(layout.Files), path)
	}
	changed, refused := assemble(layout, sources)
	return changed, errors.Join(refused...)
}

// Bytes returns one of the feature's files as it was saved.
func (f *Feature) Bytes(path string) []byte { return f.sources[path] }

func assemble(layout Layout, sources map[string][]byte) (f *Feature, refused []error) {
	f = &Feature{Layout: layout, Dialect: FreeForm, sources: sources}
	for _, path := range layout.Files {
		data, ok := sources[path]
		if !ok {
			continue
		}
		doc, err := parsePart(path, data, partIn(layout, path))
		if err != nil {
			refused = append(refused, err)
			continue
		}
		f.add(doc)
	}
	f.settleDialect()
	f.settleIntent()
	f.index()
	f.resolve()
	return f, refused
}

func (f *Feature) add(doc *Document) {
	f.Docs = append(f.Docs, doc)
	f.Requirements = append(f.Requirements, doc.Requirements...)
	f.Constraints = append(f.Constraints, doc.Constraints...)
	f.Lenses = append(f.Lenses, doc.Lenses...)
	if doc.Part == SpecPart {
		f.OutOfScope = append(f.OutOfScope, doc.OutOfScope...)
		if f.Spec == nil || len(f.Spec.Requirements) == 0 && len(doc.Requirements) > 0 {
			f.Spec = doc
		}
	}
	if doc.Part == TasksPart || len(doc.Tasks) > 0 && (f.TaskList == nil || f.TaskList.Part != TasksPart) {
		f.TaskList, f.Tasks = doc, doc.Tasks
	}
}

// settleDialect lets files that give no sign of their own take the feature's.
func (f *Feature) settleDialect() {
	if f.TaskList != nil && f.TaskList.Dialect != Native {
		f.Dialect = f.TaskList.Dialect
	}
	if f.Spec != nil && f.Spec.Dialect != FreeForm {
		f.Dialect = f.Spec.Dialect
	}
	for _, doc := range f.Docs {
		if doc.Dialect == FreeForm && (f.Dialect != Native || doc.Part == TasksPart) {
			doc.Dialect = f.Dialect
		}
	}
}

func (f *Feature) settleIntent() {
	docs := append([]*Document{f.Spec}, f.Docs...)
	if i := slices.IndexFunc(f.Docs, func(d *Document) bool { return stem(d.Path) == "proposal" }); i >= 0 {
		docs = slices.Insert(docs, 0, f.Docs[i])
	}
	if f.Dialect == Native {
		docs = []*Document{f.Spec}
	}
	for _, doc := range docs {
		if doc != nil && f.Intent.IsZero() {
			f.Intent = doc.Intent
		}
		if doc != nil && f.Title == "" && doc.Part != TasksPart {
			f.Title = doc.Title
		}
	}
	if f.Title == "" {
		f.Title = f.Name()
	}
}

// index makes every id unique and findable.
func (f *Feature) index() {
	f.statements, f.owners = map[string]*Statement{}, map[*Statement]*Requirement{}
	f.tasks = make(map[string]*Task, len(f.Tasks))
	repeats := map[string]int{}
	add := func(s *Statement, owner *Requirement) {
		key := scan.Key(s.ID)
		if first := f.statements[key]; first != nil {
			repeats[key]++
			s.ID, s.Repeats = s.ID+"#"+strconv.Itoa(repeats[key]+1), first.Place
		}
		f.statements[scan.Key(s.ID)], f.owners[s] = s, owner
	}
	for _, req := range f.Requirements {
		add(&req.Statement, req)
		for _, c := range req.Criteria {
			add(c, req)
		}
	}
	for _, c := range f.Constraints {
		add(c, nil)
	}
	clear(repeats)
	for _, t := range f.Tasks {
		key := scan.Key(t.ID)
		if first := f.tasks[key]; first != nil {
			repeats[key]++
			t.ID, t.Repeats = t.ID+"#"+strconv.Itoa(repeats[key]+1), first.Place
		}
		f.tasks[scan.Key(t.ID)] = t
	}
}

// Statement finds a requirement, criterion or constraint by id, and the requirement that it is or
// belongs to. Case, hyphens and leading zeros do not matter. Both are nil for an unknown id.
func (f *Feature) Statement(id string) (*Statement, *Requirement) {
	s := f.statements[scan.Key(id)]
	return s, f.owners[s]
}

// Task finds a task by id as Statement does.
func (f *Feature) Task(id string) *Task { return f.tasks[scan.Key(id)] }

// Covered returns the criteria that a task covers, itself or through its parents, each once.
func (f *Feature) Covered(t *Task) []*Statement {
	var criteria []*Statement
	seen := map[*Statement]bool{}
	for ; t != nil; t = t.Parent {
		for _, ref := range t.Covers {
			s, req := f.Statement(ref.ID)
			if req == nil {
				continue
			}
			named := []*Statement{s}
			if s == &req.Statement {
				named = req.Provable()
			}
			for _, c := range named {
				if !seen[c] {
					seen[c], criteria = true, append(criteria, c)
				}
			}
		}
		if len(criteria) > 0 {
			break // a subtask that cites its own criteria narrows its parent's
		}
	}
	return criteria
}

// Protected returns the globs that no task may touch.
func (f *Feature) Protected() []string {
	var globs []string
	for _, s := range f.statements {
		globs = append(globs, s.Protect...)
	}
	for _, t := range f.Tasks {
		globs = append(globs, t.Protect...)
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

// Granularity is the task size that the task list says it was planned at, or "".
func (f *Feature) Granularity() string {
	if f.TaskList == nil || f.TaskList.Dialect != Native {
		return ""
	}
	return f.TaskList.granularity
}

// Preamble is the file for prose about the feature as a whole: the spec, or an OpenSpec change's
// proposal, since a delta may hold nothing but requirements.
func (f *Feature) Preamble() *Document {
	for _, doc := range f.Docs {
		if doc.Dialect == OpenSpec && stem(doc.Path) == "proposal" {
			return doc
		}
	}
	return f.Spec
}

// SameID reports whether two spellings mean one id.
func SameID(a, b string) bool { return scan.Key(a) == scan.Key(b) }
