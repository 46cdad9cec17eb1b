package rules

import (
	"slices"
	"strings"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/spec"
)

// prose is all that one pass over a feature's words has found. The rules report from it.
type prose struct {
	words      *lexicon
	vague      []vagueHit
	evidence   map[spec.Lens]evidence // the first of each
	notEnglish []*spec.Document

	questions, placeholders, pointers []occurrence // TBD, [FEATURE NAME] and "see FR-003"
	obligations                       []obligation
	worded, certain, open             starts // of the vague hits, of those that are certain, and of the questions
}

// starts has offsets in each file, in order.
type starts map[*spec.Document][]int

func (s starts) add(at spec.Place) { s[at.Doc] = append(s[at.Doc], at.Start) }

func (s starts) within(at spec.Place) bool {
	i, _ := slices.BinarySearch(s[at.Doc], at.Start)
	return i < len(s[at.Doc]) && s[at.Doc][i] < at.End
}

// reading is one block as it is being read.
type reading struct {
	*lexicon
	phrase.Text
	doc     *spec.Document
	index   int
	block   *spec.Block
	binding binding

	heading     string // the last that isAboutBehaviour judged
	ofBehaviour bool

	candidates []phrase.Match // of vague phrases and terms of art, in order
	below      *elaboration   // read when a qualifier first asks
}

// binding is how far a block tells the builder what to do.
type binding uint8

const (
	informs    binding = iota
	whereModal         // only in sentences that say must, shall or should
	binds
)

func (l *lexicon) read(f *spec.Feature) *prose {
	p := &prose{words: l, evidence: map[spec.Lens]evidence{}, worded: starts{}, certain: starts{}, open: starts{}}
	r := &reading{lexicon: l}
	for _, r.doc = range f.Docs {
		var tally languageTally
		before, hasSQL := len(p.vague), strings.Contains(r.doc.Text, "DROP ")
		for r.index = range r.doc.Blocks {
			r.block = &r.doc.Blocks[r.index]
			if hasSQL {
				p.findSQL(r)
			}
			if hasProse(r.block) {
				l.vocabulary.Read(&r.Text, r.block.Place.Visible())
				r.binding = r.bindingOf()
				tally = tally.with(r)
				p.readBlock(r)
			}
		}
		if !tally.isEnglish() {
			p.vague, p.notEnglish = p.vague[:before], append(p.notEnglish, r.doc)
		}
	}
	for _, hit := range p.vague {
		if p.worded.add(hit.place); hit.certain {
			p.certain.add(hit.place)
		}
	}
	for _, m := range p.questions {
		p.open.add(m.place)
	}
	return p
}

func hasProse(p *spec.Block) bool { return p.Form != spec.CodeForm && p.Role != spec.BulletRole }

func (r *reading) bindingOf() binding {
	p := r.block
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
		if r.story.Has(&r.Text, 0, 1) {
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
	if r.heading != r.block.Heading {
		lower := strings.ToLower(r.block.Heading)
		r.heading, r.ofBehaviour = r.block.Heading, slices.ContainsFunc(behaviourWords, func(word string) bool { return strings.Contains(lower, word) })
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

func (r *reading) place(m phrase.Match) spec.Place { return r.block.Place.Slice(r.Span(m)) }

func (p *prose) readBlock(r *reading) {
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
	if r.isStatement() {
		p.findObligations(r)
	}
}

// mayBeVague spares most blocks the long word lists: where nothing binds, only a mood is reported.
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
