package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
)

var taskWords = []string{"task", "任务", "タスク", "작업", "задача", "tarea", "tâche", "tarefa", "aufgabe"}

// entry is a block that could be a task.
type entry struct {
	block int
	id    string
	start int // of the text after the id
}

// readTasks picks the one form in which the document writes its tasks. In the others, boxes are
// steps or review lists.
func (r *reader) readTasks() {
	if r.doc.Part == CompanionPart {
		return
	}
	forms := []func() []entry{r.taskHeadings, r.lettered, r.numbered, r.idHeadings, r.plainBoxes}
	if r.doc.Part == TasksPart {
		forms = []func() []entry{r.lettered, r.numbered, r.taskHeadings, r.idHeadings, r.otherIDs, r.plainBoxes}
	}
	for _, form := range forms {
		entries := form()
		if len(entries) == 0 {
			continue
		}
		byID := make(map[string]*Task, len(entries))
		for _, e := range entries {
			r.addTask(e, byID)
		}
		r.readSteps()
		return
	}
}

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

func (r *reader) addTask(e entry, byID map[string]*Task) {
	i, n := e.block, &r.notes[e.block]
	t := &Task{ID: e.id, Kind: CodeTask, Whole: r.whole(i), Body: r.whole(i), Section: r.heading(i), Group: r.phase(i)}
	t.Optional = strings.Contains(r.doc.view[n.start:e.start], e.id+"* ")
	if n.box != nil {
		t.Optional = t.Optional || n.box.Optional
		t.Parallel = n.box.Mark == "P" || startsWithWord(r.text(i), "[P]", "(P)")
		t.Done, t.Dropped = isTick(n.box.Mark), n.box.Mark == "~"
		if n.box.Mark != "P" {
			t.boxes = []Place{r.boxPlace(i)}
		}
	} else {
		t.Done = strings.ContainsAny(r.text(i), "✅✓✔") || startsWithWord(r.text(i), "[x]")
	}
	n.start = e.start
	r.readTaskLine(i, t)

	if t.Parent = n.task; t.Parent == nil {
		if dot := strings.LastIndexByte(t.ID, '.'); dot > 0 {
			t.Parent = byID[t.ID[:dot]]
		}
	}
	if parent := t.Parent; parent != nil {
		parent.Children = append(parent.Children, t)
		t.Optional, t.Dropped = t.Optional || parent.Optional, t.Dropped || parent.Dropped
		if parent.Body.Contains(t.Whole) {
			parent.Body.End = len(strings.TrimRight(r.doc.Text[:t.Whole.Start], " \t\n"))
		}
	}
	byID[t.ID] = t
	r.doc.Tasks = append(r.doc.Tasks, t)
	r.claim(i, TaskRole, &t.Bullets, t)
}

// readTaskLine reads the tags that open a task's text, and the references and paths within it.
func (r *reader) readTaskLine(i int, t *Task) {
	n := &r.notes[i]
	for {
		text := r.text(i)
		end := strings.IndexAny(text, "])")
		if end < 2 || end > 24 || text[0] != '[' && !strings.HasPrefix(text, "(P)") || strings.HasPrefix(text[end+1:], "(") {
			break
		}
		t.Parallel = t.Parallel || text[1:end] == "P"
		t.Covers = append(t.Covers, mentionedRequirements(r.own(i).Slice(0, end))...)
		rest, _ := scan.SkipSeparators(text, end)
		n.start += rest
	}
	t.Place, t.Title = r.own(i), scan.Title(r.text(i))
	for _, f := range n.fields {
		if f.Start > n.start && bulletOf(f.Label) != notBullet {
			t.Title = scan.Title(r.doc.view[n.start:f.Start])
			break
		}
	}
	lower := strings.ToLower(t.Title)
	t.Parallel = t.Parallel || strings.HasSuffix(t.Title, "(P)") || strings.HasSuffix(t.Title, "[P]")
	t.Optional = t.Optional || strings.HasPrefix(lower, "(optional)") || strings.HasSuffix(lower, "(optional)")
	if r.doc.Dialect != Native {
		t.Covers = append(t.Covers, mentionedRequirements(t.Place)...)
		t.Needs = append(t.Needs, mentionedNeeds(t.Place)...)
	}
}

// readSteps infers the state of a task that is a heading from the boxes under it.
func (r *reader) readSteps() {
	open := map[*Task]bool{}
	for i, n := range r.notes {
		if n.box != nil && n.task != nil && !n.defines {
			n.task.boxes = append(n.task.boxes, r.boxPlace(i))
			open[n.task] = open[n.task] || !isTick(n.box.Mark)
		}
	}
	for _, n := range r.notes {
		if isOpen, hasSteps := open[n.task]; n.defines && n.box == nil && hasSteps && !isOpen {
			n.task.Done = true
		}
	}
}

// phase is the outermost heading above a block that is neither the title nor just "Tasks".
func (r *reader) phase(i int) string {
	phase := ""
	for s := r.blocks[i].Section; s != markdown.None; s = r.blocks[s].Section {
		if s != r.title && r.ownTopic(s) != tasksTopic {
			phase = r.notes[s].heading
		}
	}
	return phase
}

func isTick(mark string) bool { return strings.ContainsAny(mark, "xX✓✔✅") }
