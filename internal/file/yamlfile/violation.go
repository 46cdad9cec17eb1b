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
	key, node := root, root
	for _, step := range v.Path {
		if k, value := lookup(node, step); value != nil {
			key, node = k, value
		}
	}
	if v.Known == nil {
		return fault.At(path, node.Line, v.Error(), "correct the value")
	}
	return fault.At(path, key.Line, fmt.Sprintf("unknown key %q", strings.Join(v.Path, ".")),
		fmt.Sprintf("did you mean %q?", suggest.Nearest(v.Path[len(v.Path)-1], v.Known)))
}

// lookup finds an entry by its key or its index. A value may start on the line below its key.
func lookup(node *yaml.Node, step string) (key, value *yaml.Node) {
	if i, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && i < len(node.Content) {
		return node.Content[i], node.Content[i]
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	return nil, nil
}
