package omission

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/internal/text/mention"
	"example.com/specvise/spec"
)

var (
	// leadingID finds T004, 2.1 and P2.1 at the start of a line, after any box. It leaves out what is struck out.
	leadingID = regexp.MustCompile(`^(?:[-*+] +)?(?:\[.\])?[-*_ ]*(T-?\d+|[A-Z]?\d+\.[\d.]*)`)
	modal     = regexp.MustCompile(`(?i)\b(must|shall)\b`)
)

// isPlainWork looks for proof that the lines of one place are tasks or requirements. Checklists of
// results, records of decisions and second accounts of tasks that were read have none.
func isPlainWork(f *spec.Feature, lost []spec.Unread) bool {
	first := lost[0]
	doc := first.Place.Doc
	switch {
	case doc.Dialect == spec.Native, first.Kind == spec.UnreadRequirement:
		return true
	case first.Kind == spec.UnreadFile:
		return holdsWork(doc)
	}
	if i := first.Place.Block(); i < len(doc.Blocks) && doc.Blocks[i].Form == spec.HeadingForm {
		return slices.ContainsFunc(lost, func(u spec.Unread) bool { return isPartOfItsOwn(f, u.Place) })
	}
	orders := 0
	for _, u := range lost {
		if isUnreadTask(f, u.Place) {
			return true
		}
		if isOrder(u.Place) {
			orders++
		}
	}
	// Boxes in a spec with no tasks are wishes, and most of a list of work gives orders.
	isWishList := len(doc.Tasks) == 0 && len(doc.Requirements) > 0
	return !isWishList && orders*2 > len(lost)
}

func isOrder(at spec.Place) bool {
	return mention.IsInstruction(strings.TrimLeft(at.Visible(), "-+ "))
}

func isUnreadTask(f *spec.Feature, at spec.Place) bool {
	id := leadingID.FindStringSubmatch(at.Visible())
	return id != nil && f.Task(strings.TrimSuffix(id[1], ".")) == nil
}

// holdsWork judges a file that gave nothing by what its name promises.
func holdsWork(doc *spec.Document) bool {
	const fewest = 3
	name := strings.ToLower(filepath.Base(doc.Path))
	if name == "tasks.md" {
		return true
	}
	isSpec, n := name == "spec.md" || name == "requirements.md", 0
	for _, p := range doc.Blocks {
		isStep := (p.Form == spec.ItemForm || p.Form == spec.HeadingForm) && isOrder(p.Place)
		if isStep || isSpec && p.Form != spec.CodeForm && modal.MatchString(p.Place.Visible()) {
			n++
		}
	}
	return n >= fewest
}

// isPartOfItsOwn tells a phase with work in it from a timeline, or the details of a phase that was read.
func isPartOfItsOwn(f *spec.Feature, heading spec.Place) bool {
	const reach = 50
	blocks := heading.Doc.Blocks
	below := blocks[min(heading.Block()+1, len(blocks)):]
	label, orders := labelOf(heading.Visible()), 0
	for _, p := range below[:min(len(below), reach)] {
		if p.Role == spec.TaskRole || p.Form == spec.HeadingForm && isSibling(label, p.Place.Visible()) {
			break
		}
		if isUnreadTask(f, p.Place) && p.Form != spec.CodeForm {
			return true
		}
		if p.Form == spec.ItemForm && isOrder(p.Place) {
			orders++
		}
	}
	return orders > 0 && !slices.ContainsFunc(f.Tasks, func(t *spec.Task) bool { return labelOf(t.Group) == label || labelOf(t.Section) == label })
}

// labelOf is the "Phase 2" of a heading.
func labelOf(heading string) string {
	words := strings.Fields(heading)
	return strings.TrimRight(strings.Join(words[:min(len(words), 2)], " "), ":.")
}

func isSibling(label, heading string) bool {
	word, _, _ := strings.Cut(label, " ")
	return strings.HasPrefix(heading, word+" ")
}
