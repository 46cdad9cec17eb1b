package interview

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/phrase"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// mentions is what the text of a feature shows of its topics.
type mentions struct {
	first    map[string]spec.Place // the weightiest mention of each topic
	weight   map[string]int
	cued     map[string]bool // by a phrase of the bank's topics, however weak
	blocks   int
	readOnly bool
}

// The weight of a mention. One in a requirement is enough for a topic to be proposed.
const (
	passingWeight = 2
	bindingWeight = 4
)

type denialPatterns struct{ before, after, readOnly *regexp.Regexp }

var denials = sync.OnceValue(func() denialPatterns {
	return denialPatterns{
		before:   regexp.MustCompile(`(?i)(\b(no|not|never|without|nor)|n['’]t)( [^\s,.;:]+){0,2}( (or|nor)( [^\s,.;:]+)?)? \W?$`),
		after:    regexp.MustCompile(`(?i)^\W?( (is|are))?( not (needed|required)|n['’]t (needed|required)| ?none\b| unchanged\b)`),
		readOnly: regexp.MustCompile(`(?i)(^|[.,;] |\b(is|it's|purely) )read[ -]only\b`),
	}
})

func (b *bank) mentionsIn(docs []*spec.Document) mentions {
	m := mentions{first: map[string]spec.Place{}, weight: map[string]int{}, cued: map[string]bool{}}
	heaviest := map[string]int{}
	for _, doc := range docs {
		for _, p := range doc.Blocks {
			m.readOnly = m.readOnly || p.Role != spec.OutOfScopeRole && denials().readOnly.MatchString(p.Place.Visible())
			if !describesFeature(p) {
				continue
			}
			m.blocks++
			weights := map[string]int{} // a block counts once for a topic
			for _, c := range b.cuesIn(p.Place) {
				weight := b.weigh(p, c.at)
				if weight > heaviest[c.topic] {
					heaviest[c.topic], m.first[c.topic] = weight, c.at
				}
				weights[c.topic], m.cued[c.topic] = max(weights[c.topic], weight), m.cued[c.topic] || c.isPhrase
			}
			for topic, weight := range weights {
				m.weight[topic] += weight
			}
		}
	}
	return m
}

type cue struct {
	topic    string
	at       spec.Place
	isPhrase bool
}

// cuesIn leaves out what the block denies: "no migration" is not a migration.
func (b *bank) cuesIn(block spec.Place) []cue {
	var cues []cue
	source := strings.ReplaceAll(block.Visible(), "\n", " ")
	add := func(topic string, start, end int, isPhrase bool) {
		if !denials().before.MatchString(source[max(start-80, 0):start]) && !denials().after.MatchString(source[end:]) {
			cues = append(cues, cue{topic, block.Slice(start, end), isPhrase})
		}
	}
	var text phrase.Text
	b.vocabulary.Read(&text, source)
	for i := range text.Tokens {
		b.cues.EachAt(&text, i, func(m phrase.Match) {
			start, end := text.Span(m)
			add(b.cueTopics[m.Tag], start, end, true)
		})
	}
	for topic, sign := range b.Signs {
		if at := sign.FindStringIndex(source); at != nil {
			add(topic, at[0], at[1], false)
		}
	}
	return cues
}

func (b *bank) weigh(p spec.Block, cue spec.Place) int {
	weight := passingWeight
	if p.Role == spec.RequirementRole || p.Role == spec.CriterionRole || p.Role == spec.TaskRole {
		weight = bindingWeight
	}
	if slices.Contains(b.Weak, strings.ToLower(cue.Source())) {
		return weight / 2
	}
	return weight
}

// shows reports whether a topic is mentioned enough to be proposed. A long text mentions most things once.
func (m mentions) shows(topic string) bool {
	const blocksPerMention = 60
	enough := bindingWeight * (1 + m.blocks/blocksPerMention)
	if m.readOnly && slices.Contains([]string{"database", "migration", "files"}, topic) {
		enough *= 2
	}
	return m.weight[topic] >= enough
}

// describesFeature leaves out the answers to lenses, so that answering a question never raises another.
func describesFeature(p spec.Block) bool {
	isAnswer := slices.ContainsFunc(spec.Lenses(), func(l spec.Lens) bool { return strings.Contains(p.Heading, l.Heading()) })
	isKeptNote := p.Quoted && p.Heading == notesHeading
	return isKeptNote || !isAnswer && p.Form != spec.CodeForm && p.Role != spec.Background && p.Role != spec.OutOfScopeRole &&
		p.Role != spec.ConstraintRole && p.Role != spec.BulletRole
}

// cite shows the line that holds a place, around that place.
func cite(at spec.Place) string {
	const lead, longest = 70, 150
	line := at.Lines()
	text := line.Visible()
	if cut := at.Start - line.Start - lead; cut > 0 {
		_, text, _ = strings.Cut(text[cut:], " ")
		text = "… " + text
	}
	text = sentence.Shorten(sentence.Plain(sentence.OneLine(strings.TrimLeft(text, "-*+> "))), longest)
	return fmt.Sprintf("%s:%d: %s", filepath.Base(at.Doc.Path), at.Line(), strings.Replace(text, "**", "", 1))
}
