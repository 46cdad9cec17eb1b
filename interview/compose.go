package interview

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/internal/text/outcome"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

type sentencePatterns struct{ waiver, condition, pronoun, check, yesOrNo *regexp.Regexp }

var patterns = sync.OnceValue(func() sentencePatterns {
	return sentencePatterns{
		waiver:    regexp.MustCompile(`(?i)^(not applicable|n/a|n\.a\.|na|does not apply|doesn't apply)\b[\s:.,;–—-]*(?:because |since |as )?(.*)$`),
		condition: regexp.MustCompile(`^(?i:if|when|while) (\S+ .+?)(?:,? (?i:then) |, )(.+)$`),
		pronoun:   regexp.MustCompile(`(?i)^(it|that|this|they|so|not|still)\b`),
		yesOrNo:   regexp.MustCompile(`^(?i:yes|no)[;,.] +`),
		check:     regexp.MustCompile(`(?is)^(.*\S)(?:\s*\n[\s*-]*|[.;] +)check: *([^\n]+)$`),
	}
})

// compose writes an answer after its situation, in the person's own words. One that gives a situation itself stands alone.
func compose(q lensQuestion, when, text string, isDecided bool) spec.Draft {
	r := spec.Draft{Lens: q.Lens, Title: sentence.UpperFirst(q.Title), When: when}
	if isUnchanged(text) {
		r.Then = lowerCommon(strings.TrimSuffix(afterLabel(text), "."))
		r.Text = sentence.UpperFirst(when) + ". " + spec.UnchangedLabel + withFullStop(r.Then)
		return r
	}
	if isDecided {
		r.Then = strings.TrimSuffix(afterLabel(text), ".")
		r.Text = sentence.UpperFirst(when) + ". " + outcome.DecidedLabel + withFullStop(r.Then)
		return r
	}
	text = sentence.OneLine(text)
	if m := patterns().condition.FindStringSubmatch(strings.TrimSuffix(text, ".")); m != nil && !patterns().pronoun.MatchString(m[1]) {
		r.Text, r.When, r.Then = asSentence(text), m[1], m[2]
		return r
	}
	if situation, then, ok := outcome.CutSituation(text); ok && strings.Count(text, " ") > 2 { // anything shorter is no requirement by itself
		r.Text, r.When, r.Then = asSentence(text), lowerCommon(situation), strings.TrimSuffix(then, ".")
		return r
	}
	text = patterns().yesOrNo.ReplaceAllString(text, "") // which mean nothing without the question
	r.Then = lowerCommon(strings.TrimSuffix(text, "."))
	r.Text = sentence.UpperFirst(when) + ": " + withFullStop(r.Then)
	return r
}

// lowerCommon lowers the first word only if it is known to be no name: it is a common word, or the built-in questions use it.
func lowerCommon(text string) string {
	word, _, _ := strings.Cut(text, " ")
	word = strings.ToLower(strings.TrimRight(word, ",.;"))
	if word != "i" && (outcome.IsCommonWord(word) || bytes.Contains(builtInAnswers(), []byte(" "+word+" "))) {
		return sentence.LowerFirst(text)
	}
	return text
}

var builtInAnswers = sync.OnceValue(func() []byte {
	_, questions, _ := bytes.Cut(builtInBank, []byte("\nquestions:"))
	return bytes.ToLower(questions)
})

func afterLabel(text string) string {
	_, rest, _ := strings.Cut(text, ":")
	return strings.TrimLeft(sentence.OneLine(rest), "*_ ")
}

func isUnchanged(text string) bool {
	label, _, hasColon := strings.Cut(text, ":")
	return hasColon && sameWords(label, spec.UnchangedLabel)
}

func waiver(text string) (reason string, ok bool) {
	m := patterns().waiver.FindStringSubmatch(sentence.OneLine(text))
	if m == nil {
		return "", false
	}
	return m[2], true
}

// cutCheck parts an answer from the "Check: COMMAND" that it may end with.
func cutCheck(text string) (answer, command string) {
	m := patterns().check.FindStringSubmatch(text)
	if m == nil {
		return text, ""
	}
	command, _ = asCheck("check: " + m[2])
	return m[1], command
}

// asSentence puts an answer on one line, with a capital and a full stop.
func asSentence(text string) string { return sentence.UpperFirst(withFullStop(text)) }

func withFullStop(text string) string {
	text = strings.TrimRight(sentence.OneLine(text), ",; ")
	if text != strings.TrimRight(text, ".。!?") {
		return text
	}
	return text + "."
}

func sameWords(a, b string) bool { return sentence.Words(a) == sentence.Words(b) }

// hasWords reports whether a text has the words of another, in a row.
func hasWords(text, part string) bool {
	return strings.Contains(sentence.Words(text), sentence.Words(part))
}

// lines splits an answer into items, without their bullets.
func lines(text string) []string {
	var items []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		marker, rest, _ := strings.Cut(line, " ")
		if marker != "" && strings.Trim(marker, "-*+") == "" || strings.HasSuffix(marker, ".") && strings.Trim(marker, "0123456789.") == "" {
			line = rest
		}
		if line != "" {
			items = append(items, line)
		}
	}
	return items
}
