package config

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/userdirs"
)

// Own reads the user's own config alone. A repository's cannot have an agent called before its plan is approved.
func Own() (*Config, error) { return Parse("", nil) }

// Remember names an agent program for some roles in the user's own config, and keeps all else that the file says.
func Remember(name string, roles ...Role) error {
	return atomicfile.Update(userdirs.Config(), func(now []byte) ([]byte, error) {
		var doc yaml.Node
		if err := yaml.Unmarshal(now, &doc); err != nil {
			return nil, err
		}
		var saved bytes.Buffer
		if len(doc.Content) == 0 { // only comments, which the parser drops
			saved.Write(bytes.TrimLeft(append(bytes.TrimSpace(now), '\n'), "\n"))
			doc.Content = []*yaml.Node{{Kind: yaml.MappingNode}}
			doc.Kind = yaml.DocumentNode
		}
		for _, role := range roles {
			if choice := child(child(doc.Content[0], "roles"), string(role)); valueOf(choice, "command") == nil && valueOf(choice, "name") == nil {
				child(choice, "name").SetString(name)
			}
		}
		encoder := yaml.NewEncoder(&saved)
		encoder.SetIndent(2)
		err := encoder.Encode(&doc)
		return saved.Bytes(), err
	})
}

// child returns the value under a key, which it adds if there is none.
func child(mapping *yaml.Node, key string) *yaml.Node {
	if valueOf(mapping, key) == nil {
		mapping.Kind, mapping.Tag, mapping.Value = yaml.MappingNode, "", ""
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.MappingNode})
	}
	return valueOf(mapping, key)
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if len(pair) == 2 && pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}
