package footprint

import (
	"strings"

	"example.com/specvise/spec"
)

// Declared returns the functions that the design's code blocks declare or call at the start of a line.
func (p *Plan) Declared() []Touch {
	var found []Touch
	for _, block := range designBlocks(p.feature) {
		if block.Form != spec.CodeForm {
			continue
		}
		offset := 0
		for line := range strings.Lines(block.Place.Visible()) {
			head, _, isCall := strings.Cut(line, "(")
			start := strings.LastIndexAny(head, " \t") + 1
			if isCall && start < len(head) && !strings.ContainsAny(head, "=.\"'#/") {
				found = append(found, Touch{Text: head[start:], Place: block.Place.Slice(offset+start, offset+len(head))})
			}
			offset += len(line)
		}
	}
	return found
}

// DesignQuotes returns the design's sentences in double quotes.
func (p *Plan) DesignQuotes() []Touch {
	var found []Touch
	for _, block := range designBlocks(p.feature) {
		found = appendQuotes(found, block, nil)
	}
	return found
}

// TaskQuotes returns those of the tasks.
func (p *Plan) TaskQuotes() []Touch {
	var found []Touch
	for _, s := range p.Steps {
		for _, block := range s.Blocks() {
			found = appendQuotes(found, &block, s)
		}
	}
	return found
}

func appendQuotes(found []Touch, block *spec.Block, s *Step) []Touch {
	const longest = 200
	text := block.Place.Visible()
	for from := 0; block.Form != spec.CodeForm; {
		_, rest, opened := strings.Cut(text[from:], `"`)
		quote, _, closed := strings.Cut(rest, `"`)
		if !opened || !closed {
			break
		}
		start := len(text) - len(rest)
		from = start + len(quote) + 1
		// A message opens with a capital. One with a blank to fill in is spelled as each author likes.
		if quote != "" && len(quote) <= longest && quote[0] >= 'A' && quote[0] <= 'Z' && !strings.ContainsAny(quote, "{[<$%") {
			found = append(found, Touch{Text: strings.Join(strings.Fields(quote), " "), Place: block.Place.Slice(start, start+len(quote)), Step: s})
		}
	}
	return found
}
