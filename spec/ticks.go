package spec

import (
	"slices"
	"strings"
)

// taskStatus is a place that holds progress: a box, a cell or field, or the end of a title.
type taskStatus struct {
	Place
	open, done string // what the place holds in either state
	ticked     bool
	fixed      bool // it says something other than progress, such as [P]
	manual     bool // only a person may tick it
}

func boxStatus(inside Place) *taskStatus {
	text := inside.Source()
	return &taskStatus{Place: inside, open: " ", done: "x", ticked: isTick(text), fixed: text == "~" || text == "P"}
}

// doneSign is added to the title of a task whose form has no box.
const doneSign = " ☑"

// titleStatus is the status at the end of a title, and the title without it.
func titleStatus(title Place) (*taskStatus, Place) {
	bare, ticked := strings.CutSuffix(title.Visible(), doneSign)
	return &taskStatus{Place: title.Slice(len(bare), title.End-title.Start), done: doneSign, ticked: ticked}, title.Slice(0, len(bare))
}

// Tick returns the edits that mark a task and its steps as done, or as not done. A task with no
// box gets ☑ after its title. The box of one of its ManualSteps is left for a person to tick.
func (t *Task) Tick(done bool) []Edit {
	var edits []Edit
	for _, m := range t.statuses {
		switch {
		case m.ticked == done || m.fixed || m.manual && t.Kind != ManualTask:
		case done:
			edits = append(edits, Edit{m.Place, m.done})
		default:
			edits = append(edits, Edit{m.Place, m.open})
		}
	}
	return edits
}

// Unticked is Source with every task open, so that progress does not count as a change.
func (p Place) Unticked() string {
	if p.IsZero() {
		return ""
	}
	var b strings.Builder
	copied := p.Start
	first, _ := slices.BinarySearchFunc(p.Doc.statuses, p.Start, func(m *taskStatus, offset int) int { return m.Start - offset })
	for _, m := range p.Doc.statuses[first:] {
		if m.End > p.End {
			break
		}
		if !m.fixed {
			b.WriteString(p.Doc.Text[copied:m.Start] + m.open)
			copied = m.End
		}
	}
	return b.String() + p.Doc.Text[copied:p.End]
}

func isTick(text string) bool { return strings.ContainsAny(text, "xX✓✔✅") }

// reopenQueued reads [~] as Kiro and Conductor mean it: work that is queued or begun, and not dropped.
func (d *Document) reopenQueued() {
	for _, m := range d.statuses {
		m.fixed = m.fixed && m.Source() != "~"
	}
	for _, t := range d.Tasks {
		t.Dropped = false
	}
}
