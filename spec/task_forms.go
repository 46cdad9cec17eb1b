package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// boxesWithIDs lists the boxes whose leading id is accepted.
func (r *reader) boxesWithIDs(accept func(i int, id scan.ID, marked bool) bool) []entry {
	var entries []entry
	for i := range r.blocks {
		if r.notes[i].box == nil {
			continue
		}
		text, isAdorned := cutWord(r.text(i), "✅")
		text, _ = cutWord(text, "[P]", "(P)")
		text, isLabelled := withoutTaskWord(text)
		if id, rest, marked, ok := scan.LeadingID(text); ok && accept(i, id, marked || isLabelled) {
			e := r.entryAt(i, id.Text, r.blocks[i].Text.End-len(text)+rest)
			e.inferred = isAdorned
			entries = append(entries, e)
		} else if n := r.blocks[i].Number; n != markdown.None && accept(i, scan.ID{Text: strconv.Itoa(n)}, true) {
			entries = append(entries, r.entryAt(i, strconv.Itoa(n), r.notes[i].start))
		}
	}
	return entries
}

// withoutTaskWord skips the word in "Task 1" and "Subtask 1.2", but not in "TASK-1".
func withoutTaskWord(text string) (rest string, ok bool) {
	for _, words := range [...][]string{taskWords, subtaskWords} {
		if rest, ok := cutWord(strings.TrimLeft(text, "*"), words...); ok && !strings.HasPrefix(rest, "-") {
			return strings.TrimLeft(rest, ": "), true
		}
	}
	return text, false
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
	last, accepted := 0, map[int]bool{}
	entries := r.boxesWithIDs(func(i int, id scan.ID, marked bool) bool {
		if id.Prefix != "" {
			return last > 0 && r.isLaterTrack(i, id)
		}
		if r.doc.Part != TasksPart && !r.isTaskList(r.notes[i].topic) {
			return false
		}
		if outer := r.blocks[i].Parent; outer != markdown.None && r.notes[outer].box != nil && !accepted[outer] && !strings.Contains(id.Text, ".") {
			return false // the steps of a task that has no number
		}
		number, _ := scan.Integer(id.Text)
		if !marked && !strings.Contains(id.Text, ".") && number > 1 && number != last+1 {
			return false
		}
		last, accepted[i] = number, true
		return true
	})
	// A few in a list of plain boxes open with an amount or a date.
	if n := len(entries) * 4; n > 0 && n < len(r.doc.statuses) && n < len(r.plainBoxes()) {
		return nil
	}
	for i, e := range entries {
		entries[i].inferred = e.inferred || prefixOf(e.id) != ""
	}
	return entries
}

// isLaterTrack knows the P2.1 and P2.1.1 with which a numbered list goes on. Under a plain number they are its steps.
func (r *reader) isLaterTrack(i int, id scan.ID) bool {
	if r.doc.Part != TasksPart || r.doc.Dialect == Native || !isTaskSeries(id) || !strings.Contains(id.Text, ".") || r.isAside(i) {
		return false
	}
	outer := r.blocks[i].Parent
	if outer == markdown.None {
		return true
	}
	parent, _, _, _ := scan.LeadingID(r.text(outer))
	return parent.Prefix == id.Prefix
}

// isTaskSeries reports whether an id has a prefix, and one that may number tasks.
func isTaskSeries(id scan.ID) bool {
	return id.Prefix != "" && kindOfID(id) == "" && !isStandard(id.Prefix)
}

// ownIDHeadings finds "LOAN-001: Title" in a task list.
func (r *reader) ownIDHeadings() []entry {
	return inferred(r.boxlessIDs(func(i int, id scan.ID, marked bool) bool {
		return marked && r.doc.Dialect != Native && r.is(i, markdown.Heading) && i != r.title && isTaskSeries(id) && isOwnID(id)
	}))
}

// letteredLines finds "T001: Title" in a task list that has no boxes for its tasks.
func (r *reader) letteredLines() []entry {
	return inferred(r.boxlessIDs(func(i int, id scan.ID, marked bool) bool {
		return marked && r.doc.Dialect != Native && r.isTopItem(i) && isTaskID(id) && r.notes[i].topic != dependenciesTopic
	}))
}

// pointHeadings finds "1.1 Title" in a task list that has no boxes.
func (r *reader) pointHeadings() []entry {
	return inferred(r.boxlessIDs(func(i int, id scan.ID, _ bool) bool {
		return r.is(i, markdown.Heading) && id.Prefix == "" && strings.Contains(id.Text, ".")
	}))
}

func inferred(entries []entry) []entry {
	for i := range entries {
		entries[i].inferred = true
	}
	return entries
}

// withLaterBoxes adds the boxes with no id that a story's list of tasks goes on with, such as those that a review left.
func (r *reader) withLaterBoxes(entries []entry) []entry {
	last := entries[len(entries)-1]
	if r.doc.Part != SpecPart || r.doc.Dialect == Native || r.notes[last.block].box == nil {
		return entries
	}
	for _, e := range r.plainBoxes() {
		if e.block >= r.blocks[last.block].Next && r.isTopItem(e.block) && r.blocks[e.block].Section != r.blocks[last.block].Section && r.readsAnew() {
			e.inferred = true
			entries = append(entries, e)
		}
	}
	return entries
}

// boxlessIDs lists the blocks whose leading id is accepted.
func (r *reader) boxlessIDs(accept func(i int, id scan.ID, marked bool) bool) (entries []entry) {
	for i := range r.blocks {
		if id, rest, marked, ok := scan.LeadingID(r.text(i)); ok && accept(i, id, marked) {
			entries = append(entries, r.entryAt(i, id.Text, r.notes[i].start+rest))
		}
	}
	return entries
}

func (r *reader) otherIDs() []entry {
	entries := r.boxesWithIDs(func(_ int, id scan.ID, _ bool) bool { return kindOfID(id) == "" && !isStandard(id.Prefix) })
	if len(entries) < len(r.doc.statuses)/2 {
		return nil
	}
	return entries
}

// taskHeadings finds superpowers' "Task 3: Title".
func (r *reader) taskHeadings() []entry {
	var entries []entry
	for i := range r.blocks {
		if e, _, ok := r.labelledHeading(i, taskWords); ok && (i != r.title || r.doc.Part == TasksPart) {
			entries = append(entries, e)
		}
	}
	r.seen.taskHeading = len(entries) > 0
	return r.withoutOverview(entries)
}

// withoutOverview drops an opening section of task headings with no steps, if each comes again with its steps.
func (r *reader) withoutOverview(entries []entry) []entry {
	n := 0
	for n < len(entries) && r.blocks[entries[n].block].Section == r.blocks[entries[0].block].Section {
		n++
	}
	if n < 2 || 2*n > len(entries) || r.doc.Dialect == Native {
		return entries
	}
	if section := r.blocks[entries[0].block].Section; section == markdown.None || r.isPhase(section) {
		return entries
	}
	for i, e := range entries[:n] {
		if again := entries[n+i]; again.id != e.id || r.holdsBox(e.block) || !r.holdsBox(again.block) {
			return entries
		}
	}
	for _, e := range entries[:n] {
		r.notes[e.block].recap = true
	}
	return entries[n:]
}

func (r *reader) holdsBox(i int) bool {
	return slices.ContainsFunc(r.notes[i:r.blocks[i].Next], func(n note) bool { return n.box != nil })
}

// trackBoxes finds a plan's A1, A2, B1, which are work whatever their headings are called.
func (r *reader) trackBoxes() []entry {
	work := 0
	entries := r.boxesWithIDs(func(i int, id scan.ID, marked bool) bool {
		t := r.notes[i].topic
		ok := marked && isTaskSeries(id) && t != criteriaTopic && t != outOfScopeTopic
		if ok && !r.isAside(i) {
			work++
		}
		return ok
	})
	if work*2 < len(r.workBoxes()) || work < 2 {
		return nil
	}
	return entries
}

// labelledHeading reads a heading "Word 3: Title", after any emoji or box.
func (r *reader) labelledHeading(i int, words []string) (e entry, title string, ok bool) {
	if !r.is(i, markdown.Heading) {
		return e, "", false
	}
	heading, _ := cutWord(withoutOrnament(strings.TrimSuffix(r.text(i), doneSign)), "[ ]", "[x]")
	id, title, ok := numberedHeading(heading, words)
	e = r.entryAt(i, id, r.notes[i].start)
	if title != "" {
		e.title.Start += max(strings.LastIndex(r.text(i), title), 0)
	}
	return e, title, ok
}

// idHeadings finds "T001: Title", and "1. Title" over boxes in a plan's list of steps.
func (r *reader) idHeadings() []entry {
	return r.boxlessIDs(func(i int, id scan.ID, _ bool) bool {
		section := r.blocks[i].Section
		isStep := id.Prefix == "" && r.doc.Part != TasksPart && section != markdown.None && r.ownTopic(section) == tasksTopic
		return r.is(i, markdown.Heading) && (isTaskID(id) || isStep && r.holdsBox(i))
	})
}

// plainBoxes finds boxes with no id in a file or section that is a task list by name.
func (r *reader) plainBoxes() []entry {
	return r.topBoxes(func(i int) bool {
		t := r.notes[i].topic
		return (r.isTaskList(t) || r.doc.Part == TasksPart && t != criteriaTopic) && (r.isTopItem(i) || r.doc.Dialect != Native)
	})
}
