package page

import (
	"regexp"
	"sync"

	"example.com/specvise/internal/each"
)

// span is plain text, and the code or the bold words that follow it.
type span struct{ Text, Code, Bold string }

// markedUp is all the Markdown that the page heeds. Only words can be bold, so that api/** and docs/** stay globs.
var markedUp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)(.*?)(?:`([^`\\n]+)`|" + `\*\*(\pL[\pL\d :]*)\*\*|\z)`)
})

func spans(text string) []span {
	return each.Of(markedUp().FindAllStringSubmatch(text, -1), func(m []string) span { return span{m[1], m[2], m[3]} })
}
