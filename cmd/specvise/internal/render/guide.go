package render

import (
	"cmp"
	"fmt"

	"example.com/specvise/internal/sentence"
)

// Heading opens one step of the guided start.
func (p *Printer) Heading(step, of int, name, purpose string) {
	p.write("\n", p.paint(cyan, fmt.Sprintf("Step %d of %d: ", step, of)), p.paint(bold, name), "\n", p.paint(dim, p.wrap(purpose, 0)), "\n\n")
}

// Answered prints one line for an answer that was taken.
func (p *Printer) Answered(number int, answer string) {
	answer = cmp.Or(sentence.OneLine(answer), "none")
	p.write(p.paint(green, fmt.Sprintf("✓ %2d ", number)), p.paint(dim, p.fit(answer, 6)), "\n")
}

// UnusedNotes lists what a person wrote down and the spec does not say.
func (p *Printer) UnusedNotes(sentences []string) {
	const most = 8
	if more := len(sentences) - most; more > 0 {
		sentences = append(sentences[:most:most], fmt.Sprintf("and %d more", more))
	}
	p.items("From your notes, not in the spec, so no agent will see it", "  • ", sentences)
}
