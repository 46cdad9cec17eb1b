package footprint

import (
	"strings"

	"example.com/specvise/spec"
)

// Declared returns the functions that the design's code blocks declare or call at the start of a line.
func (p *Plan) Declared() []Touch {
	var found []Touch
	for _, passage := range designPassages(p.feature) {
		if passage.Form != spec.CodeForm {
			continue
		}
		offset := 0
		for line := range strings.Lines(passage.Place.Visible()) {
			head, _, isCall := strings.Cut(line, "(")
			start := strings.LastIndexAny(head, " \t") + 1
			if isCall && start < len(head) && !strings.ContainsAny(head, "=.\"'#/") {
				found = append(found, Touch{Text: head[start:], Place: passage.Place.Slice(offset+start, offset+len(head))})
			}
			offset += len(line)
		}
	}
	return found
}

// DesignQuotes returns the design's sentences in double quotes.
func (p *Plan) DesignQuotes() []Touch {
	var found []Touch
	for _, passage := range designPassages(p.feature) {
		found = appendQuotes(found, passage, nil)
	}
	return found
}

// TaskQuotes returns those of the tasks.
func (p *Plan) TaskQuotes() []Touch {
	var found []Touch
	for _, s := range p.Steps {
		for _, passage := range s.Passages() {
			found = appendQuotes(found, &passage, s)
		}
	}
	return found
}

func appendQuotes(found []Touch, passage *spec.Passage, s *Step) []Touch {
	const longest = 200
	text := passage.Place.Visible()
	for from := 0; passage.Form != spec.CodeForm; {
		_, rest, opened := strings.Cut(text[from:], `"`)
		quote, _, closed := strings.Cut(rest, `"`)
		if !opened || !closed {
			break
		}
		start := len(text) - len(rest)
		from = start + len(quote) + 1
		// A message opens with a capital. One with a blank to fill in is spelled as each author likes.
		if quote != "" && len(quote) <= longest && quote[0] >= 'A' && quote[0] <= 'Z' && !strings.ContainsAny(quote, "{[<$%") {
			found = append(found, Touch{Text: strings.Join(strings.Fields(quote), " "), Place: passage.Place.Slice(start, start+len(quote)), Step: s})
		}
	}
	return found
}
