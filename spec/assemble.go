package spec

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/specvise/internal/text/scan"
)

func assemble(layout Layout, sources map[string][]byte) (f *Feature, refused []error) {
	var docs []*Document
	alone := !slices.ContainsFunc(layout.Files, func(path string) bool { return partIn(layout, path) == TasksPart })
	for _, path := range layout.Files {
		data, ok := sources[path]
		if !ok {
			continue
		}
		in := setting{partIn(layout, path), alone, layout.isFirstReading}
		if alone && in.part == CompanionPart && path == filepath.Join(layout.Path, "plan.md") && holdsTasks(path, data, in.isFirstReading) {
			in.part = TasksPart
		}
		doc, err := parse(path, data, in)
		if err != nil {
			refused = append(refused, err)
			continue
		}
		docs = append(docs, doc)
	}
	for {
		f = &Feature{Layout: layout, Dialect: FreeForm, sources: sources}
		for _, doc := range docs {
			f.add(doc)
		}
		f.settleDialect()
		f.settleIntent()
		f.index()
		err := f.resolveWithinLimit()
		if err == nil {
			f.listUnreadFiles()
			return f, refused
		}
		refused, docs = append(refused, err), slices.DeleteFunc(docs, func(doc *Document) bool { return doc == f.TaskList })
	}
}

// holdsTasks tells Conductor's plan.md, which is its task list, from spec-kit's, which is a design.
func holdsTasks(path string, data []byte, isFirstReading bool) bool {
	doc, err := parse(path, data, setting{SpecPart, true, isFirstReading})
	if err != nil {
		return false
	}
	inTrack := strings.Contains(filepath.ToSlash(absolute(path)), "/conductor/")
	return inTrack && len(doc.Tasks) > 0 || slices.ContainsFunc(doc.Tasks, func(t *Task) bool {
		return containsAny(strings.ToLower(doc.view[t.Whole.Start:t.Place.Start]), taskWords)
	})
}

func (f *Feature) add(doc *Document) {
	f.Docs = append(f.Docs, doc)
	f.Requirements = append(f.Requirements, doc.Requirements...)
	f.Passages = append(f.Passages, doc.Passages...)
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
			if doc.Dialect == Kiro {
				doc.reopenQueued()
			}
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
		if doc != nil && f.Title == "" && doc.Part != TasksPart && !templateTitle().MatchString(doc.Title) {
			f.Title = doc.Title
		}
	}
	if f.Title == "" {
		f.Title = f.Name()
	}
}

// templateTitle says what kind of file it heads, and nothing of the feature.
var templateTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(requirements|design|spec|specification|proposal)( document)?$`)
})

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
			key = scan.Key(s.ID)
		}
		f.statements[key], f.owners[s] = s, owner
	}
	for _, req := range slices.Concat(f.Requirements, f.Passages) {
		add(&req.Statement, req)
		for _, c := range req.Criteria {
			add(c, req)
		}
	}
	for _, c := range f.Constraints {
		add(c, nil)
	}
	for _, doc := range f.Docs {
		for _, defect := range doc.defects {
			add(defect, nil)
		}
	}
	clear(repeats)
	for _, t := range f.Tasks {
		key := scan.Key(t.ID)
		if first := f.tasks[key]; first != nil {
			repeats[key]++
			t.ID, t.Repeats = t.ID+"#"+strconv.Itoa(repeats[key]+1), first.Place
			key = scan.Key(t.ID)
		}
		f.tasks[key] = t
	}
}
