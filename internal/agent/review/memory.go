package review

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"example.com/specvise/internal/agent/brief"
	"example.com/specvise/internal/config"
	"example.com/specvise/internal/text/sentence"
	"example.com/specvise/spec"
)

// memory tells a reviewer what was found before, what a person has dismissed and what has changed, so that reviews converge.
func memory(c *config.Config, f *spec.Feature, s *subject, dismissed []Dismissal) string {
	const mostDiff = 20_000
	var b strings.Builder
	if len(dismissed) > 0 {
		b.WriteString("\n# Dismissed by the author\n\nRaise none of these again, in any wording or under any kind.\n\n")
	}
	for _, d := range dismissed {
		fmt.Fprintf(&b, "- At %q: %s\n", brevity(d.Of.Doc.All().Slice(d.Of.Start, min(d.Of.End, len(d.Of.Doc.Text))).Visible()), sentence.OneLine(strings.Trim(d.Comment.Source(), "<!->")))
	}
	earlier, ok := cacheOf(f).latest(s.hash)
	if !ok {
		return b.String()
	}
	b.WriteString("\n# The last review\n\nThe author has seen these. Repeat one, with its kind and its first quotation, only if it is not dismissed and still stands. " +
		"Add only what the changes have caused, or what would make the software plainly wrong. An empty list is a good result.\n\n")
	files := newSources(c, f)
	for _, claim := range earlier.Findings {
		if _, err := files.prove(claim); err != nil || len(claim.Quotes) == 0 {
			fmt.Fprintf(&b, "- %s, whose text has changed since: %s\n", claim.Kind, sentence.OneLine(claim.Problem))
		} else {
			fmt.Fprintf(&b, "- %s at %q: %s\n", claim.Kind, claim.Quotes[0].Text, sentence.OneLine(claim.Problem))
		}
	}
	var changes strings.Builder
	for _, path := range s.paths {
		changes.WriteString(udiff.Unified(path, path, earlier.Seen[path], s.words[path]))
	}
	if diff := changes.String(); diff != "" && earlier.Seen != nil {
		b.WriteString("\nWhat has changed since:\n\n" + brief.Fenced(strings.ToValidUTF8(diff[:min(len(diff), mostDiff)], "")) + "\n")
	}
	return b.String()
}
