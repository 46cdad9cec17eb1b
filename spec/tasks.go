package spec

import (
	"cmp"
	"slices"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// entry is a block that could be a task.
type entry struct {
	block int
	id    string
	title Place // what follows the id

	inferred bool // see Task.IsInferred

	// The rest is for YAML, XML and tables.
	data   *Task // what its fields say
	status *taskStatus
	text   string // the title, where the source has escapes
}

// entryAt is a block whose title starts at an offset.
func (r *reader) entryAt(i int, id string, start int) entry {
	return entry{block: i, id: id, title: Place{r.doc, start, r.blocks[i].Text.End}}
}

// taskForms lists the ways in which the document may write its tasks, the plainest first.
func (r *reader) taskForms() []func() []entry {
	switch {
	case r.doc.Part == CompanionPart:
		return nil
	case r.doc.Part == TasksPart:
		return []func() []entry{
			r.lettered, r.numbered, r.taskHeadings, r.idHeadings, r.otherIDs, r.rowsOrBoxes, r.elements,
			r.stepHeadings, r.ownIDHeadings, r.letteredLines, r.pointHeadings,
		}
	case !r.alone:
		return []func() []entry{r.taskHeadings, r.lettered, r.numbered, r.idHeadings, r.plainBoxes}
	}
	forms := []func() []entry{r.todos, r.elements, r.taskHeadings, r.lettered, r.numbered, r.idHeadings, r.rowsOrBoxes, r.labelledBoxes}
	if r.plan {
		// An ExecPlan's progress is its tasks, whatever its milestones say. A checklist is the work of a plan that has no other.
		return append(forms, r.boxesUnder("progress"), r.stepHeadings, r.trackBoxes, r.phaseBoxes, r.phaseHeadings, r.numberedHeadings,
			r.boldSteps, r.seriesHeadings, r.workBoxes, r.numberedSteps, r.boxesUnder("checklist"))
	}
	return forms
}

// readTasks picks the one form in which the document writes its tasks. In the others, boxes are
// steps or review lists.
func (r *reader) readTasks() {
	for _, form := range r.taskForms() {
		entries := r.withoutRecaps(form())
		if len(entries) == 0 {
			continue
		}
		byID := make(map[string]*Task, len(entries))
		for _, e := range r.withLaterBoxes(entries) {
			r.addTask(e, byID)
			r.doc.tasksAreData = e.data != nil
		}
		r.readSteps()
		return
	}
}

// withoutRecaps drops the entries that only repeat an earlier one, in a section that reports on the work.
func (r *reader) withoutRecaps(entries []entry) []entry {
	if r.doc.Dialect == Native {
		return entries
	}
	firsts := make(map[string]entry, len(entries))
	return slices.DeleteFunc(entries, func(e entry) bool {
		first, repeats := firsts[e.id]
		if !repeats || isSlug(e.id) {
			firsts[e.id] = e
			return false
		}
		elsewhere := r.blocks[first.block].Section != r.blocks[e.block].Section
		reports := r.isReport(e.block) && !r.isReport(first.block)
		r.notes[e.block].recap = elsewhere && reports && (r.notes[e.block].box == nil || scan.Slug(first.title.Visible()) == scan.Slug(e.title.Visible()))
		return r.notes[e.block].recap
	})
}

func (r *reader) addTask(e entry, byID map[string]*Task) {
	i, n := e.block, &r.notes[e.block]
	t := e.data
	if t == nil {
		t = &Task{}
	}
	t.ID, t.Kind, t.inferred = e.id, cmp.Or(t.Kind, CodeTask), e.inferred
	t.Whole, t.Body, t.Section, t.Group = r.whole(i), r.whole(i), r.heading(i), r.phase(i)
	t.Optional = strings.Contains(r.doc.view[min(n.start, e.title.Start):e.title.Start], e.id+"* ") || r.doc.Dialect != Native && r.isPutOff(i)
	if n.box != nil {
		t.Optional = t.Optional || n.box.Optional
		t.Parallel = n.box.Mark == "P" || startsWithWord(r.text(i), "[P]", "(P)")
	}
	if title := r.readProgress(e, t); r.blocks[i].Tag {
		t.Place, t.Title, t.Covers = title, scan.Title(title.Visible()), mentionedRequirements(title)
	} else {
		r.narrow(i, title)
		r.readTaskLine(i, t)
	}
	t.Title = cmp.Or(e.text, t.Title)

	t.Parent = n.task
	if dot := strings.LastIndexByte(t.ID, '.'); dot > 0 && t.Parent == nil {
		t.Parent = byID[t.ID[:dot]]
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

// readProgress finds where a task says whether it is done, and returns its title without that.
func (r *reader) readProgress(e entry, t *Task) Place {
	n, title := &r.notes[e.block], e.title
	var m *taskStatus
	switch {
	case e.status != nil:
		m, t.Dropped = e.status, e.status.fixed
		r.doc.statuses = append(r.doc.statuses, m)
	case n.box != nil && n.box.Mark != "P":
		m, t.Dropped = n.status, n.box.Mark == "~"
	default:
		m, title = r.headingBox(e.block, title)
		if m == nil {
			m, title = titleStatus(title)
		}
		r.doc.statuses = append(r.doc.statuses, m)
		t.Done = r.is(e.block, markdown.Heading) && (saysDone(r.text(e.block)) || r.hasStatusDone(e.block)) || strings.Contains(title.Visible(), "✅")
	}
	t.Done, t.statuses = t.Done || m.ticked, []*taskStatus{m}
	return title
}

// headingBox finds the box in "### [ ] Task 1" or "### 1.1 [ ] Title", and returns the title without it.
func (r *reader) headingBox(i int, title Place) (*taskStatus, Place) {
	for _, at := range [...]Place{r.own(i), title} {
		if box, ok := scan.BoxAt(at.Visible()); ok && (box.Mark == " " || isTick(box.Mark)) && r.is(i, markdown.Heading) {
			title.Start = max(title.Start, at.Start+box.Rest)
			return boxStatus(at.Slice(box.Start, box.Start+len(box.Mark))), title
		}
	}
	return nil, title
}

// saysDone reports whether a heading has a check mark, or ends in a word such as DONE or "(completed)".
func saysDone(heading string) bool {
	if strings.ContainsAny(heading, "✅✓✔") {
		return true
	}
	last := strings.Trim(heading[strings.LastIndexByte(heading, ' ')+1:], "*")
	word := strings.Trim(last, "()[]")
	// One bracket alone ends a longer remark, as in "(when the order is complete)".
	setApart := len(last)-len(word) > 1 || word == strings.ToUpper(word)
	return setApart && isDoneWord(word)
}

// hasStatusDone finds "Status: completed" among the first blocks under a heading.
func (r *reader) hasStatusDone(heading int) bool {
	const reach = 4
	for i := heading + 1; i < min(r.blocks[heading].Next, heading+1+reach) && !r.is(i, markdown.Heading); i++ {
		for _, f := range r.notes[i].fields {
			if strings.EqualFold(f.Label, "status") {
				line, _, _ := strings.Cut(r.doc.view[f.Value:f.End], "\n")
				return isDoneWord(strings.Trim(withoutOrnament(line), "*_`.✅ "))
			}
		}
	}
	return false
}

func isDoneWord(word string) bool {
	return slices.Contains([]string{"done", "complete", "completed"}, strings.ToLower(word))
}

// readTaskLine reads the tags that open a task's text, and the references and paths within it.
func (r *reader) readTaskLine(i int, t *Task) {
	n := &r.notes[i]
	t.Covers = append(t.Covers, citedCriteria(r.own(i))...)
	for {
		if strings.HasPrefix(r.text(i), `\[`) {
			n.start++
		}
		text := r.text(i)
		end := strings.IndexAny(text, "])")
		if end < 2 || end > 24 || text[0] != '[' && !strings.HasPrefix(text, "(P)") && !strings.HasPrefix(text, "(AC") || strings.HasPrefix(text[end+1:], "(") {
			break
		}
		t.Parallel = t.Parallel || strings.TrimSuffix(text[1:end], `\`) == "P"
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
		t.Covers = append(t.Covers, mentionedRequirements(withoutSampleData(t.Place))...)
		t.Needs = append(t.Needs, mentionedNeeds(t.Place)...)
		t.noteIfManual(t.Place, t.statuses[0])
	}
}

// readSteps gives each task the boxes under it. A task with no box of its own is done when they are.
func (r *reader) readSteps() {
	steps := map[*Task][]*taskStatus{}
	for i, n := range r.notes {
		if n.box != nil && n.task != nil && !n.defines {
			n.status.manual = n.task.statuses[0].manual
			n.task.noteIfManual(r.own(i), n.status)
			steps[n.task] = append(steps[n.task], n.status)
		}
	}
	for t, statuses := range steps {
		own := t.statuses[0]
		forAgent := slices.DeleteFunc(slices.Clone(statuses), func(m *taskStatus) bool { return m.manual })
		if own.done == doneSign && !own.ticked {
			if len(forAgent) > 0 {
				t.statuses = nil
			} else {
				forAgent = statuses
			}
			t.Done = t.Done || !slices.ContainsFunc(forAgent, func(m *taskStatus) bool { return !m.ticked })
		}
		t.statuses = append(t.statuses, statuses...)
	}
}

// phase is the outermost heading above a block that is neither the title nor just "Tasks".
func (r *reader) phase(i int) string {
	phase := ""
	for s := r.blocks[i].Section; s != markdown.None; s = r.blocks[s].Section {
		if s != r.title && !r.isTaskList(r.ownTopic(s)) {
			phase = r.notes[s].heading
		}
	}
	return phase
}
