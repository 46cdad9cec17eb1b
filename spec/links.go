package spec

import (
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// link is a sentence outside the tasks that ties tasks to other tasks or to requirements.
type link struct {
	tasks, needs, covers []Ref
}

// linkPhrases say which side of a sentence comes first in time.
var linkPhrases = []struct {
	words   string
	forward bool
}{
	{" blocks ", true}, {" block ", true}, {" before ", true}, {"→", true}, {"->", true},
	{" depends on ", false}, {" depend on ", false}, {" waits on ", false}, {" requires ", false}, {" after ", false},
}

// readLinks reads the closing prose of a task list: "T013 blocks T015" and "FR-002 → T004–T006".
func (r *reader) readLinks() {
	if len(r.doc.Tasks) == 0 || r.doc.Dialect == Native {
		return
	}
	for i, b := range r.blocks {
		n := r.notes[i]
		if n.task != nil || b.Kind == markdown.Heading || b.Quoted {
			continue
		}
		text := r.text(i)
		if b.Kind == markdown.Code {
			if n.topic == dependenciesTopic && len(mentionsOf(r.own(i), isTaskID)) > 1 {
				r.unread(UnreadDependency, r.own(i), "an order drawn in a code block; the order of the file is used", Harmless)
			}
			continue
		}
		start := 0
		for end := 0; end <= len(text); end++ {
			if end == len(text) || text[end] == ';' || text[end] == '.' && end+1 < len(text) && scan.IsSpace(text[end+1]) {
				r.readLink(r.own(i).Slice(start, end), n.topic == dependenciesTopic, b.Kind == markdown.Row)
				start = end + 1
			}
		}
	}
}

func (r *reader) readLink(sentence Place, aboutOrder, row bool) {
	tasks := mentionsOf(sentence, isTaskID)
	if len(tasks) == 0 {
		return
	}
	text := strings.ReplaceAll(sentence.Visible(), "\n", " ")
	if covers := mentionsOf(sentence, func(id scan.ID) bool { return kindOfID(id) != "" && id.Prefix != "US" }); len(covers) > 0 {
		if last := covers[len(covers)-1].Place; last.End <= tasks[0].Place.Start {
			if row || strings.ContainsAny(r.doc.view[last.End:tasks[0].Place.Start], "→>:") {
				r.doc.links = append(r.doc.links, link{tasks: tasks, covers: covers})
			}
			return
		}
	}
	if !aboutOrder || strings.Contains(text, "independent") || strings.Contains(text, "parallel") {
		return
	}
	for _, phrase := range linkPhrases {
		var before []Ref
		start := 0
		for part := range strings.SplitSeq(text, phrase.words) {
			if len(part) == len(text) {
				break
			}
			refs := mentionsOf(sentence.Slice(start, start+len(part)), isTaskID)
			start += len(part) + len(phrase.words)
			if len(before) > 0 && len(refs) > 0 {
				l := link{tasks: before, needs: refs}
				if phrase.forward {
					l = link{tasks: refs, needs: before}
				}
				r.doc.links = append(r.doc.links, l)
			}
			before = refs
		}
		if start > 0 {
			return
		}
	}
}
