package yamlfile

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/fault"
	"example.com/specvise/internal/file/textfile"
)

// jsonWriter spells a YAML tree as JSON for the validator, and bounds what aliases can expand to.
type jsonWriter struct {
	path   string
	out    []byte
	values int
}

const (
	mostExpanded = 2 * textfile.MaxSize
	mostValues   = 250_000
	mostKeys     = 5000 // the decoder compares each key of a mapping with every other
	deepest      = 64
)

func (w *jsonWriter) write(n *yaml.Node, depth int) error {
	w.values++
	switch {
	case depth > deepest:
		return fault.At(w.path, n.Line, fmt.Sprintf("nested more than %d deep, or an alias holds itself", deepest), "write the values out")
	case w.values > mostValues, len(w.out) > mostExpanded:
		cause := fmt.Sprintf("more than the limit of %d values or %d MiB once aliases are expanded", mostValues, mostExpanded>>20)
		return fault.At(w.path, n.Line, cause, "use fewer aliases, or split the file")
	case n.Kind == yaml.MappingNode && len(n.Content) > 2*mostKeys:
		return fault.At(w.path, n.Line, fmt.Sprintf("more than the limit of %d keys in one mapping", mostKeys), "split the file")
	}
	switch {
	case n.Kind == yaml.AliasNode:
		return w.write(n.Alias, depth+1)
	case n.Kind == yaml.SequenceNode, n.Kind == yaml.MappingNode:
		return w.collection(n, depth)
	case n.Tag == "!!null":
		w.out = append(w.out, "null"...)
	case n.Tag == "!!bool", (n.Tag == "!!int" || n.Tag == "!!float") && json.Valid([]byte(n.Value)):
		w.out = append(w.out, strings.ToLower(n.Value)...)
	default:
		w.out = appendText(w.out, n.Value)
	}
	return nil
}

func appendText(out []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // which no string fails
	return append(out, quoted...)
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
			w.out = append(appendText(w.out, n.Content[i].Value), ':')
		}
		if err := w.write(value, depth+1); err != nil {
			return err
		}
	}
	w.out = append(w.out, brackets[1])
	return nil
}
