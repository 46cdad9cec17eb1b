package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// occurrence is something other than wording that the pass over the words came across.
type occurrence struct {
	place spec.Place
	text  string
	binds bool
}

// obligation is a sentence that says must or shall.
type obligation struct {
	place            spec.Place
	count            int // of those words
	forbids, defines bool
}

func (r *reading) occurrence(from, to int) occurrence {
	m := phrase.Match{From: from, To: to}
	return occurrence{r.place(m), r.Quote(m), r.binding == binds}
}

// findOccurrence looks at a token that is capitalised or punctuation.
func (p *prose) findOccurrence(r *reading, i int) {
	word := r.Word(i)
	if r.Tokens[i].Quoted || r.block.Quoted || r.block.Role == spec.Background && !strings.Contains(r.block.Heading, "uestion") {
		return
	}
	switch {
	case word == "TBD", word == "TBC", word == "FIXME", word == "TODO" && (r.Word(i+1) == ":" || len(r.Tokens) == 1):
		isState := r.Word(i-2) == "," && r.Word(i-1) == "and" && r.isNoun(i+1) && r.doc.Dialect != spec.Native // "open, closed, and TBD sessions"
		if !isState && !r.isNegated(i) && r.Word(i+1) != "/" && !slices.Contains([]string{"marker", "markers", "placeholder", "placeholders", "text", "comments"}, r.Word(i+1)) {
			p.questions = append(p.questions, r.occurrence(i, i+1))
		}
	case word == "NEEDS" && r.Word(i+1) == "CLARIFICATION":
		// Templates also mention the marker, in sentences such as "No [NEEDS CLARIFICATION] markers remain".
		if next := r.Word(i + 2); next == ":" || next == "-" || !r.isNegated(i) && (r.binding == binds && next == "]" || r.Word(i-1) == ":" || i < 2 && i+4 > len(r.Tokens) && r.Word(0) != "All") {
			p.questions = append(p.questions, r.occurrence(i, i+2))
		}
	case word == "[":
		if end := r.placeholderEnd(i); end > 0 {
			p.placeholders = append(p.placeholders, r.occurrence(i, end))
		}
	case word == "$" && r.Word(i+1) == "ARGUMENTS":
		p.placeholders = append(p.placeholders, r.occurrence(i, i+2))
	case word == "<" && r.Word(i+1) == "/" && slices.Contains([]string{"content", "invoke", "parameter", "function_calls"}, r.Word(i+2)):
		p.placeholders = append(p.placeholders, r.occurrence(i, min(i+4, len(r.Tokens))))
	case word[len(word)-1] <= '9' && word[len(word)-1] >= '0' && r.doc.Part == spec.SpecPart && r.block.Role != spec.TaskRole && r.pointsAt(i):
		p.pointers = append(p.pointers, r.occurrence(i, i+1))
	}
}

// pointsAt reports whether an id is used as a pointer within this spec: "see R7", "(FR-012)".
// Other mentions are too often of another spec's ids, or of a product called R2.
func (r *reading) pointsAt(i int) bool {
	before, after := strings.ToLower(r.Word(i-1)), strings.ToLower(r.Word(i+1))
	return slices.Contains([]string{"see", "per", "(", "by", "in", "under", "violates", "satisfies"}, before) &&
		(before != "in" || strings.Contains(r.Word(i), "-") || r.doc.Dialect == spec.Native && slices.Contains([]string{"as", "defined", "described"}, r.Word(i-2))) &&
		after != "of" && after != "from" && after != "in"
}

// templateOpenings are how the blanks of the common templates begin.
var templateOpenings = []string{
	"e.g.", "describe ", "add more", "brief title", "initial state", "expected outcome", "specific capability", "specific action",
	"boundary condition", "error scenario", "entity 1", "entity 2", "insert ", "your ", "extract from", "explain ", "measurable metric",
	"gates determined", "document the", "feature name", "placeholder", "if applicable", "remove if unused", "project name",
}

// placeholderEnd returns the token after a template's blank that opens at token i, or 0.
func (r *reading) placeholderEnd(i int) int {
	const longest = 40
	for end := i + 2; end < min(len(r.Tokens), i+longest); end++ {
		if word := r.Word(end); strings.HasPrefix(word, "](") || word == "[" {
			return 0
		} else if word != "]" {
			continue
		}
		text := r.Quote(phrase.Match{From: i + 1, To: end})
		lower := strings.ToLower(text)
		if r.Word(end+1) != "[" && (text == "DATE" || text == "FEATURE" || strings.HasPrefix(text, "###") || strings.HasSuffix(text, "_NAME") ||
			slices.ContainsFunc(templateOpenings, func(opening string) bool { return strings.HasPrefix(lower, opening) })) {
			return end + 1
		}
		return 0
	}
	return 0
}

// findObligations notes each sentence that says must or shall.
func (p *prose) findObligations(r *reading) {
	for from := 0; from < len(r.Tokens); {
		to, count, forbids := from, 0, false
		for ; to < len(r.Tokens) && r.Tokens[to].Kind != phrase.Stop; to++ {
			if t := r.Tokens[to]; t.End-t.Start >= 4 && t.End-t.Start <= 5 && !t.Quoted && r.isOneOf(to, "shall", "must") {
				count++
				forbids = forbids || r.isOneOf(to+1, "not", "never")
			}
		}
		if count > 0 {
			p.obligations = append(p.obligations, obligation{r.place(phrase.Match{From: from, To: to}), count, forbids, r.block.Defines})
		}
		from = to + 1
	}
}

// gist is a sentence without its modal, its negation and its articles.
func gist(sentence string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(strings.ToLower(sentence)) {
		word = strings.Trim(word, "*_,")
		if !slices.Contains([]string{"shall", "must", "not", "never", "always", "the", "a", "an", "any", "then"}, word) {
			b.WriteString(word + " ")
		}
	}
	return b.String()
}
