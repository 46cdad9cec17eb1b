package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// prose is all that one pass over a feature's words has found. The rules report from it.
type prose struct {
	words       *lexicon
	vague       []vagueHit
	wordingIn   map[*spec.Document][]vagueHit
	evidence    map[spec.Lens]evidence // the first of each
	notEnglish  []*spec.Document
	occurrences []occurrence
}

// reading is one passage as it is being read.
type reading struct {
	*lexicon
	phrase.Text
	doc     *spec.Document
	index   int
	passage *spec.Passage
	binding binding

	heading     string // the last that isAboutBehaviour judged
	ofBehaviour bool

	candidates []phrase.Match // of vague phrases and terms of art, in order
	below      *elaboration   // read when a qualifier first asks
}

// binding is how far a passage tells the builder what to do.
type binding uint8

const (
	informs    binding = iota
	whereModal         // only in sentences that say must, shall or should
	binds
)

func (l *lexicon) read(f *spec.Feature) *prose {
	p := &prose{words: l, evidence: map[spec.Lens]evidence{}, wordingIn: map[*spec.Document][]vagueHit{}}
	r := &reading{lexicon: l}
	for _, r.doc = range f.Docs {
		var tally languageTally
		before, hasSQL := len(p.vague), strings.Contains(r.doc.Text, "DROP ")
		for r.index = range r.doc.Passages {
			r.passage = &r.doc.Passages[r.index]
			if hasSQL {
				p.findSQL(r)
			}
			if hasProse(r.passage) {
				l.vocabulary.Read(&r.Text, r.passage.Place.Visible())
				r.binding = r.bindingOf()
				tally.count(r)
				p.readPassage(r)
			}
		}
		if !tally.isEnglish() {
			p.vague, p.notEnglish = p.vague[:before], append(p.notEnglish, r.doc)
		}
		p.wordingIn[r.doc] = p.vague[before:]
	}
	return p
}

func hasProse(p *spec.Passage) bool { return p.Form != spec.CodeForm && p.Role != spec.BulletRole }

func (r *reading) bindingOf() binding {
	p := r.passage
	if p.Quoted || p.Form == spec.HeadingForm || r.doc.Part == spec.CompanionPart || len(r.Tokens) == 0 {
		return informs
	}
	switch p.Role {
	case spec.TaskRole:
		// The paragraphs of a long task explain its steps, or quote what is to be written.
		if p.Form == spec.ParagraphForm {
			return whereModal
		}
		return binds
	case spec.CriterionRole, spec.ConstraintRole:
		return binds
	case spec.RequirementRole, spec.LensRole:
		if _, isStory := r.story.At(&r.Text, 0); isStory {
			return informs
		}
		if p.Form == spec.ParagraphForm && r.doc.Dialect != spec.Native && !p.Defines {
			return whereModal
		}
		return binds
	case spec.Prose:
		if r.doc.Part == spec.TasksPart {
			return informs
		}
		if p.Form == spec.ItemForm && (r.doc.Dialect == spec.SpecKit || r.doc.Dialect == spec.Native || r.isAboutBehaviour()) {
			return binds
		}
		return whereModal
	}
	return informs
}

// isAboutBehaviour picks out the sections of a free-form spec whose bullets are requirements without saying "must".
func (r *reading) isAboutBehaviour() bool {
	if r.heading != r.passage.Heading {
		lower := strings.ToLower(r.passage.Heading)
		r.heading, r.ofBehaviour = r.passage.Heading, slices.ContainsFunc(behaviourWords, func(word string) bool { return strings.Contains(lower, word) })
	}
	return r.ofBehaviour
}

var behaviourWords = []string{"behavio", "edge case", "feature", "scope", "ux", "deliverable", "rule", "test", "doc", "change"}

func (r *reading) bindsAt(i int) bool {
	if r.binding != whereModal {
		return r.binding == binds
	}
	from, _ := r.Sentence(i)
	return r.modal.Has(&r.Text, from, i+1)
}

func (r *reading) place(m phrase.Match) spec.Place { return r.passage.Place.Slice(r.Span(m)) }

func (p *prose) readPassage(r *reading) {
	for i := range r.Tokens {
		token := &r.Tokens[i]
		if token.Capital || token.Kind == phrase.Mark && token.End == token.Start+1 {
			p.findOccurrence(r, i)
		}
	}
	p.findEvidence(r)
	if r.mayBeVague() {
		p.vague = append(p.vague, r.vagueHits()...)
	}
	if r.passage.Role == spec.RequirementRole || r.passage.Role == spec.CriterionRole || r.passage.Role == spec.ConstraintRole {
		p.findObligations(r)
	}
}

// mayBeVague spares most passages the long word lists: where nothing binds, only a mood is reported.
func (r *reading) mayBeVague() bool {
	if r.binding == binds || r.binding == whereModal && r.modal.Has(&r.Text, 0, len(r.Tokens)) {
		return true
	}
	return r.moods.Has(&r.Text, 0, len(r.Tokens))
}

func (r *reading) isNegated(i int) bool {
	const reach = 5
	from, _ := r.Sentence(i)
	return r.negation.Has(&r.Text, max(from, i-reach), i)
}
