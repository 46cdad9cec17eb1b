package rules

import (
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

// prose is all that one pass over a feature's words has found. The rules report from it.
type prose struct {
	words      *lexicon
	vague      []vagueHit
	evidence   map[spec.Lens]evidence // the first of each
	answered   map[spec.Lens]bool
	notEnglish []*spec.Document
	marks      []mark
}

type vagueHit struct {
	group *PackGroup
	place spec.Place
	quote string
}

// reading is one passage as it is being read.
type reading struct {
	*lexicon
	phrase.Text
	doc     *spec.Document
	index   int
	passage *spec.Passage
	binding binding
}

// binding is how far a passage tells the builder what to do.
type binding uint8

const (
	informs    binding = iota
	whereModal         // only in sentences that say must, shall or should
	binds
)

func (l *lexicon) read(f *spec.Feature) *prose {
	p := &prose{words: l, evidence: map[spec.Lens]evidence{}, answered: map[spec.Lens]bool{}}
	r := &reading{lexicon: l}
	for _, r.doc = range f.Docs {
		var tally languageTally
		before := len(p.vague)
		for r.index = range r.doc.Passages {
			r.passage = &r.doc.Passages[r.index]
			p.findSQL(r)
			if r.passage.Form != spec.CodeForm && r.passage.Role != spec.BulletRole {
				l.vocabulary.Read(&r.Text, r.passage.Place.Visible())
				r.binding = r.bindingOf()
				p.readPassage(r, &tally)
			}
		}
		if !tally.isEnglish() {
			p.vague, p.notEnglish = p.vague[:before], append(p.notEnglish, r.doc)
		}
	}
	return p
}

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
		if p.Form == spec.ItemForm && (r.doc.Dialect == spec.SpecKit || r.doc.Dialect == spec.Native || isAboutBehaviour(p.Heading)) {
			return binds
		}
		return whereModal
	}
	return informs
}

// isAboutBehaviour picks out the sections of a free-form spec whose bullets are requirements without saying "must".
func isAboutBehaviour(heading string) bool {
	heading = strings.ToLower(heading)
	for _, word := range [...]string{"behavio", "edge case", "feature", "scope", "ux", "deliverable", "rule", "test", "doc", "change"} {
		if strings.Contains(heading, word) {
			return true
		}
	}
	return false
}

func (r *reading) bindsAt(i int) bool {
	if r.binding != whereModal {
		return r.binding == binds
	}
	from, _ := r.Sentence(i)
	return r.modal.Has(&r.Text, from, i+1)
}

func (r *reading) place(m phrase.Match) spec.Place { return r.passage.Place.Slice(r.Span(m)) }

func (p *prose) readPassage(r *reading, tally *languageTally) {
	quietUntil, saidUntil := 0, 0
	var best phrase.Match
	note := func(m phrase.Match) {
		switch meaning := &r.meanings[m.Tag]; {
		case meaning.english:
			tally.english++
		case meaning.allowed:
			quietUntil = max(quietUntil, m.To)
		case meaning.vague != nil:
			// A mood is the graver reading of the same words.
			if best.To == 0 || m.To > best.To || m.To == best.To && r.meanings[best.Tag].vague.Rule != moodRule {
				best = m
			}
		default:
			p.noteRisk(r, m, meaning)
		}
	}
	first := len(p.vague)
	for i, token := range r.Tokens {
		tally.count(r, token)
		if token.Capital || token.Kind == phrase.Mark {
			p.findMark(r, i)
		}
		best = phrase.Match{}
		r.phrases.EachAt(&r.Text, i, note)
		if best.To == 0 || i < quietUntil {
			continue
		}
		// "clear, helpful messages" is one complaint, but a second mood is a second decision to make.
		if group := r.meanings[best.Tag].vague; (i >= saidUntil || group.Rule == moodRule) && r.isVague(best, group) {
			quietUntil, saidUntil = best.To, best.To+2
			p.addVague(first, vagueHit{group, r.place(r.trimmed(best)), r.Quote(r.trimmed(best))})
		}
	}
	if r.passage.Role == spec.RequirementRole || r.passage.Role == spec.CriterionRole || r.passage.Role == spec.ConstraintRole {
		p.findObligations(r)
	}
}

// trimmed drops the punctuation that a pattern ends on.
func (r *reading) trimmed(m phrase.Match) phrase.Match {
	if r.Tokens[m.To-1].Kind >= phrase.Mark && m.To-1 > m.From {
		m.To--
	}
	return m
}

func (p *prose) addVague(first int, hit vagueHit) {
	const recent = 20 // bounds the search in a very long paragraph
	for _, earlier := range p.vague[max(first, len(p.vague)-recent):] {
		if strings.EqualFold(earlier.quote, hit.quote) {
			return
		}
	}
	p.vague = append(p.vague, hit)
}

func (r *reading) isNegated(i int) bool {
	const reach = 5
	from, _ := r.Sentence(i)
	return r.negation.Has(&r.Text, max(from, i-reach), i)
}
