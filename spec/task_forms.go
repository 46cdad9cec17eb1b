package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
)

// boxesWithIDs lists the boxes whose leading id is accepted.
func (r *reader) boxesWithIDs(accept func(i int, id scan.ID, marked bool) bool) []entry {
	var entries []entry
	for i := range r.blocks {
		if r.notes[i].box == nil {
			continue
		}
		text, _ := cutWord(r.text(i), "[P]", "(P)")
		if word, ok := cutWord(strings.TrimLeft(text, "*"), taskWords...); ok && !strings.HasPrefix(word, "-") {
			text = word
		}
		if id, rest, marked, ok := scan.LeadingID(text); ok && accept(i, id, marked) {
			entries = append(entries, entry{i, id.Text, r.blocks[i].Text.End - len(text) + rest})
		} else if n := r.blocks[i].Number; n != markdown.None && accept(i, scan.ID{Text: strconv.Itoa(n)}, true) {
			entries = append(entries, entry{i, strconv.Itoa(n), r.notes[i].start})
		}
	}
	return entries
}

func isTaskID(id scan.ID) bool { return id.Prefix == "T" || id.Prefix == "TASK" }

// lettered finds spec-kit's T001 and our T1. A stray one in a numbered list does not decide the form.
func (r *reader) lettered() []entry {
	entries := r.boxesWithIDs(func(_ int, id scan.ID, _ bool) bool { return isTaskID(id) })
	if len(entries) > 0 && len(entries) < len(r.numbered())/2 {
		return nil
	}
	return entries
}

// numbered finds Kiro's and OpenSpec's 1. and 1.2. A bare number must continue the count, since
// "100 users can log in" is not task 100.
func (r *reader) numbered() []entry {
	last := 0
	return r.boxesWithIDs(func(i int, id scan.ID, marked bool) bool {
		if id.Prefix != "" || r.doc.Part != TasksPart && r.notes[i].topic != tasksTopic {
			return false
		}
		number, _ := scan.Integer(id.Text)
		if !marked && !strings.Contains(id.Text, ".") && number > 1 && number != last+1 {
			return false
		}
		last = number
		return true
	})
}

func (r *reader) otherIDs() []entry {
	entries := r.boxesWithIDs(func(_ int, id scan.ID, _ bool) bool { return kindOfID(id) == "" && !isStandard(id.Prefix) })
	if len(entries) < len(r.doc.boxes)/2 {
		return nil
	}
	return entries
}

// taskHeadings finds superpowers' "Task 3: Title".
func (r *reader) taskHeadings() []entry {
	var entries []entry
	for i := range r.blocks {
		if !r.is(i, markdown.Heading) {
			continue
		}
		heading, _ := cutWord(withoutOrnament(r.text(i)), "[ ]", "[x]")
		if id, title, ok := numberedHeading(heading, taskWords); ok && (i != r.title || r.doc.Part == TasksPart) {
			entries = append(entries, entry{i, id, r.titleStart(i, title)})
		}
	}
	r.seen.taskHeading = len(entries) > 0
	return entries
}

// idHeadings finds "T001: Title", and "1. Title" over boxes in a plan's list of steps.
func (r *reader) idHeadings() []entry {
	var entries []entry
	for i, b := range r.blocks {
		if !r.is(i, markdown.Heading) {
			continue
		}
		id, rest, _, ok := scan.LeadingID(r.text(i))
		steps := id.Prefix == "" && r.doc.Part != TasksPart && b.Section != markdown.None && r.ownTopic(b.Section) == tasksTopic &&
			slices.ContainsFunc(r.notes[i:b.Next], func(n note) bool { return n.box != nil })
		if ok && (isTaskID(id) || steps) {
			entries = append(entries, entry{i, id.Text, r.notes[i].start + rest})
		}
	}
	return entries
}

func (r *reader) titleStart(i int, title string) int {
	if at := strings.LastIndex(r.text(i), title); at >= 0 && title != "" {
		return r.notes[i].start + at
	}
	return r.notes[i].start
}

// plainBoxes finds boxes with no id in a file or section that is a task list by name.
func (r *reader) plainBoxes() []entry {
	var entries []entry
	for i := range r.blocks {
		n := r.notes[i]
		inList := n.topic == tasksTopic || r.doc.Part == TasksPart && n.topic != criteriaTopic
		if n.box != nil && n.box.Mark != "P" && r.isTopItem(i) && inList && r.text(i) != "" {
			entries = append(entries, entry{i, scan.Slug(r.text(i)), n.start})
		}
	}
	return entries
}
