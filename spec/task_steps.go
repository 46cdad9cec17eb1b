package spec

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// This file reads the steps of a plan that follows no format. In a spec the same shapes are a
// roadmap or an explanation, so they count only where the document is a plan.

// isPlan goes by the file's folder. A name or a title may only speak of plans, so it counts in a
// file with no requirements; "Step 1" under a heading about the work counts in one with no goals either.
func (r *reader) isPlan() bool {
	if r.doc.Dialect == Native || isSpecName(r.name) || strings.HasSuffix(stem(r.name), "-design") {
		return false
	}
	hasTopic := func(t topic) bool { return slices.ContainsFunc(r.notes, func(n note) bool { return n.named == t }) }
	hasSteps := func() bool {
		return slices.ContainsFunc(r.stepHeadings(), func(e entry) bool { return r.isAboutWork(e.block) })
	}
	switch {
	case saysPlan(path.Base(r.folder)), saysPlan(path.Base(path.Dir(r.folder))):
		return true
	case saysPlan(stem(r.name)), saysPlan(r.doc.Title):
		return !hasTopic(requirementsTopic) || hasSteps()
	}
	return !hasTopic(requirementsTopic) && !hasTopic(goalsTopic) && hasSteps()
}

// saysPlan reports whether a name or title opens or closes with that word, as in "Plan: Loans".
func saysPlan(name string) bool {
	kind, _, _ := strings.Cut(name, ":")
	for _, part := range [...]string{kind, name} {
		words := scan.Words(part)
		if slices.Contains(planWords, words[strings.LastIndexByte(words, ' ')+1:]) {
			return true
		}
	}
	return startsWithWord(name, "execplan", "plan-", "plan_", "plan for", "plan de", "plan d'", "plano de", "implementation plan")
}

// isAboutWork reports whether a block stands under a heading such as "Changes" or "Implementation".
func (r *reader) isAboutWork(i int) bool {
	s := r.blocks[i].Section
	return s != markdown.None && s != r.title && !r.isAside(i) && containsAny(r.notes[s].words, workPhrases)
}

// isAside reports whether a block stands in a part of a plan that is not its work.
func (r *reader) isAside(i int) bool {
	if t := r.notes[i].topic; t != noTopic && !r.isTaskList(t) && t != dependenciesTopic && !r.is(i, markdown.Heading) {
		return true
	}
	return r.isWithin(i, func(s int) bool {
		t := r.notes[s].topic
		isNoWork := t == backgroundTopic || t == criteriaTopic || t == outOfScopeTopic || t.lens() != ""
		return !r.isPhase(s) && (isNoWork || containsAny(r.notes[s].words, proofPhrases))
	})
}

// isPhase knows "Phase 3: Testing", which is work whatever it is called.
func (r *reader) isPhase(heading int) bool {
	_, _, ok := r.labelledHeading(heading, phaseWords)
	return ok
}

// topBoxes lists the boxes that are wanted and stand under no other. They are named after their first words.
func (r *reader) topBoxes(wanted func(i int) bool) []entry {
	var entries []entry
	for i := 0; i < len(r.blocks); i++ {
		if box := r.notes[i].box; box == nil || box.Mark == "P" || r.text(i) == "" || !wanted(i) {
			continue
		}
		title := withoutLeadIn(r.own(i))
		entries = append(entries, entry{block: i, id: scan.Slug(title.Visible()), title: title})
		i = r.blocks[i].Next - 1
	}
	return entries
}

// withoutLeadIn skips Conductor's "Task:" and an ExecPlan's time stamp.
func withoutLeadIn(title Place) Place {
	text := title.Visible()
	rest, isLabelled := afterLabel(text, taskWords)
	if stamp, after, _ := strings.Cut(text, ") "); !isLabelled && after != "" && strings.HasPrefix(stamp, "(20") {
		rest = after
	}
	return title.Slice(len(text)-len(rest), len(text))
}

// labelledBoxes finds Conductor's "Task: Title", and the boxes beside them.
func (r *reader) labelledBoxes() []entry {
	sections := map[int]bool{}
	for i, n := range r.notes {
		if _, ok := afterLabel(r.text(i), taskWords); ok && n.box != nil {
			sections[r.blocks[i].Section] = true
		}
	}
	return r.topBoxes(func(i int) bool { return sections[r.blocks[i].Section] })
}

// boxesUnder is the form of the boxes that stand under one heading.
func (r *reader) boxesUnder(heading string) func() []entry {
	return func() []entry {
		return r.topBoxes(func(i int) bool {
			return r.blocks[i].Section != markdown.None && r.notes[r.blocks[i].Section].words == heading
		})
	}
}

// phaseBoxes finds the boxes of a plan in which most phases have some.
func (r *reader) phaseBoxes() []entry {
	phases, boxes, filled := r.phaseHeadings(), r.workBoxes(), 0
	for _, phase := range phases {
		if r.holdsOneOf(phase, boxes) {
			filled++
		}
	}
	if filled*2 <= len(phases) {
		return nil
	}
	return boxes
}

func (r *reader) holdsOneOf(outer entry, sorted []entry) bool {
	i, _ := slices.BinarySearchFunc(sorted, outer.block, byBlock)
	return i < len(sorted) && sorted[i].block < r.blocks[outer.block].Next
}

func byBlock(e entry, block int) int { return e.block - block }

func (r *reader) workBoxes() []entry { return r.topBoxes(func(i int) bool { return !r.isAside(i) }) }

// stepHeadings finds "Step 1: Title", or else "1.2 Title" within a phase, and the phases beside
// them that have no steps.
func (r *reader) stepHeadings() []entry {
	steps := r.labelledHeadings(stepWords)
	phases := r.labelledHeadings(phaseWords)
	if len(steps) == 0 {
		steps = r.boxlessIDs(func(i int, id scan.ID, _ bool) bool {
			at, isInPhase := slices.BinarySearchFunc(phases, r.blocks[i].Section, byBlock)
			return isInPhase && r.is(i, markdown.Heading) && strings.HasPrefix(id.Text, phases[at].id+".")
		})
	}
	holdsStep := func(phase entry) bool { return r.holdsOneOf(phase, steps) }
	if slices.ContainsFunc(phases, holdsStep) {
		steps = append(slices.DeleteFunc(phases, holdsStep), steps...)
		slices.SortFunc(steps, func(a, b entry) int { return a.block - b.block })
	}
	return r.withUniqueIDs(steps)
}

// boldSteps finds paragraphs that open with "**Step 1: Title**". Each holds what follows it.
func (r *reader) boldSteps() []entry {
	var entries []entry
	for i, b := range r.blocks {
		if !r.is(i, markdown.Paragraph) || b.Parent != markdown.None || !strings.HasPrefix(r.text(i), "**") || r.isAside(i) {
			continue
		}
		for _, words := range [...][]string{stepWords, taskWords} {
			rest, _ := cutWord(r.text(i)[len("**"):], words...)
			if id, title, _, ok := scan.LeadingID(rest); ok && len(rest) < len(r.text(i))-len("**") {
				entries = append(entries, r.entryAt(i, id.Text, b.Text.End-len(rest)+title))
			}
		}
	}
	for n, e := range entries {
		step := &r.blocks[e.block]
		for step.Next < len(r.blocks) && !r.is(step.Next, markdown.Heading) && (n+1 == len(entries) || step.Next < entries[n+1].block) {
			step.Whole.End, step.Next = r.blocks[step.Next].Whole.End, r.blocks[step.Next].Next
		}
	}
	return r.withUniqueIDs(entries)
}

func (r *reader) phaseHeadings() []entry { return r.withUniqueIDs(r.labelledHeadings(phaseWords)) }

// labelledHeadings finds the outermost headings that open with one of the words and a number.
func (r *reader) labelledHeadings(words []string) []entry {
	var entries []entry
	for i := 0; i < len(r.blocks); i++ {
		if e, _, ok := r.labelledHeading(i, words); ok && i != r.title && !r.isAside(i) {
			entries, i = append(entries, e), r.blocks[i].Next-1
		}
	}
	return entries
}

// numberedHeadings finds "1. Title" under a heading about the work, or else as the plan's own sections.
func (r *reader) numberedHeadings() []entry {
	var listed, sections []entry
	outline := false // the numbers are those of a document's chapters, such as "1. Overview"
	for i := 0; i < len(r.blocks); i++ {
		if !r.is(i, markdown.Heading) || i == r.title {
			continue
		}
		id, rest, marked, ok := scan.LeadingID(r.text(i))
		if !ok || id.Prefix != "" || !marked && !strings.Contains(id.Text, ".") {
			continue
		}
		e := r.entryAt(i, id.Text, r.notes[i].start+rest)
		switch named := r.notes[i].named; {
		case r.isAboutWork(i):
			listed, i = append(listed, e), r.blocks[i].Next-1
		case r.blocks[i].Section == r.title:
			outline = outline || named == intentTopic || named == backgroundTopic || named == goalsTopic || named == requirementsTopic
			sections = append(sections, e)
		}
	}
	if len(listed) > 0 || outline || len(sections) < 2 {
		return r.withUniqueIDs(listed)
	}
	return sections
}

// seriesHeadings finds headings that count from 1 under any other word, such as "Session 1" or
// "Gap 1", where they are the plan's own sections or stand under a heading about the work.
func (r *reader) seriesHeadings() []entry {
	var series []entry
	label := ""
	for i, b := range r.blocks {
		if !r.is(i, markdown.Heading) || i == r.title || b.Section != r.title && !r.isAboutWork(i) {
			continue
		}
		word, _, _ := strings.Cut(withoutOrnament(r.text(i)), " ")
		e, _, ok := r.labelledHeading(i, []string{word})
		if !ok || startsWithWord(word, otherSeriesWords...) || startsWithWord(word, requirementWords...) {
			continue
		}
		if e.id == "1" && len(series) < 2 {
			series, label = nil, word
		}
		if word == label && e.id == strconv.Itoa(len(series)+1) {
			series = append(series, e)
		}
	}
	if len(series) < 2 || r.holdsBox(series[0].block) {
		return nil // its boxes are the tasks
	}
	return series
}

// numberedSteps finds the numbered lists under headings about the work. One that a heading calls
// the steps outranks the others, which then explain it.
func (r *reader) numberedSteps() []entry {
	var steps, others []entry
	for i, b := range r.blocks {
		if !r.isTopItem(i) || b.Number == markdown.None || r.text(i) == "" || !r.isAboutWork(i) {
			continue
		}
		e := r.entryAt(i, strconv.Itoa(b.Number), r.notes[i].start)
		if r.isTaskList(r.notes[i].topic) || containsAny(r.notes[b.Section].words, []string{"step", "order", "reihenfolge", "順序"}) {
			steps = append(steps, e)
		} else {
			others = append(others, e)
		}
	}
	if len(steps) == 0 {
		steps = others
	}
	return r.withUniqueIDs(steps)
}

// withUniqueIDs numbers the entries through, if the document starts its count again.
func (r *reader) withUniqueIDs(entries []entry) []entry {
	entries = r.withoutRecaps(entries)
	ids := make(map[string]bool, len(entries))
	for _, e := range entries {
		ids[scan.Key(e.id)] = true
	}
	if len(ids) < len(entries) {
		for i := range entries {
			entries[i].id = strconv.Itoa(i + 1)
		}
	}
	return entries
}
