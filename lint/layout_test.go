package lint_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/specvise/lint"
	"example.com/specvise/spec"
)

func TestFindingsIgnoreLayout(t *testing.T) {
	for _, name := range []string{"spec.md", "tasks.md"} {
		checkLayouts(t, filepath.Join("..", "examples", "bad-spec", name))
	}
}

// checkLayouts lints a file as it is and in other layouts, and compares the findings without their positions.
func checkLayouts(t *testing.T, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := spec.Parse(path, data)
	if err != nil {
		t.Fatal(err)
	}
	lineNumber := regexp.MustCompile(`line \d+`)
	findings := func(text string) []string {
		report, err := lint.Run(t.Context(), lint.Options{Paths: []string{path}, Content: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, f := range report.Findings {
			found = append(found, f.Rule+" "+string(f.Severity)+" "+lineNumber.ReplaceAllString(f.Message, "line"))
		}
		slices.Sort(found)
		return found
	}
	want := findings(doc.Text)
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(doc.Text, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + doc.Text,
		"star bullets":    rewrite(doc, withBullet("*")),
		"plus bullets":    rewrite(doc, withBullet("+")),
		"narrow lines":    rewrite(doc, wrappedAt(20)),
		"wider lines":     rewrite(doc, wrappedAt(60)),
		"long lines":      rewrite(doc, wrappedAt(1<<20)),
	} {
		if got := findings(text); !slices.Equal(got, want) {
			t.Errorf("%s with %s:\n got %q\nwant %q", path, name, got, want)
		}
	}
}

func rewrite(doc *spec.Document, change func(spec.Block) (spec.Edit, bool)) string {
	var edits []spec.Edit
	for _, p := range doc.Blocks {
		if edit, ok := change(p); ok && !p.Quoted {
			edits = append(edits, edit)
		}
	}
	text, _ := doc.Apply(edits...)
	return string(text)
}

func withBullet(bullet string) func(spec.Block) (spec.Edit, bool) {
	return func(p spec.Block) (spec.Edit, bool) {
		line := p.Place.Lines()
		at := len(line.Source()) - len(strings.TrimLeft(line.Source(), " \t"))
		return spec.Edit{Place: line.Slice(at, at+1), Text: bullet}, p.Form == spec.ItemForm && strings.HasPrefix(line.Source()[at:], "- ")
	}
}

// wrappedAt fills paragraphs as an editor does, which never starts a line with what would open a block.
func wrappedAt(width int) func(spec.Block) (spec.Edit, bool) {
	opensBlock := regexp.MustCompile("^([-+*=_>#|<~]+$|[>#<|]|```|[0-9]+[.)]$)")
	return func(p spec.Block) (spec.Edit, bool) {
		var b strings.Builder
		column := 0
		for i, word := range strings.Fields(p.Place.Source()) {
			column += len(word) + 1
			if column > width && i > 0 && !opensBlock.MatchString(word) {
				b.WriteString("\n")
				column = len(word)
			} else if i > 0 {
				b.WriteString(" ")
			}
			b.WriteString(word)
		}
		// In a file without headings, lines in capitals stand in for them, and joining those is a real change.
		hasHeadings := strings.Contains(p.Place.Doc.Text, "# ")
		return spec.Edit{Place: p.Place, Text: b.String()}, hasHeadings && (p.Form == spec.ItemForm || p.Form == spec.ParagraphForm)
	}
}
