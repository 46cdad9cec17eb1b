package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Finding is a rule's finding and the text that it points at. Those of [Run] have no Place or Fix,
// so that a large repository's documents need not stay in memory.
type Finding struct {
	rules.Finding
	// Source is the finding's line, or a part of a very long one, and Source[Start:End] the culprit.
	Source     string `json:"-"`
	Start, End int    `json:"-"`
	Fixable    bool   `json:"-"`

	fingerprint string
}

func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
}

// withSource copies out the text that a finding points at.
func withSource(f rules.Finding) Finding {
	out := Finding{Finding: f, Fixable: len(f.Fix) > 0, fingerprint: fingerprint(f)}
	if f.Place.End == 0 {
		return out
	}
	const margin = 200 // keeps a line that holds an inline image out of the report
	text := f.Place.Doc.Text
	from, to := max(f.Place.Start-margin, 0), min(f.Place.Start+2*margin, len(text))
	from += strings.LastIndexByte(text[from:f.Place.Start], '\n') + 1
	if n := strings.IndexByte(text[f.Place.Start:to], '\n'); n >= 0 {
		to = f.Place.Start + n
	}
	for from < f.Place.Start && !utf8.RuneStart(text[from]) {
		from++
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	out.Source, out.Start, out.End = strings.Clone(text[from:to]), f.Place.Start-from, min(f.Place.End, to)-from
	return out
}

// detached is withSource without what would keep the document in memory.
func detached(f rules.Finding) Finding {
	out := withSource(f)
	out.Place, out.Fix = spec.Place{}, nil
	return out
}
