package render

import (
	"fmt"

	"example.com/specvise/internal/text/outcome"
)

// OnTrust prints the lens answers that only the person who approves can judge.
func (p *Printer) OnTrust(answers []outcome.Answer) {
	lines := map[outcome.Verdict][]string{}
	for _, a := range answers {
		lines[a.Verdict] = append(lines[a.Verdict], fmt.Sprintf("%s:%d: %s", a.Place.Doc.Path, a.Place.Line(), a.Text))
	}
	p.items("Decided by the author, and not tested for an outcome", "  ", lines[outcome.Decided])
	p.items("Not judged, because they are not in English", "  ", lines[outcome.NotJudged])
}
