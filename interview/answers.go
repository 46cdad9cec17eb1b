package interview

import (
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/each"
	"example.com/specvise/internal/file/textfile"
	"example.com/specvise/internal/file/yamlfile"
)

// ReadAnswers reads a YAML or JSON map from question id to answer, where a list stands for lines.
// The path "-" reads stdin.
func ReadAnswers(path string, stdin io.Reader) (map[string]string, error) {
	read := textfile.ReadBytes
	if path == "-" {
		read = func(name string) ([]byte, error) { return textfile.ReadAll(name, stdin) }
	}
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	var nodes map[string]yaml.Node
	if err := yamlfile.Decode(path, data, "answers", &nodes); err != nil {
		return nil, err
	}
	answers := map[string]string{}
	for id, node := range nodes {
		answers[id] = textOf(&node)
	}
	return answers, nil
}

func textOf(node *yaml.Node) string {
	if node.Alias != nil {
		return textOf(node.Alias)
	}
	if node.Kind != yaml.SequenceNode {
		return node.Value
	}
	return strings.Join(each.Of(node.Content, textOf), "\n")
}
