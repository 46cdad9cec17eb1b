package lint

import (
	"strings"

	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// Ignore is a suppression to insert. Its reason goes between Before and After.
type Ignore struct {
	At            spec.Place
	Before, After string
}

// Ignore finds where a comment would excuse one of the draft's findings. It reports false if there
// is no such place. Each place is tried, since in code or front matter a comment is only text.
func (d *Draft) Ignore(finding Finding) (Ignore, bool) {
	before := d.count(d.Feature, finding.Rule)
	for _, ignore := range ignoresFor(finding.Finding) {
		doc := ignore.At.Doc
		content, err := doc.Apply(spec.Edit{Place: ignore.At, Text: ignore.Before + "a reason" + ignore.After})
		if err != nil {
			continue
		}
		changed, _ := d.Feature.With(doc.Path, content) // other files may be unreadable, as they were before
		if suppressions(changed) > suppressions(d.Feature) && d.count(changed, finding.Rule) < before {
			return ignore, true
		}
	}
	return Ignore{}, false
}

func (d *Draft) count(f *spec.Feature, rule string) (n int) {
	found, _ := d.job.findings(f, d.linted)
	for _, finding := range found {
		if finding.Rule == rule {
			n++
		}
	}
	return n
}

func suppressions(f *spec.Feature) int {
	all, _ := suppressionsOf(f)
	return len(all)
}

// ignoresFor lists places for a suppression, the nearest first.
func ignoresFor(f rules.Finding) []Ignore {
	opening, closing := "<!-- "+directive+" "+f.Rule+": ", " -->"
	doc := f.Place.Doc
	endOf := func(p spec.Place) spec.Place {
		n := len(strings.TrimRight(p.Source(), " \t\n"))
		return p.Slice(n, n)
	}
	if f.Place.End == 0 {
		return []Ignore{{endOf(doc.All()), "\n\n" + opening, closing}}
	}
	line := f.Place.Slice(0, 0).Lines()
	ignores := []Ignore{{endOf(line), " " + opening, closing}}
	if i := f.Place.Passage(); i < len(doc.Passages) {
		passage := doc.Passages[i].Place.Lines()
		indent := len(passage.Source()) - len(strings.TrimLeft(passage.Source(), " \t"))
		ignores = append(ignores,
			Ignore{endOf(passage), " " + opening, closing},
			Ignore{passage.Slice(0, 0), passage.Source()[:indent] + opening, closing + "\n"})
	}
	return ignores
}
