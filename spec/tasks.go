package spec

import (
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
			parent.Body = Place{r.doc, parent.Body.Start, t.Whole.Start}.trimmed()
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
