package interview

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/outcome"
	"example.com/specvise/internal/sentence"
	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

// rewording is what to offer in place of vague words, or of any finding of a rule.
type rewording struct {
	Words   []string `yaml:"words"`
	Answers []string `yaml:"answers"`
	// Slot says where the answers make a sound sentence. A team's have none, and are always offered.
	Slot string `yaml:"slot"`
}

// clauseEnd is what may follow a phrase such as "within 2 s".
var clauseEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*($|[,.;:)]|(and|or|on|when|if|after|so|unless)\b)`)
})

func (r rewording) fits(f lint.Finding) bool {
	at, around := f.Place, sentenceAround(f.Place)
	before, after := at.Doc.Text[min(around.Start, at.Start):at.Start], at.Doc.Text[at.End:max(around.End, at.End)]
	words := strings.Fields(wordsOf(at.Visible()))
	isNamed := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(r.Words, word) })
	switch r.Slot {
	case "adverb":
		isQualified := hasSuffixWord(before, "very", "more", "as", "too", "reasonably", "and", "or", "shall", "must", "should", "be")
		return isNamed && len(words) == 1 && before != "" && !isQualified && clauseEnd().MatchString(after)
	case "list":
		return isNamed && f.Rule == "vague/open-list" && strings.TrimSpace(after) == "" && strings.HasSuffix(strings.TrimSpace(before), ",")
	case "sentence":
		return isNamed && f.Rule == "vague/no-decision" && len(strings.Fields(before+after)) == 0
	}
	return isNamed || slices.Contains(r.Words, f.Rule)
}

func hasSuffixWord(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(wordsOf(text), " "+word+" ") })
}

// inPlaceOf returns what to offer for the words of a finding.
func (b *bank) inPlaceOf(f lint.Finding) []string {
	for _, r := range b.Wording {
		if r.fits(f) {
			return r.Answers
		}
	}
	return nil
}

// reword replaces the vague words, or their whole sentence if the answer is one.
func (d *draft) reword(f lint.Finding, text string) error {
	at, around, text := f.Place, sentenceAround(f.Place), sentence.OneLine(text)
	if label, reason, _ := strings.Cut(text, ":"); strings.EqualFold(label+": ", KeepWording) {
		return d.keepWording(f, reason)
	}
	isNew := !sameWords(text, at.Source()) && !sameWords(text, around.Source())
	if !isNew || isPutOff(text) {
		return objection(fmt.Sprintf("%q decides no more than the words that it replaces", text))
	}
	switch {
	case rewritesSentence(text, at, around):
		at, text = around, sentence.UpperFirst(text)
	case takesVerb(at, text):
		return objection(fmt.Sprintf("that would read %q; start with a verb, or reword the whole sentence", sentence.OneLine(at.Doc.Text[around.Start:at.Start]+text)))
	case at.Start > around.Start:
		text = lowerCommon(text)
	default:
		text = sentence.UpperFirst(text)
	}
	if f.Rule == "spec/unresolved" && at != around && strings.HasSuffix(at.Doc.Text[:at.Start], "[") {
		passage := at.Doc.Passages[at.Passage()].Place
		at.Start, at.End = at.Start-1, at.End+strings.IndexByte(at.Doc.Text[at.End:max(passage.End, at.End)], ']')+1
	}
	return d.apply(spec.Edit{Place: at, Text: strings.TrimSuffix(text, ".")})
}

// takesVerb reports whether words such as "be fast" would be replaced by some that open with no verb.
func takesVerb(at spec.Place, text string) bool {
	first, _, _ := strings.Cut(strings.ToLower(text), " ")
	opensPhrase := slices.Contains([]string{"under", "within", "in", "at", "below", "over", "up", "less", "a", "an", "the"}, first) || first[0] >= '0' && first[0] <= '9'
	return opensPhrase && hasSuffixWord(at.Doc.Text[max(at.Start-10, 0):at.Start], "shall", "must", "should", "to")
}

// isPutOff is lenient, since a few words such as "the configured" can be a sound replacement.
func isPutOff(text string) bool { return outcome.Judge(text, "") == outcome.Deferred || saysNone(text) }

func (d *draft) keepWording(f lint.Finding, reason string) error {
	if len(strings.Fields(reason)) < 2 || strings.Contains(reason, "--") {
		return objection(`keeping the words needs a reason, on one line and without "--"`)
	}
	line := f.Place.Slice(0, 0).Lines()
	line.Start = line.End
	return d.apply(spec.Edit{Place: line, Text: " <!-- specvise-ignore " + f.Rule + ":" + reason + " -->"})
}

// rewritesSentence reports whether an answer is a whole sentence: it opens or ends as the old one does, or both say "shall".
func rewritesSentence(text string, at, around spec.Place) bool {
	const telling = 2 // words
	before := strings.Fields(wordsOf(at.Doc.Text[min(around.Start, at.Start):at.Start]))
	after := strings.Fields(wordsOf(at.Doc.Text[at.End:max(around.End, at.End)]))
	opening, ending := strings.Join(before[:min(len(before), telling)], " "), strings.Join(after[max(len(after)-telling, 0):], " ")
	return opening != "" && strings.HasPrefix(wordsOf(text), " "+opening+" ") ||
		ending != "" && strings.HasSuffix(wordsOf(text), " "+ending+" ") ||
		patterns().modal.MatchString(text)
}

// sentenceAround is the sentence that holds a place, without its full stop.
func sentenceAround(at spec.Place) spec.Place {
	if at.Passage() == len(at.Doc.Passages) {
		return at
	}
	passage := at.Doc.Passages[at.Passage()].Place
	text := strings.ReplaceAll(passage.Visible(), "\n", " ") + " "
	from := min(max(at.Start-passage.Start, 0), len(text)-1)
	to := min(max(at.End-passage.Start, from), len(text)-1)
	start := 0
	if i := strings.LastIndex(text[:from], ". "); i >= 0 {
		start = i + 2
	}
	if i := strings.Index(text[to:], ". "); i >= 0 {
		return passage.Slice(start, to+i)
	}
	return passage.Slice(start, len(text)-1)
}
