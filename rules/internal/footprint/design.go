package footprint

import (
	"path/filepath"
	"slices"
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

func readDesign(f *spec.Feature) (touches []Touch) {
	for _, doc := range slices.DeleteFunc(slices.Clone(f.Docs), func(doc *spec.Document) bool { return !isDesign(doc) }) {
		label := "" // the heading or the line above the present list
		for _, block := range doc.Blocks {
			if block.Form == spec.HeadingForm || block.Form == spec.ParagraphForm {
				label = block.Place.Visible()
			}
			for _, m := range filesIn(&block, label) {
				touches = appendFile(touches, m, block.Place, nil)
			}
		}
	}
	return touches
}

// filesIn gives the file that opens an item the use that the list's label states, unless its own words give one.
func filesIn(block *spec.Block, label string) []mention.Mention {
	text := block.Place.Visible()
	switch {
	case !binds(block):
		return nil
	case block.Form == spec.CodeForm:
		return mention.Tree(text)
	case block.Parent >= 0:
		label = block.Place.Doc.Blocks[block.Parent].Place.Visible()
	}
	files := mention.OfPaths(text)
	if len(files) > 0 && files[0].Use == mention.Names && files[0].Start <= 8 && strings.Trim(text[:files[0].Start], "*[| ") == "" {
		files[0].Use = mention.Label(label)
	}
	return files
}
