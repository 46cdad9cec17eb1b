package brief

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// page is a brief being written.
type page struct{ strings.Builder }

func (b *page) line(text string) { b.WriteString(strings.Trim(text, "\n") + "\n\n") }

// section writes nothing if all its paragraphs are empty.
func (b *page) section(title string, paragraphs ...string) {
	paragraphs = slices.DeleteFunc(slices.Clone(paragraphs), func(p string) bool { return strings.TrimSpace(p) == "" })
	if len(paragraphs) > 0 {
		b.line("## " + title)
	}
	for _, p := range paragraphs {
		b.line(p)
	}
}

func (b *page) list(title string, items []string) {
	var list strings.Builder
	for _, item := range items {
		list.WriteString("- " + strings.ReplaceAll(item, "\n", "\n  ") + "\n")
	}
	b.section(title, list.String())
}

// Fenced keeps text that someone else wrote from passing for a part of the Markdown around it.
func Fenced(text string) string {
	if text == "" {
		return ""
	}
	fence := "````"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}

// Relative spells each path into the user's checkout from its root, so that an agent which obeys stays in its workspace.
func Relative(text, root string) string {
	roots := regexp.QuoteMeta(root)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(root, home+"/") {
		roots += `|(?:~|\$HOME)` + regexp.QuoteMeta(root[len(home):])
	}
	return regexp.MustCompile(`(^|[^\w./-])(?:`+roots+`)([^\w.-]|\.?$|\.\s)`).ReplaceAllString(text, "$1.$2")
}
