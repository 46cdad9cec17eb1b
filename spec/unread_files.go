package spec

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
)

// listUnreadFiles reports what only the whole feature shows: a file that gave nothing, and tasks
// outside its task list.
func (f *Feature) listUnreadFiles() {
	isEmpty := len(f.Requirements)+len(f.Tasks) == 0
	for _, doc := range f.Docs {
		isBesideList := len(f.Tasks) > 0 && len(doc.Tasks) == 0 && doc.Part == SpecPart && doc.Dialect != Native
		for i, u := range doc.Unread {
			if isBesideList && u.Kind == UnreadBox && u.Loss == Lost {
				doc.Unread[i].Loss = Apart // the task list has the work
			}
		}
		switch {
		case doc.Part == CompanionPart, doc.Part == SpecPart && len(doc.Requirements) > 0 && len(doc.Tasks) == 0:
		case doc.Part == TasksPart && len(doc.Tasks) == 0 && hasBody(doc):
			doc.addUnreadFile("no task was read from this task list", Lost)
		case len(doc.Tasks) > 0 && doc != f.TaskList:
			reason := "the feature's tasks are those in " + filepath.Base(f.TaskList.Path) + ", so no run will do this one"
			for _, t := range doc.Tasks {
				loss := Doubtful
				if t.Done {
					loss = Harmless
				}
				doc.Unread = append(doc.Unread, Unread{UnreadBox, t.Place, reason, loss})
			}
		case doc.Dialect == Native, len(doc.Passages) > 0 && (!doc.looksLikePlan || isSpecName(filepath.Base(doc.Path))):
		case isEmpty && hasBody(doc):
			doc.addUnreadFile("no requirement or task was read from this file", lossOfFile(doc))
		case len(doc.Tasks)+len(doc.Requirements) == 0 && isSpecName(filepath.Base(doc.Path)) && hasBody(doc):
			doc.addUnreadFile("no requirement was read from this spec", Lost)
		}
		slices.SortStableFunc(doc.Unread, func(a, b Unread) int { return a.Place.Start - b.Place.Start })
	}
}

// lossOfFile tells a plan that could not be read from what is kept beside plans: a design, an index
// of other files, or a record that orders nothing.
func lossOfFile(doc *Document) Loss {
	const fewest = 3
	name := filepath.Base(doc.Path)
	items, pointers, orders := 0, 0, 0
	for _, p := range doc.Blocks {
		text := p.Place.Visible()
		if p.Form == ItemForm || p.Form == RowForm {
			items++
			if strings.Contains(text, ".md") {
				pointers++
			}
		}
		if p.Form != CodeForm && mention.IsInstruction(text) {
			orders++
		}
	}
	switch {
	case !doc.looksLikePlan:
		return Doubtful
	case isMainFile(name):
		return Lost
	case strings.HasSuffix(stem(name), "-design"), pointers >= fewest && pointers*2 >= items:
		return Apart
	case saysPlan(stem(name)), saysPlan(doc.Title), saysPlan(filepath.Base(filepath.Dir(doc.Path))), orders >= fewest:
		return Lost
	}
	return Apart
}

func hasBody(doc *Document) bool {
	return slices.ContainsFunc(doc.Blocks, func(p Block) bool { return p.Form != HeadingForm }) || len(doc.Blocks) > 2
}

// addUnreadFile speaks of the whole file only if no place in it can be pointed at.
func (d *Document) addUnreadFile(reason string, loss Loss) {
	if !slices.ContainsFunc(d.Unread, func(u Unread) bool { return u.Loss == Lost }) {
		d.Unread = append(d.Unread, Unread{UnreadFile, Place{Doc: d}, reason, loss})
	}
}
