package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"example.com/specvise/lint"
	"example.com/specvise/rules"
)

var severityStyles = map[rules.Severity]style{rules.Error: red, rules.Warning: yellow, rules.Info: cyan}

// Findings prints findings for a person, each with its source line and a caret.
func (p *Printer) Findings(findings []lint.Finding) {
	for _, f := range findings {
		color, number := severityStyles[f.Severity], strconv.Itoa(f.Line)
		parts := []string{
			p.paint(bold, fmt.Sprintf("%s:%d:%d:", f.Path, f.Line, f.Column)), " ", p.paint(color, string(f.Severity)+":"),
			" ", Safe(f.Message), " ", p.paint(dim, "["+f.Rule+"]"), "\n",
		}
		if f.Source != "" {
			line, indent, width := excerpt(f, p.Width()-len(number)-6)
			parts = append(parts, p.paint(dim, "  "+number+" | "), line, "\n",
				p.paint(dim, "  "+strings.Repeat(" ", len(number))+" | "), strings.Repeat(" ", indent), p.paint(color, strings.Repeat("^", width)), "\n")
		}
		p.write(append(parts, "  ", p.paint(cyan, "hint:"), " ", Safe(p.wrap(f.Hint, 8)), "\n\n")...)
	}
}

// FoldedNotes prints one line in place of notes, with the rules that have the most.
func (p *Printer) FoldedNotes(notes []lint.Finding) {
	if len(notes) == 0 {
		return
	}
	counts := map[string]int{}
	for _, f := range notes {
		counts[f.Rule]++
	}
	ids := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	const most = 3
	if len(ids) > most {
		ids = append(ids[:most], "…")
	}
	p.write(p.paint(dim, fmt.Sprintf("%s (%s): pass --verbose to read.", Count(len(notes), "note"), strings.Join(ids, ", "))), "\n")
}

// excerpt fits a finding's line into a width, and says where the culprit then stands, in cells.
func excerpt(f lint.Finding, room int) (line string, indent, width int) {
	clean := func(s string) string { return Safe(strings.ReplaceAll(s, "\t", "  ")) }
	before, culprit, after := clean(f.Source[:f.Start]), clean(f.Source[f.Start:f.End]), clean(f.Source[f.End:])
	culprit = runewidth.Truncate(culprit, room*3/4, "")
	if over := runewidth.StringWidth(before) - max(room/4, room-runewidth.StringWidth(culprit)-min(len(after), room/4)); over > 0 {
		before = runewidth.TruncateLeft(before, over+1, "…")
	}
	line = runewidth.Truncate(before+clean(f.Source[f.Start:]), room, "…")
	return line, runewidth.StringWidth(before), max(runewidth.StringWidth(culprit), 1)
}

// score lowers q as if each open point were one more criterion, and an unsound one.
func (p *Printer) score(s rules.Score, criteria, open int) string {
	var counted, leftOut []string
	add := func(name string, share float64, isLeftOut bool) {
		if isLeftOut {
			leftOut = append(leftOut, name)
		} else {
			counted = append(counted, fmt.Sprintf("%s %.2f", name, share))
		}
	}
	add("concrete", s.Concrete, s.LeftOut.Concrete)
	add("checked", s.Checked, s.LeftOut.Checked)
	add("covered", s.Covered, s.LeftOut.Covered)
	add("lenses", s.Lenses, s.LeftOut.Lenses)
	parts := strings.Join(counted, ", ")
	if len(leftOut) > 0 {
		parts += "; left out: " + strings.Join(leftOut, ", ")
	}
	if open > 0 {
		s.Q, parts = s.Q*float64(criteria)/float64(criteria+open), parts+"; lowered by "+Count(open, "open point")
	}
	return p.paint(bold, fmt.Sprintf("q %.2f", s.Q)) + p.paint(dim, " ("+parts+")")
}

// LintSummary prints the counts and the next step.
func (p *Printer) LintSummary(report *lint.Report) {
	if len(report.Files) == 0 {
		if len(report.Refused) == 0 {
			p.Linef("No open feature was found. Name a file, or pass --all to lint every Markdown file.")
		}
		return
	}
	counts, fixable := map[rules.Severity]int{}, 0
	for _, f := range report.Findings {
		counts[f.Severity]++
		if f.Fixable {
			fixable++
		}
	}
	summary := "No findings"
	if len(report.Findings) > 0 {
		summary = Count(counts[rules.Error], "error") + ", " + Count(counts[rules.Warning], "warning")
	}
	if n := counts[rules.Info]; n > 0 {
		summary += ", " + Count(n, "note")
	}
	summary += " in " + Count(len(report.Files), "file")
	if report.Known > 0 {
		summary += fmt.Sprintf(" (%d more in the baseline)", report.Known)
	}
	p.Linef("%s.", summary)
	if fixable > 0 {
		p.Linef("--fix repairs %d of them.", fixable)
	}
}

// Reviews prints how much of each review was proved, and on request why the rest was not.
func (p *Printer) Reviews(reviews []lint.Review, withReasons bool) {
	for _, r := range reviews {
		source, why := "", ""
		if r.Cached {
			source = " (cached)"
		}
		if len(r.Dropped) > 0 && !withReasons {
			why = " for want of proof; --verbose says why"
		}
		p.Linef("Review of %s%s: %s kept, %d dropped%s.", r.Path, source, Count(r.Kept, "finding"), len(r.Dropped), why)
		if withReasons {
			p.items("", "  dropped: ", r.Dropped)
		}
	}
}
