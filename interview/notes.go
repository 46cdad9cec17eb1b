package interview

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/specvise/internal/sentence"
	"example.com/specvise/spec"
)

func plainLine(p spec.Place) string {
	return sentence.Plain(sentence.OneLine(p.Visible()))
}

var (
	sentenceEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([.!?]) +(\p{Lu})`)
	})
	demands = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(should|must|shall|has to|have to|needs? to)\b`)
	})
	defers = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(not (doing|supporting|needed)|no need (for|to)|(we|i) (won't|will not|don't need))\b|\b(not (for )?now|maybe\b.*\blater|out of scope|some other time)\b`)
	})
)

func sentencesOf(text string) []string {
	return strings.Split(sentenceEnd().ReplaceAllString(text, "$1\n$2"), "\n")
}

// fromNotes picks suggestions out of the user's notes or PRD.
func (d *draft) fromNotes() (intents, requirements, excluded []string) {
	var stated, listed, unwanted []string
	intent := plainLine(d.notes.Intent)
	for _, req := range d.notes.Requirements {
		stated = append(stated, sentence.Plain(req.Text))
	}
	for _, p := range d.notes.Passages {
		mayRequire := p.Role == spec.Prose || p.Role == spec.RequirementRole || p.Role == spec.IntentRole
		switch text := plainLine(p.Place); {
		case p.Form == spec.ParagraphForm && intent == "" && !strings.HasSuffix(text, ":"):
			intent = text
		case p.Parent >= 0:
		case p.Form == spec.ParagraphForm && mayRequire && !strings.Contains(intent, text):
			for _, said := range sentencesOf(text) {
				if defers().MatchString(said) {
					unwanted = append(unwanted, said)
				} else if demands().MatchString(said) && !strings.HasSuffix(said, ":") {
					listed = append(listed, said)
				}
			}
		case p.Form != spec.ItemForm:
		case p.Role == spec.OutOfScopeRole, mayRequire && defers().MatchString(text):
			unwanted = append(unwanted, text)
		case mayRequire:
			listed = append(listed, text)
		}
	}
	if len(listed) > len(stated) {
		stated = listed
	}
	offer := func(text string) []string {
		return slices.DeleteFunc([]string{text}, func(s string) bool { return s == "" })
	}
	return offer(intent), offer(strings.Join(stated, "\n")), offer(strings.Join(unwanted, "\n"))
}

// notedExamples offers the bullets that the notes have under a requirement that was taken from them.
func (d *draft) notedExamples(req *spec.Requirement) []string {
	for i, p := range d.notes.Passages {
		if p.Form != spec.ItemForm || p.Next <= i+1 || asSentence(obliging(plainLine(p.Place))) != req.Text {
			continue
		}
		var under []string
		for _, example := range d.notes.Passages[i+1 : p.Next] {
			under = append(under, sentence.OneLine(example.Place.Visible()))
		}
		return []string{strings.Join(under, "\n")}
	}
	return nil
}

// notedTradeOff offers what the notes list as constraints.
func (d *draft) notedTradeOff() []string {
	var said []string
	for _, c := range d.notes.Constraints {
		said = append(said, asSentence(sentence.Plain(c.Text)))
	}
	if len(said) == 0 {
		return nil
	}
	return []string{strings.Join(said, " ")}
}

// UnusedNotes returns the sentences of the notes that the saved spec has taken little of. No agent will see them.
func (s *Session) UnusedNotes() []string {
	words := func(text string) []string {
		all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return slices.DeleteFunc(all, func(word string) bool { return len(word) <= len("the") })
	}
	taken := map[string]bool{}
	for _, doc := range s.saved.Docs {
		for _, word := range words(doc.Text) {
			taken[word] = true
		}
	}
	var unused []string
	for _, p := range s.notes.Passages {
		if p.Form != spec.ParagraphForm && p.Form != spec.ItemForm {
			continue
		}
		for _, said := range sentencesOf(plainLine(p.Place)) {
			all := words(said)
			if missing := slices.DeleteFunc(all, func(word string) bool { return taken[word] }); 3*len(missing) > len(all) && !strings.HasSuffix(said, ":") {
				unused = append(unused, said)
			}
		}
	}
	return unused
}
