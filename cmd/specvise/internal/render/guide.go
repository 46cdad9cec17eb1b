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
