package spec

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/text/scan"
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
	Passages     []*Requirement
	Constraints  []*Statement
	Lenses       []*LensSection // those of companion files too
	OutOfScope   []Place
	Tasks        []*Task

	sources    map[string][]byte
	statements map[string]*Statement
	owners     map[*Statement]*Requirement
	tasks      map[string]*Task
}

// With returns the feature as it would be with one file added or replaced. Nothing is saved.
func (f *Feature) With(path string, content []byte) (*Feature, error) {
	layout, sources := f.Layout, map[string][]byte{}
	maps.Copy(sources, f.sources)
	sources[path], layout.Files = content, distinct.Append(slices.Clip(layout.Files), path)
	changed, refused := assemble(layout, sources)
	return changed, errors.Join(refused...)
}

// AsFirstRead returns the feature with the criteria and commands that the first two releases found in it, for a lock that one of
// them wrote. It has no passages and no commands of other tools, and a task covers every id that it mentions.
func (f *Feature) AsFirstRead() *Feature {
	layout := f.Layout
	layout.isFirstReading = true
	first, _ := assemble(layout, f.sources) // it refuses no more than it did for f
	return first
}

// IsReadAnew reports whether [Feature.AsFirstRead] would give anything else.
func (f *Feature) IsReadAnew() bool {
	return slices.ContainsFunc(f.Docs, func(d *Document) bool { return d.isReadAnew }) || len(f.CheckedButUncited()) > 0
}

// CheckedButUncited lists the criteria that have a check, and that no task cites. All of the work is to make those pass.
func (f *Feature) CheckedButUncited() (criteria []*Statement) {
	isCited := map[*Statement]bool{}
	for _, t := range f.Tasks {
		for _, c := range f.Covered(t) {
			isCited[c] = true
		}
	}
	for _, req := range f.Demands() {
		for _, c := range req.Provable() {
			if !isCited[c] && len(c.Checks)+len(req.Checks) > 0 && !f.isFirstReading {
				criteria = append(criteria, c)
			}
		}
	}
	return criteria
}

// Demands returns all that is to be built, in reading order: the requirements and the passages.
func (f *Feature) Demands() (all []*Requirement) {
	for _, doc := range f.Docs {
		own := slices.Concat(doc.Requirements, doc.Passages)
		slices.SortStableFunc(own, func(a, b *Requirement) int { return a.Place.Start - b.Place.Start })
		all = append(all, own...)
	}
	return all
}

// Bytes returns one of the feature's files as it was saved.
func (f *Feature) Bytes(path string) []byte { return f.sources[path] }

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

// Size counts criteria against the limit for one task.
func (f *Feature) Size(criteria []*Statement) int {
	return max(int(f.Weight(criteria)), min(len(criteria), 1))
}

// Weight is [Feature.Size] before it is rounded down. Prose counts by its length. An example counts for
// nothing, and nor does a sentence within a passage, since neither adds work.
func (f *Feature) Weight(criteria []*Statement) (weight float64) {
	const bytesEach = 4000
	for _, c := range criteria {
		switch req := f.owners[c]; {
		case req.IsExample, req.InPassage:
		case req.Kind == Passage, req.IsSentence:
			weight += float64(c.Whole.End-c.Whole.Start) / bytesEach
		default:
			weight++
		}
	}
	return weight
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

// Cited returns the requirements that the text at a place refers to, by an id or as "Requirements 1.2, 3".
func (f *Feature) Cited(at Place) []*Requirement {
	refs := mentionedRequirements(at)
	if i := strings.Index(at.Visible(), "Requirement"); i >= 0 {
		refs = append(refs, mentionedRefs(at.Slice(i, at.End-at.Start), true, true)...)
	}
	var cited []*Requirement
	for _, ref := range refs {
		if _, req := f.Statement(ref.ID); req != nil {
			cited = append(cited, req)
		}
	}
	return cited
}
