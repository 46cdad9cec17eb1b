package spec

import (
	"path/filepath"
	"slices"
)

// listUnreadFiles reports what only the whole feature shows: a file that gave nothing, and tasks
// outside its task list.
func (f *Feature) listUnreadFiles() {
	isEmpty := len(f.Requirements)+len(f.Tasks) == 0
	for _, doc := range f.Docs {
		switch {
		case doc.Part == CompanionPart, doc.Part == SpecPart && len(doc.Requirements) > 0 && len(doc.Tasks) == 0:
		case doc.Part == TasksPart && len(doc.Tasks) == 0 && hasBody(doc):
			doc.addUnreadFile("no task was read from this task list", Lost)
		case len(doc.Tasks) > 0 && doc != f.TaskList:
			reason := "the feature's tasks are those in " + filepath.Base(f.TaskList.Path) + ", so no run will do this one"
			for _, t := range doc.Tasks {
				doc.Unread = append(doc.Unread, Unread{UnreadBox, t.Place, reason, lossOfOtherTask(t)})
			}
		case doc.Dialect == Native:
		case isEmpty && doc.looksLikePlan && hasBody(doc):
			doc.addUnreadFile("no requirement or task was read from this file", Lost)
		case isEmpty && hasBody(doc):
			doc.addUnreadFile("no requirement or task was read from this file", Doubtful)
		case len(doc.Tasks)+len(doc.Requirements) == 0 && isSpecName(filepath.Base(doc.Path)) && hasBody(doc):
			doc.addUnreadFile("no requirement was read from this spec", Lost)
		}
		slices.SortStableFunc(doc.Unread, func(a, b Unread) int { return a.Place.Start - b.Place.Start })
	}
}

func lossOfOtherTask(t *Task) Loss {
	if t.Done {
		return Harmless
	}
	return Doubtful
}

func hasBody(doc *Document) bool {
	return slices.ContainsFunc(doc.Passages, func(p Passage) bool { return p.Form != HeadingForm }) || len(doc.Passages) > 2
}

// addUnreadFile speaks of the whole file only if no place in it can be pointed at.
func (d *Document) addUnreadFile(reason string, loss Loss) {
	if !slices.ContainsFunc(d.Unread, func(u Unread) bool { return u.Loss == Lost }) {
		d.Unread = append(d.Unread, Unread{UnreadFile, Place{Doc: d}, reason, loss})
	}
}
