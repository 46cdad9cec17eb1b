package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/scan"
)

// AddTask returns the edit that writes a task after another, or after the last if that is nil, in
// the form of its neighbours, and the id that it gets. The list must have a task already.
func (d *Document) AddTask(after *Task, title string, bullets []string) (Edit, string) {
	if after == nil {
		after = d.Tasks[len(d.Tasks)-1]
		for after.Parent != nil {
			after = after.Parent
		}
	}
	id, end := d.nextTaskID(after), after.Extent().End
	head := after.Whole.Doc.Text[after.Whole.Start:after.Place.Start]
	if hashes := head[:len(head)-len(strings.TrimLeft(head, "#"))]; hashes != "" {
		return d.insertBlock(end, strings.TrimRight(hashes+" "+headingLabel(head, id)+title+"\n\n"+bulletList("", bullets), "\n")), id
	}
	margin := head[:len(head)-len(strings.TrimLeft(head, " \t"))]
	written := id + " "
	switch {
	case !strings.Contains(head, "["):
		return Edit{Place{d, end, end}, strings.TrimRight("\n"+margin+id+". "+title+"\n"+bulletList(margin+strings.Repeat(" ", len(id)+2), bullets), "\n")}, id
	case isSlug(after.ID):
		id, written = scan.Slug(title), ""
		if strings.HasSuffix(head, "Task: ") {
			written = "Task: "
		}
	case strings.Contains(head, "**"):
		written = "**" + id + "** "
	case isNumber(id):
		written = id + ". "
	}
	return Edit{Place{d, end, end}, strings.TrimRight("\n"+margin+"- [ ] "+written+title+"\n"+bulletList(margin+"  ", bullets), "\n")}, id
}

// headingLabel writes an id as another task's heading does: "Step 4: ", "T4: " or "4. ".
func headingLabel(other, id string) string {
	label, _ := cutWord(withoutOrnament(other), "[ ]", "[x]")
	digit := strings.IndexAny(label, "0123456789")
	switch {
	case !isNumber(id[:1]):
		return id + ": "
	case digit > 0:
		return label[:digit] + id + ": "
	}
	return id + ". "
}

// TakesTaskEdits reports whether tasks can be added, removed and given bullets. Those in YAML, XML
// or a table can only be ticked.
func (d *Document) TakesTaskEdits() bool { return !d.tasksAreData }

func isSlug(id string) bool {
	parsed, ok := scan.IDAt(id, 0)
	return !ok || parsed.End < len(id) && id[parsed.End] != '#'
}

func bulletList(margin string, lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(margin + "- " + strings.ReplaceAll(line, "\n", "\n  "+margin) + "\n")
	}
	return b.String()
}

// nextTaskID continues the count of a task's siblings: T7 after T6, and 2.4 after 2.3.
func (d *Document) nextTaskID(sibling *Task) string {
	id, _, _ := strings.Cut(sibling.ID, "#")
	id = strings.TrimRight(id, "abcdefghijklmnopqrstuvwxyz'")
	prefix := strings.TrimRight(id, "0123456789")
	highest := 0
	for _, t := range d.Tasks {
		if rest, ok := strings.CutPrefix(t.ID, prefix); ok {
			n, _ := scan.Integer(rest)
			highest = max(highest, n)
		}
	}
	if strings.HasPrefix(id[len(prefix):], "0") {
		return fmt.Sprintf("%s%0*d", prefix, len(id)-len(prefix), highest+1)
	}
	return prefix + strconv.Itoa(highest+1)
}

// Extent is the task with its subtasks, also where those are not indented under it.
func (t *Task) Extent() Place {
	extent := t.Whole
	for _, child := range t.Children {
		extent.End = max(extent.End, child.Extent().End)
	}
	return extent
}

// AddBullets returns the edit that adds lines such as "Needs: T1" under a task.
func (t *Task) AddBullets(lines ...string) Edit {
	if strings.HasPrefix(t.Whole.Source(), "#") {
		return t.Body.Doc.insertBlock(t.Body.End, strings.TrimRight(bulletList("", lines), "\n"))
	}
	return Edit{t.Body.after(), "\n" + strings.TrimRight(bulletList(childMargin(t.Whole), lines), "\n")}
}

// RefBullet writes a Covers: or Needs: line. Ids that are names go in backticks, or they could be misread.
func RefBullet(label string, ids []string) string {
	written := slices.Clone(ids)
	for i, id := range ids {
		if m := scan.Mentions(id, true); len(m) != 1 || m[0].Start > 0 || m[0].End < len(id) {
			written[i] = Backtick(id)
		}
	}
	return label + ": " + strings.Join(written, ", ")
}

// SetBullets returns the edits that make lines the task's only bullets with a label such as "Needs".
// References within the task's prose are not touched.
func (t *Task) SetBullets(label string, lines ...string) []Edit {
	var edits []Edit
	for _, old := range t.bullets[bulletOf(label)] {
		if len(lines) == 0 {
			edits = append(edits, Edit{Place: Place{old.Doc, old.Start - 1, old.End}})
			continue
		}
		text := old.Source()
		marker := text[:len(text)-len(strings.TrimLeft(text, " \t"))] + "- "
		if written := text[:min(len(marker), len(text))]; strings.HasSuffix(written, "* ") || strings.HasSuffix(written, "+ ") {
			marker = written
		}
		edits, lines = append(edits, Edit{old, marker + strings.Join(lines, "\n"+marker)}), nil
	}
	if len(lines) > 0 {
		edits = append(edits, t.AddBullets(lines...))
	}
	return edits
}

// Instructions returns the task's other lines: those that are neither its title nor one of its bullets.
func (t *Task) Instructions() []string {
	var lines []string
	blocks := t.Body.Doc.Blocks
	for i := t.Place.Block() + 1; i < len(blocks) && t.Body.Contains(blocks[i].Place); i++ {
		if p := blocks[i]; p.Form == CodeForm {
			lines = append(lines, strings.ReplaceAll(p.Place.Source(), "\n"+strings.Repeat(" ", p.Place.Start-p.Place.Lines().Start), "\n"))
		} else if p.Role != BulletRole {
			lines = append(lines, scan.Unwrap(p.Place.Source()))
		}
	}
	return lines
}

// Remove returns the edit that deletes a task with its subtasks.
func (t *Task) Remove() Edit {
	extent := t.Extent()
	if extent.Start > 0 {
		extent.Start = len(strings.TrimRight(extent.Doc.Text[:extent.Start], "\n"))
		if !strings.HasPrefix(extent.Doc.Text[extent.End:], "\n\n") && extent.End+1 < len(extent.Doc.Text) {
			extent.Start, extent.End = t.Whole.Start, extent.End+1 // its neighbour takes its place under the heading
		}
	} else if extent.End < len(extent.Doc.Text) {
		extent.End++
	}
	return Edit{Place: extent}
}

// Retitle returns the edit that gives a task another title.
func (t *Task) Retitle(title string) Edit {
	// The emphasis that opens before the id may close after the title.
	if strings.Count(t.Whole.Doc.Text[t.Whole.Start:t.Place.Start], "**")%2 == 1 {
		title += "**"
	}
	return Edit{t.Place, title}
}
