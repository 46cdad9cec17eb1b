package spec

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// listUnread goes over what no reader took, so that nothing is dropped silently.
func (r *reader) listUnread() {
	for _, open := range r.page.Unclosed {
		what := "code fence"
		if strings.HasPrefix(r.doc.Text[open.Start:], "<!--") {
			what = "comment"
		}
		r.unread(Unclosed, r.place(open), "this "+what+" is never closed, so what follows it is not read", Lost)
	}
	for _, todo := range r.page.BadTodos {
		r.unread(UnreadBox, r.place(todo), "a todo is read only from valid YAML, with a content and one key to a line", Lost)
	}
	for i, b := range r.blocks {
		n, text := &r.notes[i], r.text(i)
		switch {
		case b.Kind == markdown.Code:
			if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") && looksLikeStructure(text) {
				r.unread(UnreadBox, r.own(i), "indented so far that Markdown reads it as code", r.lossOfSlip(i, text))
			}
			continue
		case b.Quoted:
			if box, isBox := scan.BoxAt(text); isBox && b.Kind == markdown.Item {
				r.unread(UnreadBox, r.own(i), "a box inside a quotation", r.lossOfBox(i, box))
			}
			continue
		case n.defines || n.role == BulletRole || n.recap:
		case n.box != nil && n.box.Mark != "P" && n.owner == nil:
			r.unread(UnreadBox, r.own(i), r.whyNoTask(), r.lossOfBox(i, *n.box))
		case n.box != nil && n.task != nil && n.task.Done && !n.status.ticked && !n.status.fixed && !n.status.manual:
			r.unread(UnreadBox, r.own(i), "an open step of task "+n.task.ID+", which is ticked, so no run will do it", Lost)
		case n.task == nil && r.doc.Part == SpecPart:
			r.listUnreadRequirement(i)
		}
		r.listRunOnLines(i)
	}
	r.listUnreadTasks()
	r.listUnreadSteps()
}

func (r *reader) whyNoTask() string {
	if len(r.doc.Tasks) > 0 {
		return "a box that belongs to no task, so no run will do it"
	}
	return "a box outside a task list, so no run will do it"
}

// lossOfBox tells work from a list for people: a review of the document, or a guide to trying the result.
func (r *reader) lossOfBox(i int, box scan.Box) Loss {
	isForPeople := func(s int) bool {
		n := r.notes[s]
		return n.topic == criteriaTopic || n.topic == backgroundTopic && r.doc.Part == SpecPart || containsAny(n.words, reviewPhrases) && !r.isPhase(s)
	}
	switch {
	case isTick(box.Mark), r.notes[i].topic == outOfScopeTopic, strings.HasSuffix(r.folder, "checklists"):
		return Harmless
	case r.doc.Part == CompanionPart, r.blocks[i].Quoted, r.notes[i].topic == criteriaTopic, r.isWithin(i, isForPeople):
		return Doubtful
	case r.doc.Dialect == Native && r.doc.Part == SpecPart && len(r.doc.Tasks) == 0:
		return Doubtful
	case r.doc.Dialect != Native && r.standsApart(i):
		return Apart
	}
	return Lost
}

// standsApart knows a list of approvals or of things to see to: a box with no id that orders no
// change, under no heading of a phase or of tasks, in a section before the first task or after the last.
func (r *reader) standsApart(i int) bool {
	section := r.blocks[i].Section
	if _, _, _, hasID := scan.LeadingID(r.text(i)); hasID || r.notes[i].box == nil || mention.IsInstruction(r.text(i)) {
		return false
	}
	if section == markdown.None || section == r.title || r.isWithin(i, r.setsOutWork) {
		return false
	}
	whole, tasks := r.whole(section), r.doc.Tasks
	return len(tasks) == 0 || whole.End <= tasks[0].Whole.Start || whole.Start > tasks[len(tasks)-1].Whole.Start
}

// setsOutWork knows the heading of a task list or of a phase, but not "Phase 1 Acceptance", which lists what a phase is judged by.
func (r *reader) setsOutWork(heading int) bool {
	_, title, isPhase := r.labelledHeading(heading, phaseWords)
	return isPhase && topicOf(scan.Words(title)) != criteriaTopic || r.isTaskList(r.ownTopic(heading))
}

// lossOfSlip judges a line that a slip of indentation has hidden. Within a task it still reaches the agent.
func (r *reader) lossOfSlip(i int, line string) Loss {
	box, isBox := scan.BoxAt(line[2:])
	_, _, _, hasID := scan.LeadingID(line[2+box.Rest:])
	switch {
	case r.doc.Dialect == Native:
		return Lost
	case r.notes[i].task != nil && !hasID, r.doc.Part == CompanionPart:
		return Harmless
	case isBox:
		return r.lossOfBox(i, box)
	}
	return Lost
}

func (r *reader) listUnreadRequirement(i int) {
	n, text := r.notes[i], r.text(i)
	id, _, marked, hasID := scan.LeadingID(strings.TrimLeft(text, "~*"))
	switch {
	case hasID && kindOfID(id) != "" && (marked || text[0] == '~'):
		r.notes[i].recap = true
		loss := Harmless
		if r.notes[i].topic == requirementsTopic && n.owner == nil && text[0] != '~' && !r.defined[scan.Key(id.Text)] {
			loss = Lost
		}
		r.unread(UnreadRequirement, r.own(i), "read as a mention of "+id.Text+", not as its definition", loss)
	case r.doc.Dialect == Native && n.owner == nil && r.isTopItem(i) && !r.isBullet(i) && (n.topic == requirementsTopic || n.topic.lens() != ""):
		if _, waved := notApplicable(text); !waved {
			r.unread(UnreadRequirement, r.own(i), "a bullet with no id such as **R1**, so no task has to cover it", Lost)
		}
	}
}

// listUnreadTasks finds an item that goes on with the count of the tasks before it, but has no box.
func (r *reader) listUnreadTasks() {
	var last string // the id of the last task in this list
	for i := range r.blocks {
		n := &r.notes[i]
		switch {
		case r.is(i, markdown.Heading):
			last = ""
		case n.task != nil && n.defines:
			last = n.task.ID
		case n.owner == nil && n.box == nil && last != "" && r.isTopItem(i) && !r.holdsTask(i) && r.followsTask(i, last):
			r.unread(UnreadBox, r.own(i), "numbered like a task, but it has no box, so no run will do it", Lost)
		}
	}
}

// listUnreadSteps finds a step or phase of a plan that gave no task, though others beside it did.
func (r *reader) listUnreadSteps() {
	if !r.plan && r.doc.Part != TasksPart || len(r.doc.Tasks) == 0 || r.doc.Dialect == Native {
		return
	}
	steps := r.labelledHeadings(slices.Concat(taskWords, stepWords, phaseWords))
	if !slices.ContainsFunc(steps, func(e entry) bool { return r.holdsTask(e.block) }) {
		return // they explain tasks that are listed elsewhere
	}
	for _, e := range steps {
		i := e.block
		hasList := slices.ContainsFunc(r.blocks[i:r.blocks[i].Next], func(b markdown.Block) bool { return b.Kind == markdown.Item })
		if hasList && !r.holdsBox(i) && !r.holdsTask(i) && !r.notes[i].recap && !saysDone(r.text(i)) && r.notes[i].topic != outOfScopeTopic && !r.isUnder(i, dependenciesTopic) {
			r.unread(UnreadBox, r.own(i), "this part has no task, though those beside it have, so no run will do it", Lost)
		}
	}
}

func (r *reader) holdsTask(i int) bool {
	return slices.ContainsFunc(r.notes[i:r.blocks[i].Next], func(n note) bool { return n.task != nil })
}

func (r *reader) followsTask(i int, task string) bool {
	before, _ := scan.IDAt(task, 0)
	major, _ := scan.Integer(strings.TrimLeft(task[len(before.Prefix):], "-"))
	number := r.blocks[i].Number
	if id, _, _, ok := scan.LeadingID(r.text(i)); ok && id.Prefix == before.Prefix {
		number, _ = scan.Integer(strings.TrimLeft(id.Text[len(id.Prefix):], "-"))
		return number == major+1 || number == major && strings.Contains(id.Text, ".")
	}
	return before.Text != "" && before.Prefix == "" && number > major
}

// listRunOnLines finds structure that Markdown joined to the paragraph above it.
func (r *reader) listRunOnLines(i int) {
	own := r.own(i)
	first, rest, _ := strings.Cut(own.Visible(), "\n")
	start := len(first) + 1
	for line := range strings.Lines(rest) {
		line = strings.TrimSuffix(line, "\n")
		trimmed := strings.TrimLeft(line, " \t")
		at := own.Slice(start+len(line)-len(trimmed), start+len(line))
		label, value, _ := strings.Cut(strings.TrimLeft(trimmed, "-+* "), ": ")
		switch b := bulletOf(label); {
		case looksLikeStructure(trimmed):
			r.unread(UnreadBox, at, "indented so far that Markdown joins it to the line above", r.lossOfSlip(i, trimmed))
		case b != notBullet && b < citesBullet && (strings.HasPrefix(value, "`") || b == coversBullet || b == needsBullet) && label[0] < 'a':
			r.unread(UnreadBullet, at, label+": is joined to the line above; make it a bullet of its own", Harmless)
		}
		start += len(line) + 1
	}
}

func looksLikeStructure(line string) bool {
	if len(line) < 4 || !strings.ContainsRune("-*+", rune(line[0])) || line[1] != ' ' {
		return false
	}
	_, isBox := scan.BoxAt(line[2:])
	id, _, marked, _ := scan.LeadingID(line[2:])
	return isBox || marked && kindOfID(id) != ""
}
