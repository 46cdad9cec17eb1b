package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/specvise/internal/text/scan"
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
	return "\n\n" + regexp.MustCompile(`(?m)^.`).ReplaceAllString(r.Detail, margin+"$0")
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
	heading := cmp.Or(r.Lens.Heading(), "Requirements")
	if r.IsExample && r.Lens == "" {
		heading = "Decided by example"
	}
	return d.AddToSection(heading, d.bulletWithID(d.idSeries())+r.Text+r.detailAt("  "))
}

// AddAsConstraint returns the edit that writes a draft so that it binds the work and makes no task: under its lens, or else among the constraints.
func (d *Document) AddAsConstraint(r Draft) Edit {
	bullet := "- "
	if d.Part == SpecPart { // ids are not read in other files
		bullet = d.bulletWithID("C", 1)
	}
	return d.AddToSection(cmp.Or(r.Lens.Heading(), "Constraints"), bullet+r.Text+r.detailAt("  "))
}

func isNumber(id string) bool { return id != "" && strings.Trim(id, "0123456789") == "" }

// addOpenSpec puts a requirement where OpenSpec's own validator and archiver look for it.
func (d *Document) addOpenSpec(block string) Edit {
	for _, words := range []string{"added requirements", "requirements"} {
		if i := slices.IndexFunc(d.sections, func(s section) bool { return s.words == words && s.level == 2 }); i >= 0 {
			return d.insertBlock(d.sections[i].whole.End, block)
		}
	}
	return d.insertBlock(d.end(), "## ADDED Requirements\n\n"+block)
}

// idSeries is how the document writes the ids of its requirements: what stands before the number, and how many digits that has.
func (d *Document) idSeries() (prefix string, width int) {
	for _, req := range d.Requirements {
		id, _ := scan.IDAt(req.ID, 0)
		if digit := strings.IndexAny(req.ID, "0123456789"); digit >= 0 && req.Kind == Required && id.Prefix != "" && id.Prefix != "US" && id.Prefix != "NFR" {
			_, width = scan.Integer(req.ID[digit:])
			if req.ID[len(id.Prefix)] == '-' {
				return id.Prefix + "-", width
			}
			return id.Prefix, width
		}
	}
	if d.Dialect == SpecKit {
		return "FR-", 3
	}
	return "R", 1
}

// bulletWithID opens a bullet with the next id of a series, past any that the text still mentions.
func (d *Document) bulletWithID(prefix string, width int) string {
	highest := 0
	for _, m := range scan.Mentions(d.view, false) {
		if rest, ok := strings.CutPrefix(m.Text, prefix); ok {
			n, _ := scan.Integer(rest)
			highest = max(highest, n)
		}
	}
	if d.Dialect == Native {
		return fmt.Sprintf("- **%s%0*d** ", prefix, width, highest+1)
	}
	return fmt.Sprintf("- **%s%0*d**: ", prefix, width, highest+1)
}

// AddConstraint returns the edit that appends a constraint, with the globs that it protects.
func (d *Document) AddConstraint(text string, protect []string) Edit {
	block, separator := d.bulletWithID("C", 1)+text, "\n  - Protect: "
	for _, glob := range protect {
		block, separator = block+separator+Backtick(glob), ", "
	}
	return d.AddToSection("Constraints", block)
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
func (d *Document) AddIntent(text string) Edit { return d.AddToSection("Intent", text) }

// Waive returns the edit that says why a lens does not apply.
func (d *Document) Waive(l Lens, reason string) Edit {
	return d.AddToSection(l.Heading(), "Not applicable: "+reason)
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

// AddToSection returns the edit that appends a block to the first section on a heading's topic, which it makes if there is none.
// An answer to a lens takes the place of a "Not applicable" or a "TBD".
func (d *Document) AddToSection(heading, block string) Edit {
	wanted := section{topic: topicOf(scan.Words(heading)), words: scan.Words(heading)}
	for _, lens := range d.Lenses {
		switch body := strings.Trim(lens.Body.Source(), " .-*"); {
		case lens.Lens != wanted.topic.lens():
		case !lens.NotApplicable.IsZero():
			return Edit{lens.NotApplicable.Lines(), block}
		case strings.EqualFold(body, "TBD"), strings.EqualFold(body, "TODO"):
			return Edit{lens.Body, block}
		}
	}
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
		if s.level == 2 && s.rank() > wanted.rank() && (d.Dialect == Native || wanted.topic == intentTopic) {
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
