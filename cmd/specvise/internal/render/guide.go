package render

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/specvise/internal/text/sentence"
)

// Heading opens one step of the guided start.
func (p *Printer) Heading(step, of int, name, purpose string) {
	p.write("\n", p.paint(cyan, fmt.Sprintf("Step %d of %d: ", step, of)), p.paint(bold, name), "\n", p.paint(dim, p.wrap(purpose, 0)), "\n\n")
}

// Answered prints a question and the answer that was taken, a line each.
func (p *Printer) Answered(number int, question, answer string) {
	const margin = 5
	p.write(p.paint(green, fmt.Sprintf("✓ %2d ", number)), p.paint(dim, p.fit(sentence.OneLine(question), margin+1)), "\n")
	p.write(strings.Repeat(" ", margin), p.fit(cmp.Or(sentence.OneLine(answer), "none"), margin+1), "\n")
}
