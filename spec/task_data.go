package spec

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/text/mention"
	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// This file reads tasks that are written as data: YAML, XML and tables.

var droppedStatuses = []string{"cancel", "dropped", "skipped"}

// todos finds Cursor's, in the front matter.
func (r *reader) todos() []entry {
	var entries []entry
	for _, todo := range r.page.Todos {
		e := r.entryAt(todo.Block, cmp.Or(todo.ID, scan.Slug(todo.Title)), r.blocks[todo.Block].Text.Start)
		e.data, e.text, e.status = &Task{}, strings.Join(strings.Fields(todo.Title), " "), r.todoStatus(todo)
		for _, id := range todo.Needs {
			e.data.Needs = append(e.data.Needs, Ref{ID: id, Place: e.title})
		}
		entries = append(entries, e)
	}
	return entries
}

func (r *reader) todoStatus(todo markdown.Todo) *taskStatus {
	m := &taskStatus{Place: r.place(todo.Status), open: "pending", done: "completed"}
	// A status that ends an entry comes and goes with its key, since an open todo need not have one.
	key := "\n" + strings.Repeat(" ", todo.Indent) + "status: "
	status := strings.ToLower(m.Source())
	if status == "" || m.End == r.blocks[todo.Block].Whole.End && strings.HasSuffix(r.doc.Text[:m.Start], key) {
		if status != "" {
			m.Start -= len(key)
		}
		m.open, m.done = key+m.open, key+m.done
	}
	m.ticked = status == "completed" || status == "done"
	m.fixed = containsAny(status, droppedStatuses)
	return m
}

// elements finds GSD's <task>, with its <name> and <files>.
func (r *reader) elements() []entry {
	var entries []entry
	for i, b := range r.blocks {
		if !b.Tag || r.text(i) != "task" {
			continue
		}
		e := entry{block: i, data: &Task{}, id: strconv.Itoa(len(entries) + 1), title: r.elementText(i, "name", "title", "what-built", "decision", "action")}
		if e.title.IsZero() {
			continue
		}
		if id, title, ok := numberedHeading(e.title.Visible(), taskWords); ok && title != "" {
			e.id, e.title.Start = id, e.title.Start+max(strings.LastIndex(e.title.Visible(), title), 0)
		}
		if attributes, _, _ := strings.Cut(r.doc.view[b.Text.End:], ">"); strings.Contains(attributes, `"checkpoint`) {
			e.data.Kind = ManualTask
		}
		e.data.Files = mention.Paths(r.elementText(i, "files").Visible())
		if checks := r.verifyCommands(i); len(checks) > 0 && r.readsAnew() {
			e.data.Checks = checks
		}
		entries = append(entries, e)
	}
	return entries
}

// verifyCommands reads a task's <verify>: each <automated> in it, or else a text that is only a command in backticks.
// GSD writes MISSING where an earlier task has yet to make the test.
func (r *reader) verifyCommands(task int) (commands []Command) {
	whole := r.whole(task)
	source := whole.Source()
	found := automated().FindAllStringSubmatchIndex(source, -1)
	if len(found) == 0 {
		found = backtickedVerify().FindAllStringSubmatchIndex(source, -1)
	}
	for _, m := range found {
		text := strings.Trim(html.UnescapeString(source[m[2]:m[3]]), "` \n")
		if text != "" && !strings.HasPrefix(text, "MISSING") {
			commands = append(commands, Command{textfile.StraightCommand(text), whole.Slice(m[2], m[3])})
		}
	}
	return commands
}

var (
	automated = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?s)<automated>\\s*(?:<!\\[CDATA\\[|```\\w*\n)?(.*?)(?:\\]\\]>)?\\s*</automated>")
	})
	backtickedVerify = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("<verify>\\s*`([^`]+)`\\s*</verify>") })
)

// elementText is the first block within the first of the named elements that an element holds.
func (r *reader) elementText(outer int, names ...string) Place {
	for _, name := range names {
		for i := outer + 1; i < r.blocks[outer].Next; i = r.blocks[i].Next {
			if r.blocks[i].Tag && r.text(i) == name && r.blocks[i].Next > i+1 {
				return r.own(i + 1)
			}
		}
	}
	return Place{}
}

// rowsOrBoxes takes whichever the document has more of. The other is then a summary or a checklist.
func (r *reader) rowsOrBoxes() []entry {
	rows, boxes := r.tableRows(), r.plainBoxes()
	if len(rows) > len(boxes) {
		return rows
	}
	return boxes
}

// tableRows finds rows that open with an id such as TASK-001, or with a number under a column "Task".
func (r *reader) tableRows() []entry {
	var entries []entry
	var columns taskColumns
	for i, b := range r.blocks {
		if !r.is(i, markdown.Row) {
			continue
		}
		cells := cellsOf(r.own(i))
		if b.Header {
			columns = taskColumnsOf(cells)
			continue
		}
		if len(cells) <= columns.title || r.notes[i].topic == backgroundTopic {
			continue
		}
		id, _, _, ok := scan.LeadingID(withoutAnchor(cells[0]).Visible())
		listed := columns.named && kindOfID(id) == "" && (r.doc.Part == TasksPart || r.isTaskList(r.notes[i].topic))
		if !ok || !isTaskID(id) && !listed || id.Prefix == "T" && !columns.named && r.doc.Part != TasksPart {
			continue
		}
		e := entry{block: i, data: &Task{Covers: mentionedRequirements(r.own(i))}, id: id.Text, title: cells[columns.title]}
		if columns.status > 0 && columns.status < len(cells) {
			e.status = cellStatus(cells[columns.status])
		}
		if columns.needs > 0 && columns.needs < len(cells) {
			e.data.Needs = mentionedRefs(cells[columns.needs], true, true)
		}
		entries = append(entries, e)
	}
	return entries
}

// taskColumns says which cell of a row holds what. The id is in the first.
type taskColumns struct {
	title, status, needs int
	named                bool // a column is called Task
}

func taskColumnsOf(header []Place) taskColumns {
	var c taskColumns
	for i, cell := range header {
		name := scan.Words(cell.Visible())
		isTask := startsWithWord(name, taskWords...)
		c.named = c.named || isTask
		switch {
		case i == 0:
		case c.title == 0 && (isTask || startsWithWord(name, "description", "title", "descripción", "descrição", "beschreibung", "描述", "内容")):
			c.title = i
		case startsWithWord(name, "status", "completed", "done", "state", "estado", "statut", "状态", "状態"):
			c.status = i
		case bulletOf(name) == dependsBullet:
			c.needs = i
		}
	}
	c.title = max(c.title, 1)
	return c
}

// cellStatus reads a status cell, with the spaces that pad it.
func cellStatus(cell Place) *taskStatus {
	status := cell.Visible()
	ticked := strings.ContainsAny(status, "✅✓✔☑") || startsWithWord(status, "x", "[x]", "yes", "done", "complete", "completed")
	text := cell.Doc.Text
	cell.Start = len(strings.TrimRight(text[:cell.Start], " "))
	if rest := strings.TrimLeft(text[cell.End:], " "); strings.HasPrefix(rest, "|") {
		cell.End = len(text) - len(rest)
	}
	return &taskStatus{Place: cell, open: " ", done: " ✅ ", ticked: ticked, fixed: !ticked && containsAny(strings.ToLower(status), droppedStatuses)}
}

// cellsOf splits a table row at the bars that are neither escaped nor in code.
func cellsOf(row Place) []Place {
	text := row.Visible()
	var cells []Place
	add := func(start, end int) {
		cell := strings.TrimLeft(text[start:end], " \t")
		cells = append(cells, row.Slice(end-len(cell), end-len(cell)+len(strings.TrimRight(cell, " \t"))))
	}
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			_, n := scan.CodeSpan(text[i:])
			i += n - 1
		case '|':
			if i > 0 {
				add(start, i)
			}
			start = i + 1
		}
	}
	if start < len(text) {
		add(start, len(text))
	}
	return cells
}

// withoutAnchor skips the <a id="..."></a> that lets a link point at what follows.
func withoutAnchor(at Place) Place {
	text := at.Visible()
	if !strings.HasPrefix(text, "<a ") {
		return at
	}
	_, rest, _ := strings.Cut(text, ">")
	rest = strings.TrimLeft(strings.TrimPrefix(rest, "</a>"), " ")
	return at.Slice(len(text)-len(rest), len(text))
}
