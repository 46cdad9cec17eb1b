package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/scan"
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
	if marks := head[:len(head)-len(strings.TrimLeft(head, "#"))]; marks != "" {
		if !strings.HasPrefix(id, "T") {
			marks += " Task"
		}
		return d.insertBlock(end, strings.TrimRight(marks+" "+id+": "+title+"\n\n"+bulletList("", bullets), "\n")), id
	}
	margin := head[:len(head)-len(strings.TrimLeft(head, " \t"))]
	written := id + " "
	switch {
	case isSlug(after.ID):
		id, written = scan.Slug(title), ""
	case strings.Contains(head, "**"):
		written = "**" + id + "** "
	case isNumber(id):
		written = id + ". "
	}
	return Edit{Place{d, end, end}, strings.TrimRight("\n"+margin+"- [ ] "+written+title+"\n"+bulletList(margin+"  ", bullets), "\n")}, id
}

func isSlug(id string) bool {
	parsed, ok := scan.IDAt(id, 0)
	return !ok || parsed.End < len(id) && id[parsed.End] != '#'
}

func bulletList(margin string, lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(margin + "- " + line + "\n")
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
