package outcome

import (
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/spec"
)

type statementForms struct{ opening, label, scenario *regexp.Regexp }

var forms = sync.OnceValue(func() statementForms {
	return statementForms{
		opening:  regexp.MustCompile(`(?i)^the system shall keep to this rule: `),
		label:    regexp.MustCompile(`(?i)(?:^|[.:,] |\bthen |\bshall )((?:decided|defer):.*)`),
		scenario: regexp.MustCompile(`(?s)^(?:(?i:(?:if|when|while|given) (.+?), then)|.*?(?:IF|WHEN|WHILE|GIVEN) (.+?) THEN):? (.+)`),
	}
})

// judgeStatement tests a sentence of a spec, which may give its situation before its answer:
// "SITUATION: ANSWER", "If SITUATION, then ANSWER" or "SITUATION. Decided: ANSWER".
// One that gives none is judged as an answer to the usual situation.
func judgeStatement(text, usual string) Verdict {
	text = forms().opening.ReplaceAllString(strings.TrimSpace(strings.ReplaceAll(text, "**", "")), "")
	if m := forms().label.FindStringSubmatch(text); m != nil {
		return Judge(m[1], "")
	}
	if _, kept, isUnchanged := strings.Cut(text, spec.UnchangedLabel); isUnchanged {
		return JudgeUnchanged(kept)
	}
	if m := forms().scenario.FindStringSubmatch(text); m != nil {
		return Judge(m[3], m[1]+m[2])
	}
	if lead, answer, ok := CutSituation(text); ok {
		return Judge(answer, lead)
	}
	return Judge(text, usual)
}

// CutSituation parts "The store is down: answer 503".
func CutSituation(text string) (situation, answer string, ok bool) {
	situation, answer, ok = strings.Cut(text, ": ")
	return situation, answer, ok && isSituation(situation)
}

// isSituation tells "The store is down" from the start of an answer, such as "Answer 400 with", "503" or "TODO".
func isSituation(lead string) bool {
	words := tokenize(lead)
	if len(words) == 0 || strings.Count(lead, "`")%2 == 1 || words.hasOneOf("shall", "must", "should") {
		return false
	}
	first := words[0]
	isOrder := first.is(effect|complete) && first.text == first.base && !first.is(thing) && !words.has(auxiliary)
	return !isOrder && (len(words) > 2 || !words.has(literal|mechanism|doubt|delay))
}
