package yamlfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/text/suggest"
	"example.com/specvise/schemas"
)

// place words a schema's complaint, at the line that it is about.
func place(path string, root *yaml.Node, err error) error {
	v, ok := errors.AsType[*schemas.Violation](err)
	if !ok {
		return err
	}
	node := root
	for _, step := range v.Path {
		if next := lookup(node, step); next != nil {
			node = next
		}
	}
	if v.Known == nil {
		return fault.At(path, node.Line, v.Error(), "correct the value")
	}
	key := v.Path[len(v.Path)-1]
	return fault.At(path, keyLine(root, node), fmt.Sprintf("unknown key %q", strings.Join(v.Path, ".")),
		fmt.Sprintf("did you mean %q?", suggest.Nearest(key, v.Known)))
}

// keyLine is the line of the key whose value is given, which may start on the line below.
func keyLine(node, value *yaml.Node) int {
	for i, child := range node.Content {
		if child == value && node.Kind == yaml.MappingNode && i > 0 {
			return node.Content[i-1].Line
		}
		if line := keyLine(child, value); line > 0 {
			return line
		}
	}
	return 0
}

func lookup(node *yaml.Node, step string) *yaml.Node {
	if i, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && i < len(node.Content) {
		return node.Content[i]
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == step {
			return node.Content[i+1]
		}
	}
	return nil
}
