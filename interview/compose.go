package interview

import (
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

type sentencePatterns struct{ waiver, condition, modal *regexp.Regexp }

var patterns = sync.OnceValue(func() sentencePatterns {
	return sentencePatterns{
		waiver:    regexp.MustCompile(`(?i)^(not applicable|n/a|n\.a\.|na|does not apply|doesn't apply)\b[\s:.,;–—-]*(?:because |since |as )?(.*)$`),
		condition: regexp.MustCompile(`^(?i:if|when|while|where|once|after|on) (.+?)(?:,? (?i:then) |, )(.+)$`),
		modal:     regexp.MustCompile(`(?i)\b(shall|must)\b`),
	}
})

// compose turns an answer into a sentence that makes sense without its question.
func compose(lens spec.Lens, title, when, text string) spec.Draft {
	whole := asSentence(text)
	then := strings.TrimSuffix(whole, ".")
	if m := patterns().condition.FindStringSubmatch(then); m != nil {
		return spec.Draft{Lens: lens, Title: title, Text: whole, When: m[1], Then: m[2]}
	}
	then = obliging(then)
	return spec.Draft{Lens: lens, Title: title, Text: "If " + when + ", then " + then + ".", When: when, Then: then}
}

// obliging gives an instruction its subject: "Retry twice" becomes "the system shall retry twice".
func obliging(text string) string {
	text = sentence.LowerFirst(text)
	if sentence.IsInstruction(text) && !patterns().modal.MatchString(text) {
		return "the system shall " + text
	}
	return text
}

// asSentence puts an answer on one line, with a capital and a full stop.
func asSentence(text string) string {
	text = sentence.UpperFirst(sentence.OneLine(text))
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "!") {
		return text
	}
	return text + "."
}
