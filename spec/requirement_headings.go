package spec

import (
	"strings"
	"unicode"

	"example.com/specvise/spec/internal/markdown"
	"example.com/specvise/spec/internal/scan"
)

var (
	requirementWords = []string{"requirement", "需求", "要件", "要求", "요구사항", "требование", "requisito", "exigence", "anforderung"}
	storyWords       = []string{"user story", "story", "ユーザーストーリー", "用户故事", "historia de usuario"}
	scenarioWords    = []string{"scenario", "シナリオ", "场景"}
)

// readRequirementHeadings reads OpenSpec's "Requirement: Name", Kiro's "Requirement 3",
// spec-kit's "User Story 1", and headings that start with an id.
func (r *reader) readRequirementHeadings() {
	for i := range r.blocks {
		if !r.is(i, markdown.Heading) || r.notes[i].task != nil {
			continue
		}
		heading := withoutOrnament(r.notes[i].heading)
		if name, ok := namedHeading(heading, requirementWords); ok {
			r.seen.namedRequirement = true
			r.addHeadingRequirement(i, name, name, Required).Change = r.deltaOf(i)
		} else if number, title, ok := numberedHeading(heading, requirementWords); ok {
			r.seen.numberedRequirement = true
			r.addHeadingRequirement(i, number, title, Required)
		} else if number, title, ok := numberedHeading(heading, storyWords); ok && r.notes[i].owner == nil {
			r.addHeadingRequirement(i, "US"+scan.Key(strings.TrimPrefix(number, "US")), title, Story)
		} else if id, rest, _, ok := scan.LeadingID(heading); ok && r.notes[i].owner == nil && r.notes[i].topic != backgroundTopic {
			if kind := kindOfID(id); kind != "" {
				r.addHeadingRequirement(i, id.Text, scan.Title(heading[rest:]), r.ranked(id, kind))
			}
		}
	}
	r.readRenames()
}

func (r *reader) addHeadingRequirement(i int, id, title string, kind RequirementKind) *Requirement {
	s := Statement{ID: id, Text: title, Place: r.own(i), Whole: r.whole(i)}
	req := r.addRequirement(i, s, kind)
	req.Title, req.Lens = title, topicOf(scan.Words(title)).lens()
	if req.Lens == "" {
		req.Lens = r.topicOfSection(i).lens()
	}
	if first := i + 1; first < r.blocks[i].Next && r.is(first, markdown.Paragraph) && r.text(first) != r.trailingLabel(first) {
		if f := r.notes[first].fields; len(f) != 1 || f[0].Value < f[0].End {
			req.Text = scan.Line(r.text(first))
		}
	}
	r.readCriteriaUnder(i, req)
	return req
}

// readCriteriaUnder reads scenario headings, or else the list under an "Acceptance" label, or
// else a numbered or Given/When/Then list.
func (r *reader) readCriteriaUnder(heading int, req *Requirement) {
	var accepted, listed []int
	for i := heading + 1; i < r.blocks[heading].Next; i++ {
		switch {
		case r.is(i, markdown.Heading):
			name, ok := namedHeading(r.notes[i].heading, scenarioWords)
			if !ok {
				_, name, ok = numberedHeading(r.notes[i].heading, scenarioWords)
			}
			if ok {
				r.addCriterion(i, req, r.scenario(i, req.ID+"/"+name))
				i = r.blocks[i].Next - 1
			}
		case !r.isTopItem(i) || r.isBullet(i):
		case r.notes[i].topic == criteriaTopic:
			accepted = append(accepted, i)
		case r.blocks[i].Number != markdown.None && !r.seen.namedRequirement, r.opensScenario(i) && req.Kind == Story:
			listed = append(listed, i)
		}
	}
	if len(req.Criteria) > 0 {
		return
	}
	if len(accepted) == 0 {
		accepted = listed
	}
	for _, i := range accepted {
		if id, rest, marked, ok := scan.LeadingID(r.text(i)); ok && (marked && id.Prefix != "" || strings.HasPrefix(id.Text, req.ID+".")) {
			r.notes[i].start += rest
			r.addCriterion(i, req, r.statement(i, id.Text))
		} else {
			r.addNumberedCriterion(i, req)
		}
	}
}

// scenario reads a heading and its steps as one criterion.
func (r *reader) scenario(heading int, id string) Statement {
	var steps []string
	for i := heading + 1; i < r.blocks[heading].Next; i++ {
		if r.blocks[i].Kind != markdown.Code && !r.isBullet(i) {
			steps = append(steps, scan.Line(r.text(i)))
		}
	}
	text := strings.Join(steps, " ")
	if text == "" {
		text = r.notes[heading].heading
	}
	return Statement{ID: id, Text: text, Place: r.own(heading), Whole: r.whole(heading)}
}

// deltaOf returns how an OpenSpec change treats the requirements in a block's section.
func (r *reader) deltaOf(i int) string {
	for s := r.blocks[i].Section; s != markdown.None; s = r.blocks[s].Section {
		switch change, rest, _ := strings.Cut(r.notes[s].words, " "); change {
		case "added", "modified", "removed", "renamed":
			if strings.HasPrefix(rest, "requirement") {
				return change
			}
		}
	}
	return ""
}

// readRenames reads the FROM: and TO: pairs of an OpenSpec delta. A rename is work to do, but it
// defines no new requirement.
func (r *reader) readRenames() {
	from := markdown.None
	name := func(i int) string {
		name, _ := namedHeading(strings.Trim(r.value(r.notes[i].fields[0]).Visible(), "`# "), requirementWords)
		return name
	}
	for i := range r.blocks {
		if fields := r.notes[i].fields; len(fields) == 0 || !r.isTopItem(i) {
			continue
		} else if strings.EqualFold(fields[0].Label, "from") {
			from = i
		} else if strings.EqualFold(fields[0].Label, "to") && from == i-1 && from != markdown.None && r.deltaOf(i) == "renamed" {
			s := r.statement(i, "Rename "+name(from))
			s.Text, s.Whole.Start = `Rename "`+name(from)+`" to "`+name(i)+`"`, r.blocks[from].Whole.Start
			r.addRequirement(i, s, Outcome).Change = "renamed"
		}
	}
}

// withoutOrnament drops the emoji and emphasis that open a heading.
func withoutOrnament(heading string) string {
	return strings.TrimLeftFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '[' })
}

// namedHeading reads "Word: Name".
func namedHeading(heading string, words []string) (name string, ok bool) {
	rest, ok := cutWord(heading, words...)
	if !ok {
		return "", false
	}
	if rest, ok = cutWord(strings.TrimLeft(rest, "*"), ":", "："); !ok {
		return "", false
	}
	name = strings.ReplaceAll(scan.Title(rest), "`", "")
	return name, name != ""
}

// numberedHeading reads "Word 3: Title", where the colon and the title may be missing.
func numberedHeading(heading string, words []string) (number, title string, ok bool) {
	rest, ok := cutWord(heading, words...)
	if !ok {
		return "", "", false
	}
	rest = strings.TrimLeft(rest, "#-")
	id, ok := scan.IDAt(rest, 0)
	if !ok {
		return "", "", false
	}
	after, _ := scan.SkipSeparators(rest, id.End)
	return id.Text, scan.Title(rest[after:]), true
}
