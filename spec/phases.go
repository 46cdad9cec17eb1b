package spec

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/spec/internal/markdown"
)

// Setting returns what a task list says around a task: its opening and its conventions, and the goal and checkpoint of the task's phase.
func (t *Task) Setting() []Place {
	phases := t.Place.Doc.phases
	if t.Group == "" {
		return phases[""]
	}
	return slices.Concat(phases[""], phases[t.Group])
}

// readPhases sorts the text of a task list that is no task's by phase. What a phase says that it covers, its tasks cover.
func (r *reader) readPhases() {
	if r.doc.Part != TasksPart || len(r.doc.Tasks) == 0 {
		return
	}
	members := map[string][]Ref{}
	for _, t := range r.doc.Tasks {
		members[t.Group] = append(members[t.Group], Ref{ID: t.ID})
	}
	r.doc.phases = map[string][]Place{}
	for i, b := range r.blocks {
		if b.Parent != markdown.None || b.Kind == markdown.Heading || r.notes[i].task != nil || r.notes[i].box != nil || r.holdsTask(i) {
			continue
		}
		switch phase := r.phase(i); {
		case phase != "" && members[phase] != nil:
			r.doc.phases[phase] = append(r.doc.phases[phase], r.whole(i))
			r.readPhaseCovers(r.own(i), members[phase])
		case b.Whole.Start < r.doc.Tasks[0].Whole.Start, strings.Contains(strings.ToLower(phase), "convention"):
			r.doc.phases[""] = append(r.doc.phases[""], r.whole(i))
		}
	}
}

func (r *reader) readPhaseCovers(text Place, tasks []Ref) {
	start := strings.Index(text.Visible(), "Covers")
	if start < 0 || r.doc.Dialect == Native {
		return
	}
	line, _, _ := strings.Cut(text.Visible()[start:], "\n")
	if covers := mentionedRequirements(text.Slice(start, start+len(line))); len(covers) > 0 && r.readsAnew() {
		r.doc.links = append(r.doc.links, link{tasks: tasks, covers: covers})
	}
}

var (
	storyNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:user story |US)(\d+)`) })
	freeStory   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^\W*(?:user story |US)(\d+)[^:\n]*:\W*(?:can start after|depends (?:only )?on) (?:the )?foundation(.*)$`)
	})
)

// freeStories has the numbers of the stories that a list lets start once the foundation is laid.
func freeStories(list string) map[string]bool {
	free, above := map[string]bool{}, ""
	for line := range strings.Lines(list) {
		if strings.Contains(line, "oundation") { // the pattern is too slow for every line
			for _, m := range freeStory().FindAllStringSubmatch(above+line, -1) {
				free[m[1]] = !storyNumber().MatchString(m[2]) || strings.Contains(m[2], "independent")
			}
		}
		if line != "\n" {
			above = line
		}
	}
	return free
}
