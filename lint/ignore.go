package lint

import (
	"slices"
	"strings"

	"example.com/specvise/internal/agent/review"
	"example.com/specvise/rules"
	"example.com/specvise/spec"
)

// blankIgnore is a suppression to insert. Its reason goes between before and after.
type blankIgnore struct {
	at            spec.Place
	before, after string
}

func (b blankIgnore) with(reason string) spec.Edit {
	return spec.Edit{Place: b.at, Text: b.before + reason + b.after}
}

// Ignore returns the edit that inserts a comment to excuse one of the draft's findings, with the
// reason as it is given. It reports false if no comment can excuse the finding.
func (d *Draft) Ignore(finding Finding, reason string) (spec.Edit, bool) {
	had, _ := suppressionsOf(d.Feature)
	before := d.count(d.Feature, finding.Rule)
	// Each place is tried, since in code or front matter a comment is only text.
	for _, ignore := range ignoresFor(finding.Finding) {
		doc := ignore.at.Doc
		content, err := doc.Apply(ignore.with("a reason"))
		if err != nil {
			continue
		}
		changed, _ := d.Feature.With(doc.Path, content) // other files may be unreadable, as they were before
		if now, _ := suppressionsOf(changed); len(now) > len(had) && d.count(changed, finding.Rule) < before {
			return ignore.with(reason), true
		}
	}
	return spec.Edit{}, false
}

func (d *Draft) count(f *spec.Feature, rule string) int {
	found, _, _ := d.job.check(f, d.linted)
	if isReviewRule(rule) {
		found = d.job.project.settle(f, review.Unresolved(d.job.project.Config, f))
	}
	return len(slices.DeleteFunc(found, func(finding rules.Finding) bool { return finding.Rule != rule }))
}

// ignoresFor lists places for a suppression, the nearest first.
func ignoresFor(f rules.Finding) []blankIgnore {
	opening, closing := "<!-- "+directive+" "+f.Rule+": ", " -->"
	doc := f.Place.Doc
	endOf := func(p spec.Place) spec.Place {
		n := len(strings.TrimRight(p.Source(), " \t\n"))
		return p.Slice(n, n)
	}
	if f.Place.End == 0 {
		return []blankIgnore{{endOf(doc.All()), "\n\n" + opening, closing}}
	}
	line := f.Place.Slice(0, 0).Lines()
	ignores := []blankIgnore{{endOf(line), " " + opening, closing}}
	if i := f.Place.Block(); i < len(doc.Blocks) {
		block := doc.Blocks[i].Place.Lines()
		indent := len(block.Source()) - len(strings.TrimLeft(block.Source(), " \t"))
		ignores = append(ignores,
			blankIgnore{endOf(block), " " + opening, closing},
			blankIgnore{block.Slice(0, 0), block.Source()[:indent] + opening, closing + "\n"})
	}
	return ignores
}
