package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// A project guide is all instructions, so a mood is found there by its shape: a sentence that appeals to a virtue or to the
// reader's judgement, and names next to nothing by which to tell two solutions apart.
type guideWords struct{ anchor, virtue, plain, word, sentence *regexp.Regexp }

var guideShape = sync.OnceValue(func() guideWords {
	return guideWords{
		anchor: regexp.MustCompile("[`\"“(:;—–]|\\d| - |\\w[/_.]\\w|[a-z,] [A-Z][a-z]|[a-z][A-Z]|(?i:\\b(?:such as|for example|instead of|rather than|one|two|three|five|ten|so that)\\b)"),
		virtue: regexp.MustCompile(`(?i)\b(?:\w{3,}(?:[ai]bility|[ai]ble|ful|fully|iously)|(?:over|self|well|high|future|production|user|enterprise|first)-\w+|over(?:eng|compl|think|do|abstr|kill|board)\w*|` +
			`(?:clean|clear|simpl|eleg|robust|proper|appropriat|sensib|reasonab|efficien|idiomat|thorough|adequate|sufficien|concise|descriptiv|intuitiv|defensiv|pragmatic|consisten|` +
			`professional|comprehensive|minimal|modular|modern|secure|safe|perform|optim|smart|clever|tid|neat|lean|nice|wise|sparing|liberal|judicious|polish|resilien|excessive|unnecessar|needless|premature)\w*|` +
			`good|best|better|great|well|right|solid|fast|quick|snappy|small|short|focused|light\w*|quality|clarity|care|judge?ment|sense|taste|mind|mess\w*|hacks?|hacky|magic|bloat|smells?|debt|` +
			`complex\w*|easy|obvious|boring|dry|kiss|yagni|practices|standards|enough|too|possible|needed|necessary|ugly|sloppy|fancy|beautiful|delight\w*|senior|pride|proud|corners|wheel)\b`),
		plain: regexp.MustCompile(`(?i)^(?:\w{1,3}|don't|it's|you're|that|this|them|they|their|with|when|where|what|than|then|from|into|about|over|your|only|just|also|very|ever\w*|any\w*|always|never|please|things?|` +
			`sh\w+|must|need|make\w*|keep\w*|writ\w+|avoid|prefer|favou?r|follow|ensure|strive|sure|stay|feel|look|leave|found|handle\w*|using|treat|think|apply|choose|pick|build|design\w*|value|like|being|have|does|` +
			`code\w*|solutions?|implementations?|approach\w*|project|work\w*|functions?|principles?|times?|cases?|edge|prioriti[sz]e|matters?|important)$`),
		sentence: regexp.MustCompile(`(?s)\S.*?(?:[.!?]\s|\z)`),
		word:     regexp.MustCompile(`[\pL'’-]+`),
	}
})

// topics have the decision that a mood about each leaves open.
var topics = sync.OnceValue(func() (all []topic) {
	for _, t := range [][2]string{
		{`tests?|test\w+|coverage`, `say what must have a test, and the command that runs it: "each exported function, by go test ./..."`},
		{`errors?|exceptions?|fail\w*|robust\w*|defensiv\w*|resilien\w*|gracef\w*`, `say what happens on a failure: "return the error with the file's name; never log it and go on"`},
		{`secur\w*|safe\w*|secrets?|sensitive|inputs?|privacy`, `name the threat and the rule: "put user input in SQL only as a parameter"`},
		{`perform\w*|fast|quick|snappy|efficien\w*|optimi\w*|speed|scal\w*|memory|resources?`, `give the bound and the load: "a page within 200 ms at 10,000 rows"`},
		{`nam\w+|variables?|identifiers?`, `give the rule or an example: "a function's name starts with a verb"`},
		{`comments?|commented|document\w*|docs|readme`, `say what gets a comment or a page, and what that holds: "each exported name: what, then why"`},
		{`log\w*`, `say which events are logged, and at what level: "one line for each failed request"`},
		{`depend\w*|librar\w*|packages?|wheel`, `say which may be added, or who decides: "the standard library only; ask before any other"`},
		{`commits?|messages?|prs?|pull|requests?|diffs?|changes?|history`, `give the limit or the form: "one topic and at most 300 changed lines in each commit"`},
		{`ui|ux|users?|user-\w+|interfaces?|experience|accessib\w*|intuitiv\w*|polish\w*|delight\w*`, `name what a user must be able to do or see: "every action works from the keyboard"`},
		{`practices|standards?|conventions?|idiom\w*|style|consisten\w*|modern|patterns?`, `name the guide, the linter or the file to follow: "as in docs/STYLE.md"`},
		{`dry|duplicat\w*|reusab\w*|modular\w*|abstract\w*|flexib\w*|extensib\w*|future-\w+|refactor\w*`, `say when code is to be shared or split: "extract a function at its third use"`},
		{`clean\w*|readab\w*|maintainab\w*|tidy|quality|small|short|focused|clever\w*|understand\w*`, `give a limit that a reviewer or a linter can check: "at most 40 lines and 3 levels of nesting in a function"`},
		{`simpl\w*|minimal\w*|lean|kiss|yagni|complex\w*|over-?(?:eng|compl)\w*`, `say what is to be left out: "add no option, layer or dependency that the task does not need"`},
	} {
		all = append(all, topic{regexp.MustCompile(`(?i)\b(?:` + t[0] + `)\b`), t[1]})
	}
	return all
})

type topic struct {
	words *regexp.Regexp
	hint  string
}

func topicHint(text string) string {
	if i := slices.IndexFunc(topics(), func(t topic) bool { return t.words.MatchString(text) }); i >= 0 {
		return topics()[i].hint
	}
	return ""
}

// CheckGuide reports the moods in a file of instructions for agents, such as AGENTS.md.
func CheckGuide(doc *spec.Document) (found []Finding) {
	rule, _ := Find("vague/" + moodRule)
	for i, block := range doc.Blocks {
		isSpelledOut := block.Next > i+1 || i+1 < len(doc.Blocks) && doc.Blocks[i+1].Form == spec.CodeForm
		if block.Quoted || isSpelledOut || block.Form != spec.ParagraphForm && block.Form != spec.ItemForm {
			continue
		}
		text := block.Place.Visible()
		sentences := guideShape().sentence.FindAllStringIndex(text, -1)
		for n, at := range sentences {
			said := strings.TrimSpace(text[at[0]:at[1]])
			isExplained := n+1 < len(sentences) && !isMood(text[at[1]:sentences[n+1][1]])
			if isMood(said) && !isExplained && len(found) < mostFindings {
				f := rule.At(block.Place.Slice(at[0], at[0]+len(said)), fmt.Sprintf(`"%s" decides nothing`, strings.Trim(sentence.OneLine(said), "*_.")))
				f.Severity, f.Hint = Warning, cmp.Or(topicHint(said), "say what the agent is to do, or never to do, in a case that you have in mind")
				found = append(found, f)
			}
		}
	}
	return found
}

func isMood(text string) bool {
	const mostParticulars = 1
	shape := guideShape()
	text = strings.NewReplacer("*", "", "’", "'").Replace(strings.TrimSpace(text))
	words := shape.word.FindAllString(text, -1)
	if len(words) < 2 || strings.HasSuffix(text, "?") || !shape.virtue.MatchString(text) || shape.anchor.MatchString(text) {
		return false
	}
	// A label such as "Performance and security" gives no order.
	words = slices.DeleteFunc(words, func(word string) bool { return word == "and" || word == "or" })
	isOrder := slices.ContainsFunc(words, shape.plain.MatchString) || strings.HasSuffix(text, ".")
	particulars := slices.DeleteFunc(words, func(word string) bool {
		isAcronym := len(word) > 1 && word == strings.ToUpper(word) && text != strings.ToUpper(text)
		return shape.plain.MatchString(word) && !isAcronym || shape.virtue.MatchString(word) || topicHint(word) != ""
	})
	return isOrder && len(particulars) <= mostParticulars
}
