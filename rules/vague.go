package rules

import (
	"sync"

	"example.com/specvise/internal/phrase"
	"example.com/specvise/spec"
)

var vagueRules = []Rule{noDecision}

var moods = sync.OnceValues(func() (*phrase.Vocabulary, *phrase.Set) {
	v := &phrase.Vocabulary{}
	set := v.NewSet()
	_ = set.Add(0, "keep it|this|things simple", "don't|never over-engineer", "make it robust", "follow best practices")
	return v, set
})

var noDecision = Rule{
	ID:       "vague/no-decision",
	Summary:  "A mood that settles no choice",
	Why:      "The agent cannot tell which of two designs it rules out.",
	Hint:     `state the consequence: "an experiment we may delete in a month, so add no migration"`,
	Severity: Error,
	Bad:      "## Constraints\n- **C1** Keep it simple.\n",
	Good:     "## Constraints\n- **C1** We may delete this in a month, so add no migration.\n",
	run: func(p *pass) {
		vocabulary, set := moods()
		var text phrase.Text
		for _, doc := range p.Docs {
			for _, passage := range doc.Passages {
				if passage.Form == spec.CodeForm {
					continue
				}
				vocabulary.Read(&text, passage.Place.Visible())
				for i, token := range text.Tokens {
					if m, ok := set.At(&text, i); ok && !token.Quoted {
						p.reportf(passage.Place.Slice(text.Span(m)), "%q decides nothing", text.Quote(m))
					}
				}
			}
		}
	},
}
