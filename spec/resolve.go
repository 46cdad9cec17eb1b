package spec

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/scan"
)

// resolve expands ranges, spells each reference as its target does, and applies the links.
func (f *Feature) resolve() {
	labels := sync.OnceValue(f.criterionLabels)
	statementID := func(id string) string {
		// Kiro's tasks say "Requirements: 2" of a spec whose headings say "US-2" or "R2".
		for _, prefix := range [...]string{"", "R", "REQ", "FR", "US"} {
			if s, _ := f.Statement(prefix + id); s != nil {
				return s.ID
			}
		}
		return labels()[id]
	}
	taskID := func(id string) string {
		for _, prefix := range [...]string{"", "T"} {
			if t := f.Task(prefix + id); t != nil {
				return t.ID
			}
		}
		return ""
	}
	for _, l := range f.TaskList.links {
		for _, ref := range resolveRefs(l.tasks, taskID) {
			if t := f.Task(ref.ID); t != nil {
				t.Covers, t.Needs = append(t.Covers, l.covers...), append(t.Needs, l.needs...)
			}
		}
	}
	prefixes := map[string]bool{}
	for s, owner := range f.owners {
		if owner == nil || owner.Kind != Passage {
			prefixes[prefixOf(s.ID)] = true
		}
	}
	for _, t := range f.Tasks {
		t.Covers = slices.DeleteFunc(resolveRefs(t.Covers, statementID), func(ref Ref) bool {
			// "R3" in prose is a library's name unless the spec has ids of that shape.
			return ref.Informal && len(prefixes) > 0 && !prefixes[prefixOf(ref.ID)]
		})
		t.Needs = slices.DeleteFunc(resolveRefs(t.Needs, taskID), func(ref Ref) bool {
			return ref.Informal && (ref.ID == t.ID || f.Task(ref.ID) == nil)
		})
	}
	if !f.isFirstReading {
		f.dropMentions()
	}
}

// dropMentions takes from each task the ids that it only mentions, since another task has the better claim to build them.
func (f *Feature) dropMentions() {
	best := map[string]claim{}
	for _, t := range f.Tasks {
		for _, ref := range t.Covers {
			best[ref.ID] = max(best[ref.ID], f.claimOf(t, ref))
		}
	}
	for _, t := range f.Tasks {
		before := len(t.Covers)
		t.Covers = slices.DeleteFunc(t.Covers, func(ref Ref) bool { return f.claimOf(t, ref) < best[ref.ID] })
		f.TaskList.isReadAnew = f.TaskList.isReadAnew || len(t.Covers) < before
	}
}

// claim is how well a reference shows that its task builds what it names.
type claim uint8

const (
	fromDocumentation claim = iota // the task names only Markdown files
	storyInProse                   // a story's own tasks carry it as a tag
	cited
)

func (f *Feature) claimOf(t *Task, ref Ref) claim {
	if !ref.Informal || !t.Place.Contains(ref.Place) {
		return cited
	}
	if len(t.Files) > 0 && !slices.ContainsFunc(t.Files, func(file string) bool { return !isMarkdown(file) }) {
		return fromDocumentation
	}
	if prefixOf(ref.ID) == "US" {
		return storyInProse
	}
	return cited
}

// criterionLabels gives AC1 for AC3.3.1, where a story's first criterion opens with a number of its own, "3.3.1:".
func (f *Feature) criterionLabels() map[string]string {
	labels := map[string]string{}
	for _, req := range f.Requirements {
		if prefixOf(req.ID) != "AC" {
			continue
		}
		if id, _, marked, ok := scan.LeadingID(req.Place.Visible()); ok && marked && id.Prefix == "" {
			labels["AC"+id.Text] = req.ID
		}
	}
	return labels
}

// resolveRefs keeps unknown ids as written, so that lint can point at them.
func resolveRefs(refs []Ref, lookup func(id string) string) []Ref {
	var resolved []Ref
	seen := map[string]int{}
	for _, ref := range refs {
		// FR-011-122 is a range only if nothing has that id.
		if ref.through != "" && lookup(ref.Place.Visible()) != "" {
			ref.ID, ref.through = ref.Place.Visible(), ""
		}
		ids := ref.expand()
		if ref.Informal && len(ids) > 1 && lookup(ids[len(ids)-1]) == "" {
			continue // a range in prose that runs past the ids is about something else
		}
		for i, id := range ids {
			if known := lookup(id); known != "" {
				id = known
			} else if i > 0 && i < len(ids)-1 || ref.Informal && id[0] <= '9' {
				continue // a gap in a range, or a number in prose
			}
			if at, ok := seen[id]; ok {
				resolved[at].Informal = resolved[at].Informal && ref.Informal
				continue
			}
			seen[id] = len(resolved)
			resolved = append(resolved, Ref{ID: id, Place: ref.Place, Informal: ref.Informal})
		}
	}
	return resolved
}

// idRange is the numbers that a reference runs through.
type idRange struct {
	prefix             string
	from, count, width int // width is 0 unless it is a range
}

// idRange reads a range. Ends that differ in more than their last number stand for themselves.
func (r Ref) idRange() idRange {
	if r.through == "" {
		return idRange{count: 1}
	}
	const digits, longest = "0123456789", 500
	prefix, lastPrefix := strings.TrimRight(r.ID, digits), strings.TrimRight(r.through, digits)
	from, width := scan.Integer(r.ID[len(prefix):])
	to, _ := scan.Integer(r.through[len(lastPrefix):])
	if prefix != lastPrefix || width == 0 || to <= from || to-from > longest {
		return idRange{count: 2}
	}
	return idRange{prefix, from, to - from + 1, width}
}

// expand lists the ids that a reference names.
func (r Ref) expand() []string {
	s := r.idRange()
	if s.width == 0 {
		return []string{r.ID, r.through}[:s.count]
	}
	ids := make([]string, s.count)
	for i := range ids {
		ids[i] = fmt.Sprintf("%s%0*d", s.prefix, s.width, s.from+i)
	}
	return ids
}

func prefixOf(id string) string {
	parsed, _ := scan.IDAt(id, 0)
	return parsed.Prefix
}
