package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
)

// commandKeys hold shell commands, in whichever format they occur.
var commandKeys = []string{"keep", "setup", "build", "services", "command", "check"}

// straighten reads a word processor's curly quotes as the straight ones that were typed.
func straighten(path string, n *yaml.Node, isCommand bool) error {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode {
			isCommand = i%2 == 1 && slices.Contains(commandKeys, n.Content[i-1].Value)
		}
		if err := straighten(path, child, isCommand); err != nil {
			return err
		}
	}
	if n.Kind == yaml.ScalarNode && n.Style == 0 && !unquote(n) {
		return withQuotesHint(fault.At(path, n.Line, fmt.Sprintf("the curly quote of %s does not keep its text together", n.Value), ""))
	}
	if isCommand {
		n.Value = textfile.StraightCommand(n.Value)
	}
	return nil
}

// unquote drops the curly quotes around a plain value. It fails where YAML has cut the value short,
// at a comma, colon or # between them.
func unquote(n *yaml.Node) bool {
	for _, pair := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		inner, quoted := strings.CutPrefix(n.Value, pair[0])
		if !quoted {
			continue
		}
		// In “A” or “B” the first quotation ends early, so the quotes belong to the text.
		if open, end := strings.Index(inner, pair[0]), strings.Index(inner, pair[1]); end < 0 {
			return false
		} else if open < end {
			if whole, ok := strings.CutSuffix(inner, pair[1]); ok {
				n.Value = whole
			}
		}
	}
	return true
}

func withQuotesHint(e *fault.Error) *fault.Error {
	e.Hint = `YAML knows only straight quotes: write "..." in place of “...”, and check the indentation`
	return e
}
