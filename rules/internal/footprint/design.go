package footprint

import (
	"path/filepath"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

// isDesign reports whether a file says what is to be built. Research, quickstarts and checklists
// weigh other ways of doing it, or show its use.
func isDesign(doc *spec.Document) bool {
	name := strings.ToLower(filepath.Base(doc.Path))
	return doc.Part != spec.CompanionPart || strings.Contains(name, "design") || strings.Contains(name, "plan") || strings.Contains(name, "proposal")
}

// binds leaves out the tasks, and the text that tells of the past or of what is not to be done.
func binds(block *spec.Block) bool {
	role := block.Role
	return role != spec.TaskRole && role != spec.BulletRole && role != spec.Background && role != spec.OutOfScopeRole && !block.Quoted
}

func designBlocks(f *spec.Feature) []*spec.Block {
	var blocks []*spec.Block
	for _, doc := range f.Docs {
		if !isDesign(doc) {
			continue
		}
		for i := range doc.Blocks {
			if binds(&doc.Blocks[i]) {
				blocks = append(blocks, &doc.Blocks[i])
			}
		}
	}
	return blocks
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
	for _, block := range doc.Blocks {
		text := block.Place.Visible()
		if block.Form == spec.HeadingForm || block.Form == spec.ParagraphForm {
			label = text
		}
		switch {
		case !binds(&block):
		case block.Form == spec.CodeForm:
			for _, m := range mention.Tree(text) {
				ms.add(block.Place, m, nil)
			}
		default:
			ms.read(block.Place, nil, func(m mention.Mention) mention.Use {
				switch {
				case m.Start > 8 || strings.Trim(text[:m.Start], "*[| ") != "":
					return mention.Names // only the file that opens an item is one of the list
				case block.Parent >= 0:
					return labelOf(doc.Blocks[block.Parent].Place.Visible())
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
