package footprint

import (
	"path/filepath"
	"strings"

	"example.com/specvise/internal/mention"
	"example.com/specvise/spec"
)

// isDesign reports whether a file says what is to be built. Research, quickstarts and checklists
// weigh other ways of doing it, or show its use.
func isDesign(doc *spec.Document) bool {
	name := strings.ToLower(filepath.Base(doc.Path))
	return doc.Part != spec.CompanionPart || strings.Contains(name, "design") || strings.Contains(name, "plan") || strings.Contains(name, "proposal")
}

// binds leaves out the tasks, and the text that tells of the past or of what is not to be done.
func binds(passage *spec.Passage) bool {
	role := passage.Role
	return role != spec.TaskRole && role != spec.BulletRole && role != spec.Background && role != spec.OutOfScopeRole && !passage.Quoted
}

func designPassages(f *spec.Feature) []*spec.Passage {
	var passages []*spec.Passage
	for _, doc := range f.Docs {
		if !isDesign(doc) {
			continue
		}
		for i := range doc.Passages {
			if binds(&doc.Passages[i]) {
				passages = append(passages, &doc.Passages[i])
			}
		}
	}
	return passages
}

func readDesign(f *spec.Feature) *Mentions {
	found := &Mentions{}
	for _, doc := range f.Docs {
		if isDesign(doc) {
			found.readDocument(doc)
		}
	}
	return found
}

func (ms *Mentions) readDocument(doc *spec.Document) {
	label := "" // the heading or the line above the present list
	for _, passage := range doc.Passages {
		text := passage.Place.Visible()
		if passage.Form == spec.HeadingForm || passage.Form == spec.ParagraphForm {
			label = text
		}
		switch {
		case !binds(&passage):
		case passage.Form == spec.CodeForm:
			for _, m := range mention.Tree(text) {
				ms.add(passage.Place, m, nil)
			}
		default:
			ms.read(passage.Place, nil, func(m mention.Mention) mention.Use {
				switch {
				case m.Start > 8 || strings.Trim(text[:m.Start], "*[| ") != "":
					return mention.Names // only the file that opens an item is one of the list
				case passage.Parent >= 0:
					return labelOf(doc.Passages[passage.Parent].Place.Visible())
				}
				return labelOf(label)
			})
		}
	}
}

func labelOf(text string) mention.Use {
	const longest = 40
	if len(text) > longest {
		return mention.Names
	}
	if strings.Contains(text, "ffected") {
		return mention.Writes
	}
	return mention.Label(text)
}
