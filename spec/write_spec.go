package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/spec/internal/scan"
)

// Draft is a requirement that is about to be written.
type Draft struct {
	Lens Lens
	// Title is used by the dialects whose requirements are headings.
	Title string
	// Text is one sentence on one line. When and Then are its halves, for the dialects that want a scenario.
	Text, When, Then string
	// IsExample makes it the answer to a guess. Detail is Markdown that stands under its sentence.
	IsExample bool
	Detail    string
}

// detailAt is the detail as a block of its own, with a margin.
func (r Draft) detailAt(margin string) string {
	if r.Detail == "" {
		return ""
	}
	block := "\n"
	for line := range strings.SplitSeq(r.Detail, "\n") {
		block += "\n"
		if line != "" {
			block += margin + line
		}
	}
	return block
}

// AddRequirement returns the edit that appends a requirement in the document's own dialect. Nothing is renumbered.
func (d *Document) AddRequirement(r Draft) Edit {
	title := r.Title
	if r.Lens != "" {
		title = r.Lens.Heading() + ": " + title
	}
	headed := slices.DeleteFunc(slices.Clone(d.Requirements), func(req *Requirement) bool {
		return req.Kind != Required || !strings.HasPrefix(withoutOrnament(req.Place.Visible()), "Requirement") && !isNumber(req.ID)
	})
	switch {
	case d.Dialect == OpenSpec && stem(d.Path) == "spec":
		text := strings.NewReplacer(" shall ", " SHALL ", " must ", " MUST ").Replace(r.Text)
		if !strings.Contains(text, "SHALL") && !strings.Contains(text, "MUST") {
			text = "The system SHALL keep to this rule: " + text
		}
		scenario := fmt.Sprintf("#### Scenario: %s\n- **WHEN** %s\n- **THEN** %s", r.Title, r.When, r.Then)
		return d.addOpenSpec("### Requirement: " + title + "\n" + text + "\n\n" + scenario + r.detailAt(""))
	case len(headed) > 0 && strings.HasPrefix(headed[0].Whole.Source(), "#"):
		last, number := headed[len(headed)-1], 0
		for _, req := range headed {
			n, _ := scan.Integer(req.ID)
			number = max(number, n)
		}
		hashes := strings.Repeat("#", min(len(last.Whole.Source())-len(strings.TrimLeft(last.Whole.Source(), "#")), 5))
		heading := fmt.Sprintf("%s Requirement %d: %s\n\n%s# Acceptance Criteria", hashes, number+1, title, hashes)
		return d.insertBlock(last.Whole.End, heading+"\n\n1. "+r.Text+r.detailAt("   "))
	}
	t, heading := requirementsTopic, "Requirements"
	if r.Lens != "" {
		t, heading = lensTopic(r.Lens), r.Lens.Heading()
	} else if r.IsExample {
		t, heading = examplesTopic, examplesHeading
	}
	return d.addToSection(t, heading, "- **"+d.nextID()+"**"+d.idSeparator()+r.Text+r.detailAt("  "))
}

const examplesHeading = "Decided by example"

// AddAsConstraint returns the edit that writes a draft so that it binds the work and makes no task: under its lens, or else among the constraints.
func (d *Document) AddAsConstraint(r Draft) Edit {
	block := "- " + r.Text + r.detailAt("  ")
	if d.Part == SpecPart { // ids are not read in other files
		block = "- **" + d.unusedID("C", 1) + "**" + d.idSeparator() + block[len("- "):]
	}
	if r.Lens != "" {
		return d.addToSection(lensTopic(r.Lens), r.Lens.Heading(), block)
	}
	return d.addToSection(constraintsTopic, "Constraints", block)
}

func isNumber(id string) bool { return id != "" && strings.Trim(id, "0123456789") == "" }

func (d *Document) idSeparator() string {
	if d.Dialect == Native {
		return " "
	}
	return ": "
}

// addOpenSpec puts a requirement where OpenSpec's own validator and archiver look for it.
func (d *Document) addOpenSpec(block string) Edit {
	for _, words := range []string{"added requirements", "requirements"} {
		if i := slices.IndexFunc(d.sections, func(s section) bool { return s.words == words && s.level == 2 }); i >= 0 {
			return d.insertBlock(d.sections[i].whole.End, block)
		}
	}
	return d.insertBlock(d.end(), "## ADDED Requirements\n\n"+block)
}

// nextID continues the document's own ids, past any that its text still mentions.
func (d *Document) nextID() string {
	prefix, width := "R", 1
	if d.Dialect == SpecKit {
		prefix, width = "FR-", 3
	}
	for _, req := range d.Requirements {
		if id, ok := scan.IDAt(req.ID, 0); ok && req.Kind == Required && id.Prefix != "" && id.Prefix != "US" && id.Prefix != "NFR" {
			prefix = id.Prefix
			if req.ID[len(prefix)] == '-' {
				prefix += "-"
			}
			_, width = scan.Integer(req.ID[strings.IndexAny(req.ID, "0123456789"):])
			break
		}
	}
	return d.unusedID(prefix, width)
}

func (d *Document) unusedID(prefix string, width int) string {
	highest := 0
	for _, m := range scan.Mentions(d.view, false) {
		if rest, ok := strings.CutPrefix(m.Text, prefix); ok {
			n, _ := scan.Integer(rest)
			highest = max(highest, n)
		}
	}
	return fmt.Sprintf("%s%0*d", prefix, width, highest+1)
}

// AddConstraint returns the edit that appends a constraint, with the globs that it protects.
func (d *Document) AddConstraint(text string, protect []string) Edit {
	block := "- **" + d.unusedID("C", 1) + "**" + d.idSeparator() + text
	separator := "\n  - Protect: "
	for _, glob := range protect {
		block, separator = block+separator+Backtick(glob), ", "
	}
	return d.addToSection(constraintsTopic, "Constraints", block)
}

// AddCriterion returns the edit that adds a criterion under a requirement that is a list item.
// The criterion may have a check; without a text, the check goes to the requirement itself.
func (r *Requirement) AddCriterion(text, check string) Edit {
	margin, block := childMargin(r.Whole), ""
	if text != "" {
		block = "\n" + margin + "- **" + r.ID + "." + strconv.Itoa(len(r.Criteria)+1) + "** " + text
		margin += "  "
	}
	if check != "" {
		block += "\n" + margin + "- Check: " + Backtick(check)
	}
	return Edit{r.Whole.after(), block}
}

// AddIntent returns the edit that gives the document an intent.
func (d *Document) AddIntent(text string) Edit { return d.addToSection(intentTopic, "Intent", text) }

// AddOutOfScope returns the edit that rules something out.
func (d *Document) AddOutOfScope(text string) Edit {
	return d.addToSection(outOfScopeTopic, "Out of scope", "- "+text)
}

// Waive returns the edit that says why a lens does not apply.
func (d *Document) Waive(l Lens, reason string) Edit {
	return d.addToSection(lensTopic(l), l.Heading(), "Not applicable: "+reason)
}

// AddToSection returns the edit that appends a block to the section with a heading, which it makes if there is none.
func (d *Document) AddToSection(heading, block string) Edit {
	return d.addToSection(topicOf(scan.Words(heading)), heading, block)
}

// sectionOrder is the order of the sections in our dialect. Those of closingHeadings come last.
var (
	sectionOrder = []topic{
		intentTopic, requirementsTopic, examplesTopic, constraintsTopic, concurrencyTopic, failureTopic, errorsTopic, rollbackTopic, outOfScopeTopic, tasksTopic,
	}
	closingHeadings = []string{"open questions", "notes"}
)

// rank is a section's place in that order, or -1.
func (s section) rank() int {
	if i := slices.Index(closingHeadings, s.words); i >= 0 {
		return len(sectionOrder) + i
	}
	return slices.Index(sectionOrder, s.topic)
}

// addToSection appends to the first section on a topic, which it makes if there is none. An answer
// to a lens takes the place of a "Not applicable" or a "TBD".
func (d *Document) addToSection(t topic, heading, block string) Edit {
	for _, lens := range d.Lenses {
		switch body := strings.Trim(lens.Body.Source(), " .-*"); {
		case lensTopic(lens.Lens) != t:
		case !lens.NotApplicable.IsZero():
			return Edit{lens.NotApplicable.Lines(), block}
		case strings.EqualFold(body, "TBD"), strings.EqualFold(body, "TODO"):
			return Edit{lens.Body, block}
		}
	}
	wanted := section{topic: t, words: scan.Words(heading)}
	isWanted := func(s section) bool {
		return !s.isRequirement && (s.words == wanted.words || s.rank() >= 0 && s.rank() == wanted.rank())
	}
	if i := slices.IndexFunc(d.sections, isWanted); i >= 0 {
		whole := d.sections[i].whole
		last := d.Blocks[d.Blocks[whole.Block()].Next-1]
		if last.Form == HeadingForm && d.Dialect == Native || last.Form == ItemForm && strings.HasPrefix(block, "- ") {
			return Edit{whole.after(), "\n" + block}
		}
		return d.insertBlock(whole.End, block)
	}
	if d.Dialect != Native {
		block = "\n" + block
	}
	block = "## " + heading + "\n" + block
	for _, s := range d.sections {
		if s.level == 2 && s.rank() > wanted.rank() && (d.Dialect == Native || t == intentTopic) {
			return Edit{s.whole.Slice(0, 0), block + "\n\n"}
		}
	}
	return d.insertBlock(d.end(), block)
}

// end is the offset after the document's last word.
func (d *Document) end() int { return len(strings.TrimRight(d.Text, "\n")) }

// insertBlock adds a block after the line that ends at an offset, with an empty line between.
func (d *Document) insertBlock(offset int, block string) Edit {
	if offset == len(d.Text) {
		block += "\n"
	}
	return Edit{Place{d, offset, offset}, "\n\n" + block}
}

// childMargin is the indentation of a bullet under a list item. Under a heading there is none.
func childMargin(item Place) string {
	line, _, _ := strings.Cut(item.Source(), "\n")
	text := strings.TrimLeft(line, " \t")
	marker, _, _ := strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
	if marker == "" || strings.Trim(marker, "-*+0123456789.)") != "" || strings.HasPrefix(marker, "**") {
		return ""
	}
	margin := line[:len(line)-len(text)]
	if strings.HasPrefix(text[len(marker):], "\t") {
		return margin + "\t"
	}
	return margin + strings.Repeat(" ", len(text)-len(strings.TrimLeft(text[len(marker):], " ")))
}
