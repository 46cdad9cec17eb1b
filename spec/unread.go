package spec

import (
	"strings"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
)

// listUnread goes over what no reader took, so that nothing is dropped silently.
func (r *reader) listUnread() {
	for _, open := range r.page.Unclosed {
		what := "code fence"
		if strings.HasPrefix(r.doc.Text[open.Start:], "<!--") {
			what = "comment"
		}
		r.unread(Unclosed, r.place(open), "this "+what+" is never closed, so what follows it is not read")
	}
	for i, b := range r.blocks {
		n, text := r.notes[i], r.text(i)
		switch {
		case b.Kind == markdown.Code:
			if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") && looksLikeStructure(text) {
				r.unread(UnreadBox, r.own(i), "indented so far that Markdown reads it as code")
			}
			continue
		case b.Quoted:
			if _, isBox := scan.BoxAt(text); isBox && b.Kind == markdown.Item {
				r.unread(UnreadBox, r.own(i), "a box inside a quotation")
			}
			continue
		case n.defines || n.role == BulletRole:
		case n.box != nil && n.task == nil && n.owner == nil && n.box.Mark != "P":
			r.unread(UnreadBox, r.own(i), r.whyNoTask())
		case n.task == nil && r.doc.Part == SpecPart:
			r.listUnreadRequirement(i)
		}
		r.listRunOnLines(i)
	}
}

func (r *reader) whyNoTask() string {
	if len(r.doc.Tasks) > 0 {
		return "a box without a task id, read as a checklist item"
	}
	return "a box outside a task list, read as a checklist item"
}

func (r *reader) listUnreadRequirement(i int) {
	n, text := r.notes[i], r.text(i)
	id, _, marked, hasID := scan.LeadingID(strings.TrimLeft(text, "~*"))
	_, waved := notApplicable(text)
	switch {
	case hasID && kindOfID(id) != "" && (marked || text[0] == '~'):
		r.unread(UnreadRequirement, r.own(i), "read as a mention of "+id.Text+", not as its definition")
	case r.doc.Dialect == Native && n.owner == nil && !waved && r.isTopItem(i) && !r.isBullet(i) &&
		(n.topic == requirementsTopic || n.topic.lens() != ""):
		r.unread(UnreadRequirement, r.own(i), "a bullet with no id such as **R1**, so no task has to cover it")
	}
}

// listRunOnLines finds structure that Markdown joined to the paragraph above it.
func (r *reader) listRunOnLines(i int) {
	own := r.own(i)
	text := own.Visible()
	for start := strings.IndexByte(text, '\n') + 1; start > 0; {
		line, _, more := strings.Cut(text[start:], "\n")
		trimmed := strings.TrimLeft(line, " \t")
		at := own.Slice(start+len(line)-len(trimmed), start+len(line))
		label, value, _ := strings.Cut(strings.TrimLeft(trimmed, "-+* "), ": ")
		switch b := bulletOf(label); {
		case looksLikeStructure(trimmed):
			r.unread(UnreadBox, at, "indented so far that Markdown joins it to the line above")
		case b != notBullet && b < citesBullet && (strings.HasPrefix(value, "`") || b == coversBullet || b == needsBullet) && label[0] < 'a':
			r.unread(UnreadBullet, at, label+": is joined to the line above; make it a bullet of its own")
		}
		if start += len(line) + 1; !more {
			break
		}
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
