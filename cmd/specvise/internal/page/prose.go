package page

import (
	"regexp"
	"sync"
)

// span is plain text, and the code or the bold words that follow it.
type span struct{ Text, Code, Bold string }

// markedUp is all the Markdown that the page heeds. Only words can be bold, so that api/** and docs/** stay globs.
var markedUp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)(.*?)(?:`([^`\\n]+)`|" + `\*\*(\pL[\pL\d :]*)\*\*|\z)`)
})

func spans(text string) []span {
	var all []span
	for _, m := range markedUp().FindAllStringSubmatch(text, -1) {
		all = append(all, span{m[1], m[2], m[3]})
	}
	return all
}
