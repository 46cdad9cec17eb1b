package board

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/specvise/cmd/specvise/internal/render"
	"example.com/specvise/internal/text/sentence"
)

func oneLine(text string) string { return sentence.OneLine(render.Safe(text)) }

// cell cuts or pads text to a width.
func cell(text string, width int) string {
	text = ansi.Truncate(text, width, "…")
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

func wrapped(text string, width int) []string {
	return strings.Split(ansi.Wrap(strings.ReplaceAll(strings.TrimRight(text, "\n"), "\t", "    "), max(width, 1), ""), "\n")
}

// exactly cuts or pads lines to a height.
func exactly(lines []string, height int) []string {
	fitted := make([]string, max(height, 0))
	copy(fitted, lines)
	return fitted
}

// around returns as many rows as fit, with one of them near the middle.
func around(rows []string, at, height int) []string {
	height = max(min(height, len(rows)), 0)
	first := min(max(at-height/2, 0), len(rows)-height)
	return rows[first : first+height]
}
