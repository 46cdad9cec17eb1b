package spec

import (
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// readUnlabelledRequirements reads statements that have no id. Acceptance lists always count.
// The other ways are tried in turn, for as long as the document has no requirement.
func (r *reader) readUnlabelledRequirements() {
	isRequired := func(req *Requirement) bool { return req.Kind == Required && (!req.IsAnswer() || req.Title != "") }
	none := func() bool { return !slices.ContainsFunc(r.doc.Requirements, isRequired) }
	if none() {
		r.readHeadingsWithCriteria()
	}
	if none() {
		r.readListed(Required, func(i int) bool {
			t := r.notes[i].topic
			return t == requirementsTopic || t.lens() != "" && r.saysMust(i)
		})
	}
	kind := Outcome
	if none() && !r.closesPlan() {
		kind = Required
	}
	r.readScenarioHeadings(kind)
	r.readNumberedCriteria(kind)
	r.readListed(kind, func(i int) bool { return r.notes[i].topic == criteriaTopic })
	if len(r.doc.Tasks) > 0 {
		return
	}
	if none() {
		r.readListed(Required, func(i int) bool { return r.notes[i].topic == goalsTopic })
	}
	if before := len(r.doc.Requirements); none() {
		r.readListed(Required, func(i int) bool {
			t := r.notes[i].topic
			return (t == noTopic || t == intentTopic) && r.saysMust(i)
		})
		for _, req := range r.doc.Requirements[before:] {
			req.IsSentence = true
		}
	}
}

// closesPlan reports whether the document's criteria only say when its steps have worked.
// A superpowers plan has nothing else to be judged by, so there they are its requirements.
func (r *reader) closesPlan() bool { return r.plan && len(r.doc.Tasks) > 0 && !r.seen.taskHeading }

// readHeadingsWithCriteria reads a plain heading as a requirement when WHEN/THEN lines stand
// directly under it, or when it is one of several that have an acceptance list.
func (r *reader) readHeadingsWithCriteria() {
	var found []int
	for i, b := range r.blocks {
		section := b.Section
		if b.Kind == markdown.Item && section != markdown.None && r.ownTopic(section) == criteriaTopic {
			section = r.blocks[section].Section
		}
		if section == markdown.None || section == r.title || r.notes[i].owner != nil || r.notes[section].topic == backgroundTopic {
			continue
		}
		steps := r.is(i, markdown.Paragraph) && strings.HasPrefix(strings.TrimLeft(r.text(i), "*"), "WHEN")
		if (steps || r.isTopItem(i) && r.notes[i].topic == criteriaTopic) && r.notes[section].topic != criteriaTopic &&
			(len(found) == 0 || section >= r.blocks[found[len(found)-1]].Next) {
			found = append(found, section)
		}
	}
	if len(found) < 2 {
		return
	}
	for _, i := range found {
		title := withoutOrnament(r.notes[i].heading)
		id := scan.Slug(title)
		if number, rest, _, ok := scan.LeadingID(title); ok {
			id, title = number.Text, title[rest:]
		}
		r.addHeadingRequirement(i, id, title, Required)
	}
}

// readScenarioHeadings reads the titled scenarios of a "Scenarios" section.
func (r *reader) readScenarioHeadings(kind RequirementKind) {
	for i := range r.blocks {
		if r.is(i, markdown.Heading) && r.notes[i].topic == criteriaTopic && r.notes[i].owner == nil &&
			r.ownTopic(i) != criteriaTopic && i+1 < r.blocks[i].Next && r.opensScenario(i+1) {
			r.addRequirement(i, r.scenario(i, scan.Slug(r.notes[i].heading)), kind).Title = r.notes[i].heading
		}
	}
}

// readNumberedCriteria names an acceptance list AC1, AC2 and so on, where the document's tasks cite it so.
func (r *reader) readNumberedCriteria(kind RequirementKind) {
	citesCriterion := func(t *Task) bool {
		return slices.ContainsFunc(t.Covers, func(ref Ref) bool { return prefixOf(ref.ID) == "AC" })
	}
	if !slices.ContainsFunc(r.doc.Tasks, citesCriterion) || slices.ContainsFunc(r.doc.Requirements, func(req *Requirement) bool { return prefixOf(req.ID) == "AC" }) {
		return
	}
	count := 0
	for i, b := range r.blocks {
		if n := r.notes[i]; r.isTopItem(i) && n.topic == criteriaTopic && n.owner == nil && (b.Number != markdown.None || count == 0 || r.blocks[i-1].Number == markdown.None) {
			count = max(count+1, b.Number)
			r.addRequirement(i, r.statement(i, "AC"+strconv.Itoa(count)), kind)
		}
	}
}

// readListed reads each top-level bullet that is wanted, and the paragraphs of sections with no bullets.
func (r *reader) readListed(kind RequirementKind, wanted func(i int) bool) {
	listed := map[int]bool{}
	for i, b := range r.blocks {
		if r.isTopItem(i) && r.notes[i].topic == r.topicOfSection(i) {
			listed[b.Section] = true
		}
	}
	for i, b := range r.blocks {
		if r.notes[i].owner != nil || r.notes[i].recap || b.Parent != markdown.None || r.text(i) == "" || !wanted(i) || r.isBullet(i) {
			continue
		}
		for _, s := range r.gherkinScenarios(i) {
			s.ID = scan.Slug(s.ID)
			r.addRequirement(i, s, kind)
		}
		prose := r.is(i, markdown.Paragraph) && !strings.HasSuffix(strings.TrimRight(r.text(i), "*"), ":") &&
			(r.saysMust(i) || !listed[b.Section] && strings.Count(r.text(i), " ") > 3 && r.doc.Dialect != Native)
		if _, waved := notApplicable(r.text(i)); !waved && (prose || r.is(i, markdown.Item)) {
			r.addRequirement(i, r.statement(i, ""), kind)
		}
	}
}

func (r *reader) saysMust(i int) bool {
	text := r.text(i)
	for _, modal := range [...]string{"MUST", "SHALL", "must", "shall"} {
		if at := strings.Index(text, modal); at > 0 && !isLetter(text[at-1]) && startsWithWord(text[at:], modal) {
			return true
		}
	}
	return false
}
