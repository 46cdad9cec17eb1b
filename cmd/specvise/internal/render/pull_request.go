package render

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"example.com/specvise/executor"
	"example.com/specvise/internal/each"
	"example.com/specvise/internal/text/sentence"
)

// ReportMarkdown prints a pull request's description. What needs a person fits on a screen, and the rest is folded.
func (p *Printer) ReportMarkdown(r *executor.Report) {
	p.write("## ", markdown(sentence.Shorten(r.Feature, 120)), "\n\n", markdown(Headline(r)), "\n")
	concerns, room := Concerns(r), 2000
	for i, c := range concerns {
		if c.IsAside {
			break
		}
		var shown []string
		share := room / min(len(concerns)-i, 2) // the lists below get some too
		for _, item := range c.Items {
			text := sentence.Shorten(sentence.OneLine(item.String()), 260)
			if len(shown) > 0 && len(text) > share || room < 0 {
				break
			}
			shown, share, room = append(shown, text), share-len(markdown(text)), room-len(markdown(text))
		}
		if more := len(c.Items) - len(shown); more > 0 {
			shown = append(shown, fmt.Sprintf("%d more, under Details", more))
		}
		p.markdownList("### "+c.Title, shown)
	}
	p.write("\n<details><summary>Details</summary>\n")
	if r.Intent != "" {
		p.write("\n", markdown(sentence.Shorten(sentence.OneLine(r.Intent), 600)), "\n")
	}
	var changes []string
	for _, t := range r.Tasks {
		if t.Status == executor.Done && len(t.Files) > 0 && !r.IsUnplanned {
			changes = append(changes, t.ID+": "+sentence.Shorten(sentence.OneLine(cmp.Or(t.Summary, t.Title)), 300))
		}
	}
	p.markdownList("### What changed", changes)
	for _, c := range concerns {
		if c.Title != noProof { // the table has those
			p.markdownList("### "+c.Title, each.Of(c.Items, ConcernItem.String))
		}
	}
	p.write("\n### Criteria\n\n| Criterion | Review | Evidence | Proved by |\n| --- | --- | --- | --- |\n")
	for _, c := range Criteria(r) {
		proof := Proof(c)
		if len(proof) > 2 {
			proof = append(proof[:2:2], fmt.Sprintf("and %d more", len(proof)-2))
		}
		if c.Evidence == executor.NoEvidence {
			proof = nil
		}
		p.markdownRow(c.ID+" "+sentence.Shorten(strings.ReplaceAll(sentence.OneLine(c.Said), "**", ""), 500), c.Verdict, string(c.Evidence), strings.Join(proof, ", "))
	}
	p.write("\n</details>\n")
}

// ReportGitHub prints what needs a person as workflow commands.
func (p *Printer) ReportGitHub(r *executor.Report) {
	for _, c := range Concerns(r) {
		if !c.IsAside {
			p.annotation(map[bool]string{true: "error", false: "warning"}[c.IsGrave], "", 0, 0, c.Title, strings.Join(each.Of(c.Items, ConcernItem.String), "\n"))
		}
	}
	p.Line(Headline(r))
}

var codeSpan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)(.*?)(`` [^\\n]+? ``|`[^`\\n]+`|\\z)") })

func markdown(text string) string {
	var b strings.Builder
	for _, m := range codeSpan().FindAllStringSubmatch(Safe(text), -1) {
		prose, code := m[1], m[2]
		if strings.ContainsAny(code, `|\<`) || strings.HasPrefix(code, "``") { // it would not stay code everywhere, as in a table
			prose, code = prose+code, ""
		}
		if prose == "" && b.Len() > 0 && code != "" { // two spans that touch would read as one
			b.WriteString(" ")
		}
		b.WriteString(markdownText(prose) + code)
	}
	return b.String()
}

func (p *Printer) markdownList(heading string, items []string) {
	if len(items) > 0 {
		p.write("\n", heading, "\n\n")
	}
	for _, item := range items {
		p.write("- ", markdown(item), "\n")
	}
}

func (p *Printer) markdownRow(cells ...string) {
	p.write("| ", strings.Join(each.Of(cells, markdown), " | "), " |\n")
}
