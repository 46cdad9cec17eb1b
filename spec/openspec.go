package spec

import (
	"strings"

	"example.com/specvise/spec/internal/markdown"
)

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

// quotedRequirement reads the name from a requirement's heading that is quoted in a line.
func quotedRequirement(text string) (name string, ok bool) {
	line, _, _ := strings.Cut(text, "\n")
	return namedHeading(strings.Trim(line, "`# "), requirementWords)
}

// readRemovals reads the bullets by which a delta may name the requirements that it removes.
func (r *reader) readRemovals() {
	for i, b := range r.blocks {
		if b.Parent == markdown.None && b.Kind != markdown.Item || b.Kind == markdown.Code || r.notes[i].topic != requirementsTopic {
			continue
		}
		if name, ok := quotedRequirement(r.text(i)); ok && r.deltaOf(i) == "removed" {
			s := r.statement(i, name)
			s.Text = name
			req := r.addRequirement(i, s, Required)
			req.Title, req.Change, r.seen.namedRequirement = name, "removed", true
		}
	}
}

// readRenames reads the FROM: and TO: pairs of a delta, as bullets or as plain lines. A rename is
// work to do, but it defines no new requirement.
func (r *reader) readRenames() {
	from, fromAt := "", Place{}
	for i, b := range r.blocks {
		if len(r.notes[i].fields) == 0 || b.Quoted || r.notes[i].topic != requirementsTopic || r.deltaOf(i) != "renamed" {
			continue
		}
		own, at := r.own(i), 0
		for line := range strings.Lines(own.Visible()) {
			place := own.Slice(at, at+len(strings.TrimSuffix(line, "\n")))
			at += len(line)
			if rest, ok := afterLabel(strings.TrimSpace(line), []string{"from"}); ok {
				from, _ = quotedRequirement(rest)
				fromAt, r.notes[i].recap = place.Lines(), true
			} else if rest, ok := afterLabel(strings.TrimSpace(line), []string{"to"}); ok && !fromAt.IsZero() {
				to, _ := quotedRequirement(rest)
				s := Statement{ID: "Rename " + from, Text: `Rename "` + from + `" to "` + to + `"`, Place: place, Whole: Place{r.doc, fromAt.Start, place.End}}
				if place.End == own.End {
					s.Whole.End = b.Whole.End
				}
				r.addRequirement(i, s, Outcome).Change = "renamed"
				fromAt = Place{}
			}
		}
	}
}
