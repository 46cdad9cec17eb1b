package interview

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

// subject is what a spec is about: the noun that it uses most, and the topics that it mentions.
type subject struct {
	feature, thing string
	mentions       map[string]string // the line that shows each topic
}

var (
	determiners = strings.Fields("a an the each every their its any")
	// notThings follow an article without being what the feature works on.
	notThings = strings.Fields(`system server service user users caller client program command tool application app feature new old same first last
		next other following existing current given single valid invalid error message list number set way time default specific most least whole
		developer cli api required full one and not can shall must own very input output result`)
)

func (b *bank) subjectOf(f *spec.Feature, notes *spec.Document) subject {
	s := subject{feature: f.Title, mentions: map[string]string{}}
	if _, name, ok := strings.Cut(f.Title, ": "); ok {
		s.feature = name
	}
	counts, title := map[string]int{}, strings.ToLower(f.Title+" "+f.Name())
	var text phrase.Text
	for _, doc := range append(slices.Clone(f.Docs), notes) {
		if doc == nil || doc.Part == spec.CompanionPart {
			continue
		}
		for _, p := range doc.Passages {
			if !describesFeature(p) {
				continue
			}
			b.vocabulary.Read(&text, p.Place.Visible())
			for i := range text.Tokens {
				if m, ok := b.cues.At(&text, i); ok && s.mentions[b.topicNames[m.Tag]] == "" && !isDenied(&text, i) {
					s.mentions[b.topicNames[m.Tag]] = cite(p.Place.Slice(text.Span(m)))
				}
				if noun := nounAt(&text, i); noun != "" {
					counts[noun]++
					if strings.Contains(title, noun) {
						counts[noun] += 2
					}
					if counts[noun] > counts[s.thing] {
						s.thing = noun
					}
				}
			}
		}
	}
	s.thing = cmp.Or(s.thing, "item")
	return s
}

// describesFeature leaves out the answers to lenses, so that answering a question never raises another.
func describesFeature(p spec.Passage) bool {
	isAnswer := slices.ContainsFunc(spec.Lenses(), func(l spec.Lens) bool { return strings.Contains(p.Heading, l.Heading()) })
	return !isAnswer && p.Form != spec.CodeForm && p.Role != spec.Background && p.Role != spec.OutOfScopeRole &&
		p.Role != spec.ConstraintRole && p.Role != spec.BulletRole
}

func isDenied(text *phrase.Text, i int) bool {
	for before := max(i-3, 0); before < i; before++ {
		if slices.Contains([]string{"no", "not", "never", "without"}, strings.ToLower(text.Word(before))) {
			return true
		}
	}
	return false
}

// nounAt takes the word after an article for a noun, unless its ending is an adjective's.
func nounAt(text *phrase.Text, i int) string {
	word := strings.ToLower(text.Word(i))
	if text.Tokens[i].Kind != phrase.Word || len(word) < 3 || !slices.Contains(determiners, strings.ToLower(text.Word(i-1))) ||
		slices.Contains(notThings, word) || strings.ContainsAny(word, "-'0123456789") ||
		slices.ContainsFunc([]string{"ed", "ly", "al", "ive", "ous", "able", "ing", "ful", "ic"}, func(end string) bool { return len(word) > 5 && strings.HasSuffix(word, end) }) {
		return ""
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	if strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") || strings.HasSuffix(word, "is") {
		return word
	}
	return strings.TrimSuffix(word, "s")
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
	text = sentence.Shorten(sentence.Plain(sentence.OneLine(strings.TrimLeft(text, "-*+ "))), longest)
	return fmt.Sprintf("%s:%d: %s", filepath.Base(at.Doc.Path), at.Line(), strings.Replace(text, "**", "", 1))
}

func (s subject) fill(template string) string {
	article := "a "
	if strings.ContainsAny(s.thing[:1], "aeio") || strings.HasPrefix(s.thing, "up") || strings.HasPrefix(s.thing, "un") {
		article = "an "
	}
	return strings.NewReplacer("{a thing}", article+s.thing, "{thing}", s.thing, "{feature}", s.feature).Replace(template)
}
