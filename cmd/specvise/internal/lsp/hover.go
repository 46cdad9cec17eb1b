package lsp

import (
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/rules"
)

// hover gives the reason of each rule that is broken at the cursor, and the words that an id there stands for.
func (d *document) hover(p positionParams) *hover {
	cursor := d.cursor(p.Position)
	var paragraphs []string
	for _, f := range d.findingsAt(cursor) {
		rule, _ := rules.Find(f.Rule)
		paragraphs = distinct.Append(paragraphs, rule.ID+": "+rule.Summary+".\n"+rule.Why)
	}
	for _, s := range indexOf(d.draft.Feature).citedAt(cursor) {
		paragraphs = append(paragraphs, s.id+": "+s.text)
	}
	if len(paragraphs) == 0 {
		return nil
	}
	// As Markdown, a spec's words could load an image or pose as a link.
	return &hover{markupContent{"plaintext", strings.Join(paragraphs, "\n\n")}}
}
