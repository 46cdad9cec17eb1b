// Package yamlfile reads the YAML that people write: checked by schema, with errors that name the line.
package yamlfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/suggest"
	"example.com/specvise/internal/textfile"
	"example.com/specvise/schemas"
)

// version is the newest "version:" of any YAML format that this release reads.
const version = 1

// Read decodes a YAML or JSON file over what is already in out. An empty file changes nothing.
func Read[T any](path, schema string, out *T) error {
	data, err := textfile.ReadBytes(path)
	if err != nil {
		return err
	}
	return Decode(path, data, schema, out)
}

// Decode is Read for content that is already in hand.
func Decode[T any](path string, data []byte, schema string, out *T) error {
	file, err := textfile.Decode(path, data)
	if err != nil {
		return err
	}
	root, err := parse(path, file.Text)
	if err != nil || root == nil {
		return err
	}
	if v := lookup(root, "version"); v != nil {
		if n, err := strconv.Atoi(v.Value); err == nil && n > version {
			return fault.Newer(path, n, version)
		}
	}
	w := jsonWriter{path: path}
	if err := w.write(root, 0); err != nil {
		return err
	}
	if err := schemas.Validate(schema, w.out); err != nil {
		return place(path, root, err)
	}
	if err := root.Decode(out); err != nil {
		return syntaxError(path, err)
	}
	return nil
}

func parse(path, text string) (*yaml.Node, error) {
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(text), &doc)
	if err != nil && strings.Contains(text, "\t") {
		// YAML forbids indenting with tabs, but what was meant is plain.
		doc = yaml.Node{}
		if yaml.Unmarshal([]byte(untab(text)), &doc) == nil {
			err = nil
		}
	}
	if err != nil {
		return nil, syntaxError(path, err)
	}
	if len(doc.Content) == 0 || doc.Content[0].Tag == "!!null" {
		return nil, nil
	}
	return doc.Content[0], nil
}

func untab(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, " \t")
		b.WriteString(strings.ReplaceAll(line[:len(line)-len(rest)], "\t", "  ") + rest)
	}
	return b.String()
}

func syntaxError(path string, err error) error {
	line, cause := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(cause); m != nil {
		line, _ = strconv.Atoi(m[1])
		cause = m[2]
	}
	return fault.At(path, line, "not valid YAML: "+cause, "check the indentation, and quote text that holds a colon or starts with * or `")
}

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

// jsonWriter spells a YAML tree as JSON for the validator, and bounds what aliases can expand to.
type jsonWriter struct {
	path string
	out  []byte
}

const (
	mostExpanded = 2 * textfile.MaxSize
	deepest      = 64
)

func (w *jsonWriter) write(n *yaml.Node, depth int) error {
	if len(w.out) > mostExpanded || depth > deepest {
		return fault.At(w.path, n.Line, "its aliases expand to too much, or it is nested too deep", "write the values out")
	}
	switch n.Kind {
	case yaml.AliasNode:
		return w.write(n.Alias, depth+1)
	case yaml.SequenceNode, yaml.MappingNode:
		return w.collection(n, depth)
	}
	if n.Tag == "!!null" {
		w.out = append(w.out, "null"...)
		return nil
	}
	if n.Tag == "!!bool" || (n.Tag == "!!int" || n.Tag == "!!float") && json.Valid([]byte(n.Value)) {
		w.out = append(w.out, strings.ToLower(n.Value)...)
		return nil
	}
	if inner, ok := strings.CutPrefix(n.Value, "“"); ok && n.Style == 0 && strings.Count(inner, "”") == 1 && strings.HasSuffix(inner, "”") {
		n.Value = strings.TrimSuffix(inner, "”") // a word processor's idea of a quoted string
	}
	return w.text(n.Value)
}

func (w *jsonWriter) text(s string) error {
	quoted, err := json.Marshal(s)
	w.out = append(w.out, quoted...)
	return err
}

func (w *jsonWriter) collection(n *yaml.Node, depth int) error {
	brackets, step := "[]", 1
	if n.Kind == yaml.MappingNode {
		brackets, step = "{}", 2
	}
	w.out = append(w.out, brackets[0])
	start := len(w.out)
	for i := 0; i < len(n.Content); i += step {
		value := n.Content[i+step-1]
		if step == 2 && value.Tag == "!!null" {
			continue // a key whose entries are all commented out
		}
		if len(w.out) > start {
			w.out = append(w.out, ',')
		}
		if step == 2 {
			if err := w.text(n.Content[i].Value); err != nil {
				return err
			}
			w.out = append(w.out, ':')
		}
		if err := w.write(value, depth+1); err != nil {
			return err
		}
	}
	w.out = append(w.out, brackets[1])
	return nil
}
