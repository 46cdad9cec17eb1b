package rules

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

type evidence struct {
	place       spec.Place
	says, quote string
	required    bool // a requirement says it, or SQL does
}

func (e evidence) isSQL() bool { return strings.HasPrefix(e.quote, "DROP ") }

func (p *prose) findEvidence(r *reading) {
	if speaksOfRisks(r.block) && (r.binding != informs || r.describesFeature()) {
		r.risks.Each(&r.Text, func(m phrase.Match) { p.noteEvidence(r, m, &r.meanings[m.Tag]) })
	}
}

func speaksOfRisks(p *spec.Block) bool {
	return hasProse(p) && p.Role != spec.OutOfScopeRole && p.Form != spec.HeadingForm
}

// isAnswered reads the feature again, which few need: only evidence raises the question.
func (l *lexicon) isAnswered(f *spec.Feature, lens spec.Lens) bool {
	var text phrase.Text
	for _, doc := range f.Docs {
		for i := range doc.Blocks {
			if block := &doc.Blocks[i]; speaksOfRisks(block) {
				l.vocabulary.Read(&text, block.Place.Visible())
				if l.answers[lens].Has(&text, 0, len(text.Tokens)) {
					return true
				}
			}
		}
	}
	return false
}

func (p *prose) noteEvidence(r *reading, m phrase.Match, meaning *meaning) {
	role := r.block.Role
	earlier, known := p.evidence[meaning.lens]
	required := role == spec.RequirementRole || role == spec.CriterionRole
	if known && (earlier.required || !required || r.doc.Dialect == spec.Native) || r.Tokens[m.From].Quoted || r.isNegated(m.From) || isWaiver(r.doc, r.block.Place) {
		return
	}
	if r.bindsAt(m.From) && !strings.HasSuffix(r.Source, ":") || r.describesFeature() {
		p.evidence[meaning.lens] = evidence{r.place(m), meaning.evidence, r.Quote(m), required}
	}
}

// describesFeature reports whether a block tells what is built, even if it binds nobody.
func (r *reading) describesFeature() bool {
	p := r.block
	return r.doc.Part == spec.SpecPart && (p.Role == spec.IntentRole || p.Form == spec.ItemForm && p.Role == spec.Prose)
}

func isWaiver(doc *spec.Document, at spec.Place) bool {
	next, _ := slices.BinarySearchFunc(doc.Lenses, at.Start, func(lens *spec.LensSection, start int) int { return lens.Place.Start - start })
	return next > 0 && doc.Lenses[next-1].NotApplicable.Contains(at)
}

// findSQL looks into code, where a dropped column is as real as in prose.
func (p *prose) findSQL(r *reading) {
	text := r.block.Place.Visible()
	at := strings.Index(text, "DROP ")
	if at < 0 || r.block.Role == spec.Background || r.block.Role == spec.OutOfScopeRole {
		return
	}
	if e, known := p.evidence[spec.Rollback]; known && (e.isSQL() || r.doc.Dialect == spec.Native) || undoesItself(text, at) {
		return
	}
	for _, what := range [...]string{"COLUMN", "TABLE"} {
		if statement := "DROP " + what; strings.HasPrefix(text[at:], statement) && !strings.Contains(text[max(at-3, 0):at], ";") {
			p.evidence[spec.Rollback] = evidence{r.block.Place.Slice(at, at+len(statement)), "drops a " + strings.ToLower(what), statement, true}
		}
	}
}

var (
	downMigration = regexp.MustCompile(`(?i)\bdown(grade)?\b`)
	droppedName   = regexp.MustCompile(`^DROP (TABLE|COLUMN) (?:IF EXISTS )?([^\s;,]+)`)
)

// undoesItself reports whether the DROP at an offset is the way back: it stands in a down migration, or drops what the code has just made.
func undoesItself(code string, at int) bool {
	before := code[:at]
	if downMigration.MatchString(before) {
		return true
	}
	m := droppedName.FindStringSubmatch(code[at:])
	if m == nil {
		return false
	}
	made := map[string]string{"TABLE": "CREATE TABLE ", "COLUMN": "ADD COLUMN "}[m[1]]
	return hasWhole(before, made+m[2]) || hasWhole(before, made+"IF NOT EXISTS "+m[2])
}

// sentence quotes the evidence for a reader who is looking at another place.
func (e evidence) sentence(from spec.Place) string {
	where := fmt.Sprintf("line %d", e.place.Line())
	if e.place.Doc != from.Doc {
		where += " of " + filepath.Base(e.place.Doc.Path)
	}
	return fmt.Sprintf(`%s %s ("%s")`, where, e.says, e.quote)
}
