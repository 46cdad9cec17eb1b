package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/scan"
)

// resolve expands ranges, spells each reference as its target does, and applies the links.
func (f *Feature) resolve() {
	statementID := func(id string) string {
		if s, _ := f.Statement(id); s != nil {
			return s.ID
		}
		// Kiro's tasks say "Requirements: 2" of a spec whose headings say "US-2" or "R2".
		for _, prefix := range [...]string{"R", "REQ", "FR", "US"} {
			if s, _ := f.Statement(prefix + id); s != nil {
				return s.ID
			}
		}
		return ""
	}
	taskID := func(id string) string {
		for _, prefix := range [...]string{"", "T"} {
			if t := f.Task(prefix + id); t != nil {
				return t.ID
			}
		}
		return ""
	}
	if f.TaskList != nil {
		for _, l := range f.TaskList.links {
			for _, ref := range resolveRefs(l.tasks, taskID) {
				if t := f.Task(ref.ID); t != nil {
					t.Covers, t.Needs = append(t.Covers, l.covers...), append(t.Needs, l.needs...)
				}
			}
		}
	}
	prefixes := map[string]bool{}
	for s := range f.owners {
		prefixes[prefixOf(s.ID)] = true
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
}

// resolveRefs keeps unknown ids as written, so that lint can point at them.
func resolveRefs(refs []Ref, lookup func(id string) string) []Ref {
	var resolved []Ref
	seen := map[string]int{}
	for _, ref := range refs {
		ids := expand(ref.ID, ref.through)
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

// expand lists a range's ids. Ends that differ in more than their last number stand for themselves.
func expand(first, last string) []string {
	if last == "" {
		return []string{first}
	}
	const digits, longest = "0123456789", 500
	prefix := strings.TrimRight(first, digits)
	from, width := scan.Integer(first[len(prefix):])
	to, _ := scan.Integer(last[len(strings.TrimRight(last, digits)):])
	if prefix != strings.TrimRight(last, digits) || width == 0 || to <= from || to-from > longest {
		return []string{first, last}
	}
	var ids []string
	for n := from; n <= to; n++ {
		number := strconv.Itoa(n)
		ids = append(ids, prefix+strings.Repeat("0", max(width-len(number), 0))+number)
	}
	return ids
}

func prefixOf(id string) string {
	parsed, _ := scan.IDAt(id, 0)
	return parsed.Prefix
}
