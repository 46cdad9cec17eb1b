package lsp

import (
	"slices"
	"strings"

	"example.com/specvise/internal/distinct"
	"example.com/specvise/internal/each"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

func (d *document) definition(p positionParams) []location {
	return d.locations(each.Of(indexOf(d.draft.Feature).citedAt(d.cursor(p.Position)), (*symbol).name))
}

// references is about the id at the cursor, or else the symbol that the cursor is in.
func (d *document) references(p referenceParams) []location {
	x, cursor := indexOf(d.draft.Feature), d.cursor(p.Position)
	targets := x.citedAt(cursor)
	if holder := x.holder(cursor); len(targets) == 0 && holder != nil {
		targets = []*symbol{holder}
	}
	var places []spec.Place
	for _, target := range targets {
		if p.Context.IncludeDeclaration {
			places = append(places, target.name())
		}
		for _, c := range x.citations {
			// A task that covers a requirement covers its criteria, and one that covers a criterion works on its requirement.
			if c.of == target || target.kind != taskSymbol && (c.of.parent == target || c.of == target.parent) {
				places = append(places, c.at)
			}
		}
	}
	return d.locations(places)
}

func (d *document) locations(places []spec.Place) []location {
	slices.SortFunc(places, byStart)
	var locations []location
	for _, p := range slices.Compact(places) {
		locations = append(locations, location{d.snapshot.uriOf(p.Doc.Path), spanOf(p)})
	}
	return locations
}

func (d *document) outline(documentParams) []documentSymbol {
	top := slices.DeleteFunc(indexOf(d.draft.Feature).symbols, func(s *symbol) bool { return s.parent != nil || s.whole.Doc != d.Document })
	slices.SortStableFunc(top, func(a, b *symbol) int { return byStart(a.whole, b.whole) })
	return outlineOf(top)
}

func outlineOf(symbols []*symbol) []documentSymbol {
	var outline []documentSymbol
	for _, s := range symbols {
		outline = append(outline, documentSymbol{
			Name: s.id, Detail: s.text, Kind: s.kind,
			Range: spanOf(s.whole.Lines()), SelectionRange: spanOf(s.name()), Children: outlineOf(s.children),
		})
	}
	return outline
}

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
