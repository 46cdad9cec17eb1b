package spec

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/specvise/internal/text/scan"
	"example.com/specvise/spec/internal/markdown"
)

// readRequirementHeadings reads OpenSpec's "Requirement: Name", Kiro's "Requirement 3",
// spec-kit's "User Story 1", and headings that start with an id.
func (r *reader) readRequirementHeadings() {
	sections := map[string]int{}
	for i := range r.blocks {
		// The title of a story that has its own tasks names the feature.
		if !r.is(i, markdown.Heading) || r.notes[i].task != nil || i == r.title && len(r.doc.Tasks) > 0 && r.alone {
			continue
		} else if strings.HasPrefix(r.text(i), "~~") && r.readsAnew() { // it was withdrawn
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
		} else if r.notes[i].owner == nil && r.topicOfSection(i) != backgroundTopic && !r.isPutOff(i) {
			r.readOtherHeading(i, heading, sections)
		}
	}
	r.readRemovals()
	r.readRenames()
}

// readOtherHeading reads a heading that opens with an id, or that has OpenSpec's scenarios under
// it. sections says where each id was first defined.
func (r *reader) readOtherHeading(i int, heading string, sections map[string]int) {
	id, rest, marked, _ := scan.LeadingID(heading)
	kind := kindOfID(id)
	if kind == "" && marked && isOwnID(id) && r.topicOfSection(i) == requirementsTopic {
		kind = labelled
	}
	first, repeats := sections[scan.Key(id.Text)]
	switch {
	case kind != "" && repeats && first != r.blocks[i].Section && r.doc.Dialect != Native && (r.isReport(i) || r.notes[i].topic != r.notes[max(first, 0)].topic):
		for j := i; j < r.blocks[i].Next; j++ {
			r.notes[j].recap = true
		}
	case kind != "":
		sections[scan.Key(id.Text)] = r.blocks[i].Section
		r.addHeadingRequirement(i, id.Text, scan.Title(heading[rest:]), r.ranked(id, kind))
	case r.deltaOf(i) != "" && strings.Contains(r.doc.view, "**FR-"): // a delta for another spec, appended to one of spec-kit's
	case r.topicOfSection(i) == requirementsTopic && r.ownTopic(i) != requirementsTopic && r.ownTopic(i) != criteriaTopic && r.hasScenario(i):
		r.addHeadingRequirement(i, heading, heading, Required).Change = r.deltaOf(i)
	}
}

func (r *reader) hasScenario(heading int) bool {
	for i := heading + 1; i < r.blocks[heading].Next; i = r.blocks[i].Next {
		if _, ok := namedHeading(r.notes[i].heading, scenarioWords); ok {
			return true
		}
	}
	return false
}

func (r *reader) addHeadingRequirement(i int, id, title string, kind RequirementKind) *Requirement {
	req := r.addRequirement(i, Statement{ID: id, Text: title, Place: r.own(i), Whole: r.whole(i)}, kind)
	req.Title, req.Lens = title, cmp.Or(topicOf(scan.Words(title)).lens(), r.topicOfSection(i).lens())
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
			if !ok && r.isUnlabelledScenario(i) {
				name, ok = r.notes[i].heading, true
			}
			if ok {
				r.addCriterion(i, req, r.scenario(i, req.ID+"/"+name))
				i = r.blocks[i].Next - 1
			} else if id, isPart := r.partOf(i, req); isPart {
				r.addCriterion(i, req, r.scenario(i, id))
				i = r.blocks[i].Next - 1
			}
		case r.is(i, markdown.Code) && r.notes[i].topic == criteriaTopic:
			for _, s := range r.gherkinScenarios(i) {
				s.ID = req.ID + "/" + s.ID
				r.addCriterion(i, req, s)
			}
		case r.is(i, markdown.Paragraph) && strings.HasPrefix(strings.TrimLeft(r.text(i), "*"), req.ID+"."):
			for _, s := range r.clausesIn(i) {
				r.addCriterion(i, req, s)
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

// partOf reads the heading "REQ-1.2" under REQ-1, unless it has scenarios or criteria of its own.
func (r *reader) partOf(heading int, req *Requirement) (id string, ok bool) {
	own, _, _, _ := scan.LeadingID(withoutOrnament(r.notes[heading].heading))
	if own.Prefix == "" || !strings.HasPrefix(own.Text, req.ID+".") || r.hasScenario(heading) {
		return "", false
	}
	return own.Text, !slices.ContainsFunc(r.notes[heading:r.blocks[heading].Next], func(n note) bool { return n.topic == criteriaTopic })
}

// isUnlabelledScenario follows OpenSpec, to which any fourth-level heading under a requirement is a scenario.
func (r *reader) isUnlabelledScenario(i int) bool {
	isOpenSpec := r.name == "spec.md" && (strings.Contains(r.folder, "/openspec/") || r.deltaOf(i) != "")
	hasList := r.ownTopic(i) == criteriaTopic && i+1 < r.blocks[i].Next && !r.opensScenario(i+1)
	return r.seen.namedRequirement && r.blocks[i].Level == 4 && !hasList && (isOpenSpec || i+1 < r.blocks[i].Next && r.opensScenario(i+1))
}

// scenario reads a heading and its steps as one criterion.
func (r *reader) scenario(heading int, id string) Statement {
	var steps []string
	for i := heading + 1; i < r.blocks[heading].Next; i++ {
		if r.blocks[i].Kind != markdown.Code && !r.isBullet(i) {
			steps = append(steps, scan.Line(r.text(i)))
		}
	}
	return Statement{ID: id, Text: cmp.Or(strings.Join(steps, " "), r.notes[heading].heading), Place: r.own(heading), Whole: r.whole(heading)}
}

// withoutOrnament drops the emoji and emphasis that open a heading.
func withoutOrnament(heading string) string {
	return strings.TrimLeftFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '[' })
}

// namedHeading reads "Word: Name".
func namedHeading(heading string, words []string) (name string, ok bool) {
	rest, isLabelled := cutWord(heading, words...)
	if rest, ok = cutWord(strings.TrimLeft(rest, "*"), ":", "："); !isLabelled || !ok {
		return "", false
	}
	name = strings.ReplaceAll(scan.Title(rest), "`", "")
	return name, name != ""
}

// numberedHeading reads "Word 3: Title", where the colon and the title may be missing.
func numberedHeading(heading string, words []string) (number, title string, ok bool) {
	rest, isLabelled := cutWord(heading, words...)
	rest = strings.TrimLeft(rest, "#-")
	id, ok := scan.IDAt(rest, 0)
	if !isLabelled || !ok {
		return "", "", false
	}
	id = scan.Compound(rest, id)
	after, _ := scan.SkipSeparators(rest, id.End)
	return id.Text, scan.Title(rest[after:]), true
}
