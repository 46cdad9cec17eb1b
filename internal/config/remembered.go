package config

import (
	"bytes"

	"go.yaml.in/yaml/v3"

	"example.com/specvise/internal/agent"
	"example.com/specvise/internal/file/atomicfile"
	"example.com/specvise/internal/file/userdirs"
)

// Own reads the user's own config alone. A repository's cannot have an agent called before its plan is approved.
func Own() (*Config, error) { return Parse("", nil) }

// Remember names an agent program for some roles in the user's own config, and keeps all else that the file says.
func Remember(name string, roles ...agent.Role) error {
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
			if choice := child(child(doc.Content[0], "roles"), string(role)); !hasKey(choice, "command") && !hasKey(choice, "name") {
				child(choice, "name").SetString(name)
			}
		}
		encoder := yaml.NewEncoder(&saved)
		encoder.SetIndent(2)
		err := encoder.Encode(&doc)
		return saved.Bytes(), err
	})
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

func hasKey(mapping *yaml.Node, key string) bool { return valueOf(mapping, key) != nil }

// child returns the value under a key, which it adds if there is none.
func child(mapping *yaml.Node, key string) *yaml.Node {
	if !hasKey(mapping, key) {
		mapping.Kind, mapping.Tag, mapping.Value = yaml.MappingNode, "", ""
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.MappingNode})
	}
	return valueOf(mapping, key)
}
