package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
)

// mostSeparators bounds the tree before it is built, since every value follows one of them.
const mostSeparators = 500_000

func parse(path, text string) (*yaml.Node, error) {
	separators := 0
	for _, separator := range []string{"\n", ",", "- ", "? ", "[", "{"} {
		separators += strings.Count(text, separator)
	}
	if separators > mostSeparators {
		return nil, fault.At(path, 0, fmt.Sprintf("more than the limit of %d lines, commas and brackets", mostSeparators), "split it into smaller files")
	}
	roots, err := documents(text)
	if err != nil && strings.Contains(text, "\t") {
		// YAML forbids indenting with tabs, but what was meant is plain.
		if untabbed, again := documents(untab(text)); again == nil {
			roots, err = untabbed, nil
		}
	}
	switch {
	case err != nil && strings.ContainsAny(text, "“‘"):
		return nil, withQuotesHint(syntaxError(path, err))
	case err != nil:
		return nil, syntaxError(path, err)
	case len(roots) > 1:
		return nil, fault.At(path, roots[1].Line, "a second YAML document starts here, and only one is read", `remove the "---" above it, or make the text before that a # comment`)
	case len(roots) == 0:
		return nil, nil
	}
	return roots[0], nil
}

// documents returns those of a text that are not empty.
func documents(text string) (roots []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) > 0 && doc.Content[0].Tag != "!!null" {
			roots = append(roots, doc.Content[0])
		}
	}
}

func untab(text string) string {
	return regexp.MustCompile(`(?m)^[ \t]+`).ReplaceAllStringFunc(text, func(indent string) string { return strings.ReplaceAll(indent, "\t", "  ") })
}

func syntaxError(path string, err error) *fault.Error {
	line, cause := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(cause); m != nil {
		line, _ = strconv.Atoi(m[1])
		cause = m[2]
	}
	return fault.At(path, line, "not valid YAML: "+cause, "check the indentation, and quote text that holds a colon or starts with * or `")
}
