package sentence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

type sentenceForms struct{ story, modal, scenario, condition, generic *regexp.Regexp }

var forms = sync.OnceValue(func() sentenceForms {
	return sentenceForms{
		story:     regexp.MustCompile(`(?i)^(?:user story: |objective: )?as an? (.+?),? I (?:want|need) (to )?(.+?)(?:,? so that .*)?$`),
		modal:     regexp.MustCompile(`(?i)^(.*?) (?:shall|must|should)( not| never)? (.+)$`),
		scenario:  regexp.MustCompile(`(?i)^(?:given .+?,? )?(when .+?),? then (.+)$`),
		condition: regexp.MustCompile(`^((?i:when|if|while|where|once|after|before|during) .+)(?:,? (?:THEN|then) |, | THE )(.+)$`),
		generic:   regexp.MustCompile(`(?i)^(it|we|(\w+[ _]){0,4}(system|application|app|server|service|tool|cli|program|plugin|command|library|api))$`),
	}
})

// Imperative turns a requirement into an instruction: "When X, the server shall answer 410"
// becomes "Answer 410 when X". A sentence of no known shape is to be ensured.
func Imperative(text string) string {
	if lead, isList := strings.CutSuffix(text, ":"); isList && lead != "" && lead[len(lead)-1] < utf8.RuneSelf {
		text = lead + " what the spec lists"
	}
	text, f := firstSentence(Plain(text)), forms()
	if m := f.story.FindStringSubmatch(text); m != nil {
		if m[2] != "" {
			return "Let the " + m[1] + " " + strings.ReplaceAll(m[3], " my ", " their ")
		}
		return "Provide " + m[3]
	}
	if m := f.scenario.FindStringSubmatch(text); m != nil && !f.modal.MatchString(m[2]) {
		return "Ensure that " + m[2] + " " + lowerWord(m[1])
	} else if m != nil {
		text = m[1] + " then " + m[2]
	}
	m := f.modal.FindStringSubmatch(text)
	if m == nil {
		isClause := strings.Count(text, " ") > 3 && strings.IndexFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.IsLetter(r) }) < 0
		if label, _, _ := strings.Cut(text, ": "); IsInstruction(text) || !isClause || len(label) < min(len(text), 30) {
			return UpperFirst(text)
		}
		return "Ensure that " + LowerFirst(text)
	}
	subject, negated, action, condition := m[1], m[2] != "", m[3], ""
	if c := f.condition.FindStringSubmatch(subject); c != nil {
		subject, condition = c[2], " "+lowerWord(strings.TrimSuffix(c[1], ","))
	}
	return instruction(lowerWord(subject), negated, strings.TrimSuffix(action, ":")) + condition
}

func instruction(subject string, negated bool, action string) string {
	generic := forms().generic.MatchString(subject)
	able, isAbility := strings.CutPrefix(action, "be able to ")
	state, isState := strings.CutPrefix(action, "be ")
	switch {
	case negated && generic:
		return "Never " + action
	case negated:
		return "Never let " + subject + " " + action
	case isAbility && !generic:
		return "Let " + subject + " " + able
	case isAbility:
		return UpperFirst(able)
	case isState && strings.HasSuffix(subject, "s"):
		return "Ensure that " + subject + " are " + state
	case isState:
		return "Ensure that " + subject + " is " + state
	case generic:
		return UpperFirst(action)
	}
	return "Make " + subject + " " + action
}

func firstSentence(text string) string {
	for i := 20; i+2 < len(text); i++ {
		if text[i] == '.' && text[i+1] == ' ' && text[i+2] >= 'A' && text[i+2] <= 'Z' && text[i-2] != '.' && strings.Count(text[:i], "`")%2 == 0 {
			return text[:i]
		}
	}
	return strings.TrimRight(text, ".。: ")
}

// lowerWord also lowers the capitals of EARS keywords.
func lowerWord(text string) string {
	if word, rest, _ := strings.Cut(text, " "); slices.Contains([]string{"WHEN", "IF", "WHILE", "WHERE", "THE"}, word) {
		return strings.ToLower(word) + " " + rest
	}
	return LowerFirst(text)
}

var verbs = strings.Fields(`abort accept act add alert allow answer apply ask block call cancel charge check continue count create delete discard
	display do drop emit exit export fail fall find finish give go have hold ignore import keep leave let list lock log make mark notify offer
	print provide queue raise read record refund refuse reject remove report respond restore resume retry return revert roll run save send serve
	set show skip stop store tell throw treat try undo update use validate wait warn work write never
	build change define document enable ensure extend fix generate handle implement include introduce maintain move persist preserve
	prevent rename replace require respect support track verify`)

// IsInstruction reports whether a text starts with one of the verbs that specs give orders with.
func IsInstruction(text string) bool {
	verb, _, _ := strings.Cut(text, " ")
	return slices.Contains(verbs, strings.ToLower(strings.TrimRight(verb, ",")))
}
