package spec

import (
	"strings"

	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/text/mention"
	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// bullet is the meaning of a label.
type bullet uint8

const (
	notBullet bullet = iota
	checkBullet
	keepBullet
	coversBullet
	needsBullet
	filesBullet
	protectBullet
	unlockBullet
	kindBullet
	// The rest are other tools' spellings, whose values are often prose.
	citesBullet
	dependsBullet
	boundaryBullet
)

// isBullet reports whether a block is one of our labelled bullets and nothing else.
func (r *reader) isBullet(i int) bool {
	fields := r.notes[i].fields
	if len(fields) == 0 || fields[0].Start != r.notes[i].start {
		return false
	}
	b := bulletOf(fields[0].Label)
	return b != notBullet && b < citesBullet && (r.notes[i].task != nil || strings.Contains(r.text(i), "`"))
}

// readBullets hands each labelled line to the statement or task that holds it.
func (r *reader) readBullets() {
	for i := range r.blocks {
		n := &r.notes[i]
		if r.blocks[i].Quoted {
			continue
		}
		for _, f := range n.fields {
			if f.Start >= n.start || n.task == nil {
				r.readBullet(i, f)
			}
		}
	}
	r.readProsePaths()
}

func (r *reader) readBullet(i int, f scan.Field) {
	n, value := &r.notes[i], r.value(f)
	b, at := bulletOf(f.Label), Place{r.doc, f.Start, f.End}
	if b == notBullet && n.task != nil && citesByNumber(value.Visible()) {
		b = citesBullet
	}
	forTasks := b == coversBullet || b == needsBullet || b == kindBullet || b >= citesBullet
	owner := n.owner
	if owner == nil && n.passage != nil && (b == checkBullet || b == keepBullet) {
		owner = &n.passage.Bullets
	}
	switch {
	case b == notBullet, b >= citesBullet && n.task == nil:
		return
	case owner == nil || forTasks && n.task == nil:
		if r.doc.Dialect == Native || b != filesBullet && r.doc.Part != CompanionPart && strings.HasPrefix(value.Visible(), "`") {
			r.unread(UnreadBullet, at, f.Label+": stands under no requirement or task that can take it", Harmless)
		}
		return
	}
	problem := ""
	switch b {
	case checkBullet:
		problem = r.addCommands(&owner.Checks, i, value)
	case keepBullet:
		problem = r.addCommands(&owner.Keeps, i, value)
	case protectBullet:
		problem = addGlobs(&owner.Protect, value)
	case unlockBullet:
		problem = addGlobs(&owner.Unlock, value)
	case filesBullet:
		r.addFiles(i, value)
	case boundaryBullet:
		addPaths(&owner.Files, mention.Paths(value.Visible()))
	case kindBullet:
		problem = n.task.setKind(value.Visible())
	default:
		n.task.addRefs(b, value)
	}
	if problem != "" {
		r.unread(UnreadBullet, at, f.Label+": "+problem, Harmless)
	} else if !n.defines && f.Start == n.start && len(n.fields) == 1 {
		n.role = BulletRole
		if n.task != nil {
			n.task.noteBullet(b, r.whole(i))
		}
	}
}

func (t *Task) noteBullet(b bullet, whole Place) {
	if t.bullets == nil {
		t.bullets = map[bullet][]Place{}
	}
	switch b {
	case citesBullet:
		b = coversBullet
	case dependsBullet:
		b = needsBullet
	}
	t.bullets[b] = append(t.bullets[b], whole)
}

// addCommands takes the backticked commands that open a value, or the list of them under it.
func (r *reader) addCommands(to *[]Command, i int, value Place) (problem string) {
	values := []Place{value}
	if r.opensList(i, value) {
		values = nil
		for _, child := range r.listUnder(i) {
			values = append(values, r.own(child))
		}
	}
	var commands []Command
	for _, value := range values {
		text, end := value.Visible(), 0
		for span := range scan.CodeSpans(text) {
			if between := strings.Trim(text[end:span.Start], " \n,;"); between != "" && between != "and" {
				break
			}
			commands, end = append(commands, Command{textfile.StraightCommand(span.Text), value.Slice(span.Start, span.End)}), span.End
		}
		// Other tools' authors write "Check: `config.json` exists", which is no command.
		if rest := strings.Trim(text[end:], " \n."); r.doc.Dialect != Native && rest != "" && rest[0] != '(' {
			return "is read as prose, because it is not only commands in backticks"
		}
	}
	if len(commands) == 0 {
		return "has no command in backticks"
	}
	*to = append(*to, commands...)
	return ""
}

// opensList reports whether a label ends its block, and so leaves its value to the list under it.
func (r *reader) opensList(i int, value Place) bool { return value.Start == r.blocks[i].Text.End }

// listUnder returns the items nested in a block, or those that follow a paragraph.
func (r *reader) listUnder(i int) []int {
	var items []int
	parent := r.blocks[i].Parent
	if r.blocks[i].Kind == markdown.Item {
		parent = i
	}
	for j := i + 1; j < len(r.blocks) && r.is(j, markdown.Item) && r.blocks[j].Parent == parent && r.notes[j].box == nil; j = r.blocks[j].Next {
		items = append(items, j)
	}
	return items
}

func (t *Task) setKind(value string) (problem string) {
	for _, kind := range []TaskKind{CodeTask, VerifyTask, ManualTask} {
		if startsWithWord(strings.TrimLeft(value, "`"), string(kind)) {
			t.Kind = kind
			return ""
		}
	}
	return "is not code, verify or manual"
}
